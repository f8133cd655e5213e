from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from gatekeeper.checks.registry import BUILT_IN
from gatekeeper.pages.status.days import days
from gatekeeper.pages.words import CHECK_NAMES
from gatekeeper.trust.certificate.releases import Receipt
from gatekeeper.trust.standing.overview import Watched
from tests.pages.ledgers import recheck
from tests.support.issuer import Issuer, image
from tests.support.project import gatekeeper
from tests.support.tools import need


def marks(issuer, environment, count):
    strip = list(days(issuer.history(), Watched("ferry", environment, None, None), issuer.now))
    return " ".join(day.mark for day in strip[-count:])


def articles(visitor):
    return visitor.page.get_by_role("article").all_inner_texts()


def test_it_shows_each_environment_and_what_changed_at_each_revocation(issuer, publish, visitor):
    old, new = issuer.certify(image("v1")), issuer.certify(image("v2"))
    issuer.deploy(old, "production")
    issuer.deploy(new, "staging")
    recheck(issuer, new, "staging")
    issuer.revoke(old)
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Revoked: ferry in production"
    production, staging, revocation = articles(visitor)
    assert all(shown in production for shown in ("production", "Revoked", image("v1")))
    assert all(shown in staging for shown in ("staging", "Valid", "Last re-check", image("v2")))
    assert all(shown in revocation for shown in ("Same facts as approved", "before_after", "phone", "was 555-0177"))
    assert (
        "A re-check failed “Same facts as approved” (before_after)." in visitor.page.get_by_role("status").inner_text()
    )


def test_production_is_named_first_among_what_is_revoked(issuer, publish, visitor):
    certificate = issuer.certify(image("v1"))
    issuer.deploy(certificate, "staging")
    issuer.deploy(certificate, "production")
    issuer.revoke(certificate)
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Revoked: ferry in production and staging"
    assert articles(visitor)[0].startswith("ferry production")


def test_every_agent_in_trouble_is_named_and_comes_first(issuer, publish, visitor):
    issuer.wait(days=-9)
    issuer.certify(agent="cable-car")
    issuer.wait(days=9)
    issuer.certify(agent="bus")
    for agent in ("ferry", "tram"):
        issuer.revoke(issuer.certify(agent=agent))
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Revoked: ferry and tram\nLapsed: cable-car"
    assert [text.split()[0] for text in articles(visitor)[:4]] == ["ferry", "tram", "cable-car", "bus"]


@pytest.mark.parametrize("environment", ["production", None])
def test_what_a_retired_key_vouched_for_is_unknown_until_it_is_certified_again(
    environment, issuer, publish, visitor, tmp_path
):
    def release():
        certificate = issuer.certify(image("v1"))
        if environment:
            issuer.deploy(certificate, environment)

    old = issuer.key
    issuer.retire(old)
    release()
    issuer.rotate()
    issuer.certify(agent="bus")
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == ("Unknown: ferry in production" if environment else "Unknown: ferry")
    assert gatekeeper("status", cwd=tmp_path).code == 3

    release()
    publish()
    assert gatekeeper("status", cwd=tmp_path).code == 0


def test_an_image_that_a_retired_key_deployed_does_not_hide_behind_the_one_before(issuer, publish, visitor):
    issuer.deploy(issuer.certify(image("v1")))
    issuer.wait(minutes=1)
    issuer.retire(issuer.key)
    issuer.deploy(issuer.certify(image("v2")))
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Unknown: ferry in production"
    assert image("v2") in articles(visitor)[0]


def test_a_recheck_of_production_is_no_test_of_staging(issuer, publish, visitor):
    issuer.wait(days=-2)
    certificate = issuer.certify(image("v1"))
    for environment in ("production", "staging"):
        issuer.deploy(certificate, environment)
    issuer.wait(days=2)
    recheck(issuer, certificate, "production", seconds=0.8)
    visitor.open(publish() / "status/index.html")

    production, staging = articles(visitor)
    assert ("None of" in production, "800" in production) == (False, True)
    assert ("None of staging" in staging, "800" in staging) == (True, False)
    assert (marks(issuer, "production", 2), marks(issuer, "staging", 2)) == ("held passed", "held held")


def test_both_pages_name_the_questions_that_a_recheck_left_out(issuer, publish, visitor):
    certificate = issuer.certify(image("v1"))
    issuer.deploy(certificate)
    recheck(issuer, certificate, left_out=("refund", "cancel"))
    visitor.open(publish() / "status/index.html")
    assert "could change something in production\nrefund, cancel" in visitor.text()

    visitor.page.locator(".figures a").press("Enter")
    visitor.page.wait_for_url("**/index.html#entry-1")
    assert visitor.verdict() == "Valid"
    assert "Not re-checked\nrefund, cancel" in visitor.text()


def test_a_revocation_is_fixed_since_once_the_new_certificate_is_what_runs(issuer, publish, visitor):
    old = issuer.certify(image("v1"))
    issuer.deploy(old)
    issuer.revoke(old)
    fixed = issuer.certify(image("v2"))
    visitor.open(publish() / "status/index.html")
    assert "The revoked build is still in production" in visitor.text()
    assert "Fixed since" not in visitor.text()

    issuer.deploy(fixed)
    visitor.open(publish() / "status/index.html")
    assert "Fixed since" in articles(visitor)[-1]
    visitor.page.get_by_role("link", name="a new certificate").click()
    assert visitor.verdict() == "Valid"
    assert image("v2") in visitor.text()


def test_drift_shows_close_calls_errors_and_response_times_by_day(issuer, publish, visitor):
    issuer.wait(days=-2)
    certificate = issuer.certify(image("v1"))
    issuer.deploy(certificate)
    recheck(issuer, certificate, seconds=0.5, errors=0, close_calls=("fare",))
    issuer.wait(days=1)
    recheck(issuer, certificate, seconds=2, errors=4, close_calls=("phone",))
    issuer.wait(days=1)
    recheck(issuer, certificate, seconds=1, errors=1, close_calls=("phone",))
    visitor.open(publish() / "status/index.html")
    visitor.page.get_by_text("The figures, day by day").press("Enter")

    text = visitor.text().replace("\xa0", " ")
    assert "1 s on the latest day, 2 s on the worst" in text
    assert "0.5% on the latest day, 2% on the worst" in text
    assert text.index("phone: in 2 of 3 tests") < text.index("fare: in 1 of 3 tests")
    assert "2% (4 of 200)" in text
    assert [bar.get_attribute("height") for bar in visitor.page.locator("rect").all()[:3]] == ["25", "100", "50"]
    assert visitor.barriers() == []


def test_guarded_turns_are_shown_without_the_names_of_files(visitor, tmp_path):
    need("bwrap")
    (tmp_path / "gatekeeper.yml").write_text("guard: {protect: [payroll.csv], checks: ['true']}")
    for file, code in (("notes.txt", 0), ("payroll.csv", 1)):
        assert gatekeeper("guard", "run", "--", "touch", file, cwd=tmp_path).code == code
    assert gatekeeper("site", cwd=tmp_path).code == 0
    visitor.open(tmp_path / "public/status/index.html")

    assert "1 committed and 1 quarantined" in visitor.text()
    assert "Turn 2: quarantined. Its changes broke a rule" in visitor.text()
    assert "Turn 1: committed. Its changes passed 1 check and became generation 1." in visitor.text()
    assert "payroll" not in visitor.page.content()


def test_every_check_has_a_plain_name():
    assert {check.id for check in BUILT_IN} <= set(CHECK_NAMES)


def test_a_revoked_build_that_was_never_deployed_is_not_the_headline(issuer, publish, visitor):
    issuer.deploy(issuer.certify(image("v1")))
    issuer.revoke(issuer.certify(image("v2")))
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Valid: ferry in production"


def test_a_promotion_that_broke_off_is_in_the_headline(issuer, publish, visitor):
    issuer.deploy(issuer.certify(image("v1")))
    issuer.sign(Receipt("ferry", image("v2"), "production", "aborted", "The command failed.", command_ran=True))
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Unsettled: ferry in production"
    assert "may be running another build" in visitor.page.get_by_role("status").inner_text()


def test_it_lapses_by_the_readers_clock_with_no_rebuild(issuer, publish, visitor):
    issuer.wait(days=-2)
    issuer.certify(agent="ferry")
    issuer.wait(days=2)
    issuer.certify(agent="bus")
    visitor.page.clock.install()
    visitor.open(publish() / "status/index.html")
    assert visitor.verdict() == "Valid: everything in use"

    visitor.page.clock.fast_forward(24 * 3600 * 1000)
    expect(visitor.page.get_by_role("status")).to_contain_text("Lapsed: ferry")
    bus, ferry = articles(visitor)
    assert "Valid" in bus
    assert "Lapsed" in ferry
    assert "Valid" not in ferry

    visitor.page.clock.fast_forward(48 * 3600 * 1000)
    expect(visitor.page.get_by_role("status")).to_contain_text("Lapsed: bus and ferry")


def test_the_strip_tells_each_days_gravest_event():
    issuer = Issuer(datetime(2027, 3, 1, 6, tzinfo=UTC))
    certificate = issuer.certify(image("v1"))
    issuer.wait(days=4)
    issuer.renew(certificate)
    issuer.wait(days=1)
    issuer.revoke(certificate)
    issuer.wait(hours=5)
    fixed = issuer.certify(image("v2"))
    issuer.wait(days=1)
    issuer.renew(fixed)

    assert marks(issuer, None, 8) == "none passed held held lapsed passed revoked passed"


def test_an_environments_strip_follows_what_it_ran():
    issuer = Issuer(datetime(2027, 3, 1, 6, tzinfo=UTC))
    certificate = issuer.certify(image("v1"))
    issuer.wait(days=1)
    issuer.deploy(certificate)
    issuer.wait(days=1)
    issuer.revoke(certificate)
    fixed = issuer.certify(image("v2"))
    issuer.wait(days=1)
    issuer.deploy(fixed)
    issuer.wait(days=1)
    recheck(issuer, fixed)

    assert marks(issuer, "production", 5) == "none held revoked revoked passed"
