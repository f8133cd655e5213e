"""What holds for all three pages: other people's text stays text, nothing gets out, and everyone can read them."""

from xml.etree import ElementTree

import pytest

from gatekeeper.trust.certificate.claims import Change, FailedCheck
from tests.support.issuer import image
from tests.support.project import in_turn

MARKUP = """</script></title></textarea>]]>"'><img src=x onerror=alert(1)><script>alert(2)</script>{{ 7*7 }}&amp;"""
HOSTILE = f"{MARKUP}\u202e\x07{'w' * 120}"


@pytest.fixture
def hostile_site(issuer, publish):
    certificate = issuer.certify(f"{HOSTILE}/{image('v1')}", agent=HOSTILE)
    issuer.deploy(certificate, HOSTILE)
    issuer.revoke(certificate, HOSTILE, (FailedCheck(HOSTILE, HOSTILE, (Change(*[HOSTILE] * 4),)),))
    issuer.certify(agent="ferry")
    issuer.wait(days=-9)
    issuer.certify(agent="bus")
    return publish()


@pytest.fixture(params=["check", "status", "report"])
def hostile_page(request, visitor):
    if request.param == "report":
        project, probe = map(request.getfixturevalue, ("project", "probe"))
        project.configure({"id": "phone", "ask": f"Who do I call? {MARKUP}", "must_say": ["555-0177"]})
        project.agent.answer = in_turn(f"Call 555-0100. {HOSTILE}")
        assert probe("check", "--out", "run") == 1
        visitor.open(project.folder / "run/report.html")
    elif request.param == "status":
        visitor.open(request.getfixturevalue("hostile_site") / "status/index.html")
    else:
        visitor.open(request.getfixturevalue("hostile_site") / "index.html")
        visitor.paste(request.getfixturevalue("issuer").entries[0].envelope.to_json())
        assert visitor.verdict() == "Revoked"
    return visitor.page


def test_markup_stays_text_and_axe_finds_nothing(hostile_page, visitor):
    assert MARKUP in visitor.text()
    assert "\u202e" not in visitor.text()
    assert hostile_page.locator("img, [onerror]").count() == 0
    assert visitor.barriers() == []


def test_the_policy_would_stop_a_script_that_got_in(hostile_page, visitor, tmp_path):
    page = hostile_page.content().replace("<main>", "<main><script>window.ran = 1</script><img src=beside.png>")
    (tmp_path / "tampered.html").write_text(page)
    visitor.open(tmp_path / "tampered.html")

    assert hostile_page.evaluate("window.ran") is None
    assert sum("Content Security Policy" in mishap for mishap in visitor.mishaps) == 2
    visitor.mishaps.clear()


def test_print_is_dark_on_light_without_controls_even_in_dark_mode(hostile_page):
    hostile_page.emulate_media(media="print", color_scheme="dark")

    assert hostile_page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(255, 255, 255)"
    assert hostile_page.locator(":is(button, input, textarea, nav):visible").count() == 0
    assert hostile_page.locator(".verdict").is_visible()


def test_markup_stays_text_in_the_badge_and_the_feed(hostile_site):
    badge = ElementTree.parse(hostile_site / "status/badge.svg").getroot()
    feed = ElementTree.parse(hostile_site / "status/feed.xml").getroot()

    assert MARKUP[:39] in "".join(badge.itertext())
    assert MARKUP in "".join(feed.itertext())
    assert not [each.tag for tree in (badge, feed) for each in tree.iter() if each.tag.endswith(("script", "img"))]


def test_the_calm_states_have_no_barriers_either(issuer, publish, visitor):
    site = publish()
    for page in ("status/index.html", "index.html"):
        visitor.open(site / page)
        assert visitor.barriers() == []
    visitor.press("Load sample certificate")
    assert visitor.verdict() == "Valid (sample)"
    assert visitor.barriers() == []
