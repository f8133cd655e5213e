import contextlib
import json
import textwrap

import pytest
from playwright.sync_api import expect

from tests.support.browser import PHONE
from tests.support.issuer import edited, image
from tests.support.serving import serving


def test_the_samples_are_valid_revoked_and_not_valid_once_edited(issuer, publish, visitor):
    site = publish()
    issuer.wait(days=400)
    visitor.open(site / "index.html", at=issuer.now)

    visitor.press("Load sample revocation")
    assert visitor.verdict() == "Revoked (sample)"
    assert "before_after: pass → fail" in visitor.text()
    assert "changed (was 555-0142)" in visitor.text()

    visitor.press("Load sample certificate")
    assert visitor.verdict() == "Valid (sample)"
    assert "its key is not this project’s" in visitor.text()

    editor = visitor.page.get_by_label("Decoded content")
    content = editor.input_value()
    editor.fill(content.replace('"score": 100', '"score": 99'))
    assert visitor.verdict() == "Not valid (sample)"
    assert "edited after it was signed" in visitor.text()
    assert "99 of 100" not in visitor.text()

    editor.fill(content)
    assert visitor.verdict() == "Valid (sample)"


def test_a_sample_is_never_the_projects_own(issuer, publish, visitor):
    visitor.open(publish() / "index.html")
    visitor.press("Load sample certificate")
    sample = visitor.page.locator("textarea").first.input_value()

    visitor.page.reload()
    visitor.paste(sample)
    assert visitor.verdict() == "Valid (sample)"

    visitor.open(publish() / "index.html")
    visitor.paste(sample)
    assert visitor.verdict() == "Not valid"


def test_it_shows_what_was_certified_by_whom_and_how_fresh_its_knowledge_is(issuer, publish, visitor):
    certificate = issuer.certify(image("v1"))
    issuer.renew(certificate)
    site = publish()
    issuer.wait(hours=50, minutes=30)
    visitor.open(site / "index.html", at=issuer.now)
    visitor.paste(certificate.envelope.to_json())

    assert visitor.verdict() == "Valid"
    details = visitor.page.locator("dl").inner_text()
    for shown in ("ferry", image("v1"), "100 of 100", "refusals", issuer.key.public.id, "2 days ago", "entry 2"):
        assert shown in details


def test_a_renewal_stands_or_falls_with_its_certificate(issuer, publish, visitor):
    certificate = issuer.certify(image("v1"))
    renewal = issuer.renew(certificate).envelope.to_json()
    visitor.open(publish() / "index.html")
    visitor.paste(renewal)
    assert visitor.verdict() == "Valid"

    issuer.revoke(certificate)
    visitor.open(publish() / "index.html")
    visitor.paste(renewal)
    assert visitor.verdict() == "Revoked"
    assert "changed (was 555-0177)" in visitor.text()


def test_a_revoked_certificate_points_to_the_one_that_replaced_it(issuer, publish, visitor):
    old = issuer.certify(image("v1"))
    issuer.revoke(old)
    issuer.certify(image("v2"))
    issuer.certify(agent="bus")
    visitor.open(publish() / "index.html")

    for _ in range(2):
        visitor.paste(old.envelope.to_json())
        expect(visitor.page.get_by_role("status")).to_contain_text("Fixed since")
        assert visitor.verdict() == "Revoked"
        visitor.page.get_by_role("link", name="a newer certificate").press("Enter")
        expect(visitor.page.get_by_role("status").get_by_role("heading")).to_have_text("Valid")
        assert image("v2") in visitor.text()


def test_a_replacement_that_was_revoked_too_is_no_fix(issuer, publish, visitor):
    old = issuer.certify(image("v1"))
    issuer.revoke(old)
    issuer.revoke(issuer.certify(image("v2")))
    visitor.open(publish() / "index.html")
    visitor.paste(old.envelope.to_json())

    assert visitor.verdict() == "Revoked"
    assert "That one is revoked" in visitor.text()
    assert "Fixed since" not in visitor.text()


def test_an_edit_outside_the_signed_part_is_named(issuer, publish, visitor):
    document = issuer.certify().envelope.document()
    signature = document["signatures"][0]
    spare_bit_set = f"{signature['sig'][:-3]}{chr(ord(signature['sig'][-3]) + 1)}=="
    visitor.open(publish() / "index.html")

    for edit, part in (({"keyid": "SHA256:other"}, "the key id"), ({"sig": spare_bit_set}, "the base64 padding")):
        visitor.paste(json.dumps(document | {"signatures": [signature | edit]}))
        expect(visitor.page.get_by_role("status")).to_contain_text(f"edited outside its signed part, in {part}.")
        assert "unchanged" not in visitor.text()

    visitor.paste(json.dumps(document))
    assert visitor.verdict() == "Valid"
    assert "edited" not in visitor.text()


def mailed(text):
    lines = (f"> {part}" for line in text.replace('"', "”").splitlines() for part in textwrap.wrap(line, 70))
    return "\r\n".join(["Here it is {as promised}:", *lines, "Regards"])


def test_a_paste_is_verified_or_what_is_wrong_with_it_is_said(issuer, publish, visitor):
    certificate = issuer.certify()
    text, other = (entry.envelope.to_json().decode() for entry in (certificate, issuer.certify(agent="bus")))
    visitor.open(publish() / "index.html")

    for pasted, verdict, reason in (
        (text * 2, "Valid", "repeats"),
        (mailed(text), "Valid", "Line breaks"),
        (mailed(certificate.envelope.to_bundle(issuer.key.public).decode()), "Valid", "Line breaks"),
        (mailed(edited(certificate.envelope).to_json().decode()), "Not valid", "edited after it was signed"),
        (text + other, "Cannot check", "2 different files"),
        (text + other[:-60], "Cannot check", "a piece of another"),
        (text[:300], "Not valid", "cut short"),
        ("Hello", "Not valid", "not a signed Gatekeeper file"),
    ):
        visitor.paste(pasted)
        assert (visitor.verdict(), reason in visitor.text()) == (verdict, True)
        visitor.press("Clear")
        assert "Waiting for a file" in visitor.text()
        expect(visitor.page.get_by_role("textbox").first).to_be_focused()


@pytest.mark.parametrize("is_whole", [True, False])
def test_on_a_phone_the_verdict_comes_into_view(is_whole, issuer, publish, visitor):
    text = issuer.certify().envelope.to_json()
    visitor.page.set_viewport_size(PHONE)
    visitor.open(publish() / "index.html")
    visitor.paste(text if is_whole else text[:99])

    visitor.verdict()
    expect(visitor.page.get_by_role("status")).to_be_in_viewport(ratio=0.99)


def test_a_page_left_open_lapses(issuer, publish, visitor):
    certificate = issuer.certify()
    visitor.page.clock.install()
    visitor.open(publish() / "index.html")
    visitor.paste(certificate.envelope.to_json())
    assert visitor.verdict() == "Valid"

    visitor.page.clock.fast_forward(72 * 3600 * 1000)
    expect(visitor.page.get_by_role("status")).to_contain_text("Lapsed")


def test_a_file_can_be_picked_by_keyboard_or_dropped(issuer, publish, visitor, tmp_path):
    envelope = issuer.certify().envelope
    (tmp_path / "from-powershell.json").write_text(envelope.to_json().decode(), encoding="utf-16")
    visitor.open(publish() / "index.html")
    page = visitor.page

    with page.expect_file_chooser() as chooser:
        page.get_by_role("textbox").first.focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
    chooser.value.set_files(tmp_path / "from-powershell.json")
    assert visitor.verdict() == "Valid"

    carry = "text => { const held = new DataTransfer(); held.items.add(new File([text], 'c.json')); return held }"
    held = page.evaluate_handle(carry, edited(envelope).to_json().decode())
    page.dispatch_event("h1", "drop", {"dataTransfer": held})
    expect(page.get_by_role("status")).to_contain_text("Not valid")


def test_a_file_that_is_empty_or_huge_is_refused(publish, visitor, tmp_path):
    site = publish()
    for content, reason in ((b"", "empty"), (b"x" * 5_000_000, "larger than any")):
        (tmp_path / "odd").write_bytes(content)
        visitor.open(site / "index.html")
        visitor.page.locator("[type=file]").set_input_files(tmp_path / "odd")

        assert visitor.verdict() == "Not valid"
        assert reason in visitor.text()


def test_a_browser_without_ed25519_says_that_it_cannot_check(issuer, publish, visitor):
    certificate = issuer.certify()
    visitor.page.add_init_script("crypto.subtle.importKey = async () => { throw new DOMException('unsupported') }")
    visitor.open(publish() / "index.html")
    visitor.paste(certificate.envelope.to_json())

    assert visitor.verdict() == "Cannot check"
    assert "This browser" in visitor.text()
    assert "Signature fails" not in visitor.text()


def test_the_site_works_from_a_server_under_any_path(issuer, publish, visitor):
    certificate = issuer.certify()
    with served(publish().parent) as address:
        visitor.open(f"{address}/public/status/")
        visitor.page.get_by_role("link", name="Check a certificate").click()
        visitor.page.wait_for_load_state()
        visitor.paste(certificate.envelope.to_json())

        assert visitor.verdict() == "Valid"


@contextlib.contextmanager
def served(folder):
    with serving(folder) as server:
        yield server.url
