from datetime import UTC, datetime

from playwright.sync_api import expect

from gatekeeper.pages.days import days
from gatekeeper.trust.certificate.releases import Receipt
from tests.support.issuer import Issuer, image


def marks(issuer, environment, count):
    return " ".join(day.mark for day in list(days(issuer.history(), "ferry", environment, issuer.now))[-count:])


def test_it_shows_each_environment_and_what_changed_at_each_revocation(issuer, publish, visitor):
    old, new = issuer.certify(image("v1")), issuer.certify(image("v2"))
    issuer.deploy(old, "production")
    issuer.deploy(new, "staging")
    issuer.renew(new)
    issuer.revoke(old)
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Revoked: ferry in production"
    production, staging, revocation = visitor.page.get_by_role("article").all_inner_texts()
    assert all(shown in production for shown in ("production", "Revoked", image("v1")))
    assert all(shown in staging for shown in ("staging", "Valid", "Last re-check", image("v2")))
    assert all(shown in revocation for shown in ("before_after", "555-0177 became 555-0100"))


def test_a_revoked_build_that_was_never_deployed_is_not_the_headline(issuer, publish, visitor):
    issuer.deploy(issuer.certify(image("v1")))
    issuer.revoke(issuer.certify(image("v2")))
    visitor.open(publish() / "status/index.html")

    assert visitor.verdict() == "Valid: ferry in production"


def test_a_promotion_that_broke_off_is_in_the_headline(issuer, publish, visitor):
    issuer.deploy(issuer.certify(image("v1")))
    issuer.sign(Receipt("ferry", image("v2"), "production", "aborted", "The command failed.", command_ran=True))
    visitor.open(publish() / "status/index.html")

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
    bus, ferry = visitor.page.get_by_role("article").all_inner_texts()
    assert "Valid" in bus
    assert "Lapsed" in ferry
    assert "Valid" not in ferry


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
    issuer.renew(fixed)

    assert marks(issuer, "production", 5) == "none held revoked revoked passed"
