import json
import subprocess
import sys
from datetime import UTC, datetime

import pytest

from gatekeeper.trust.certificate.keys import format_keyring
from tests.support.issuer import Issuer, image
from tests.support.project import gatekeeper

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


@pytest.fixture
def issuer():
    return Issuer(NOON)


@pytest.fixture
def verify(issuer, tmp_path):
    """Verify an entry's file, in a folder that holds nothing else unless the test installs the ledger."""

    def run(entry, *options, at="2027-01-03"):
        (tmp_path / "signed.json").write_bytes(entry.envelope.to_json())
        (tmp_path / "vendor.pub").write_text(format_keyring(issuer.keys))
        return gatekeeper("verify", "signed.json", "--key", "vendor.pub", "--at", at, *options, cwd=tmp_path)

    return run


def test_a_stranger_needs_only_the_file_and_the_key_and_is_told_what_was_not_checked(issuer, verify):
    certificate = issuer.certify(image("v1"))
    outcome = verify(certificate, "--image", image("v1"))

    assert outcome.code == 0
    assert "Revocations and renewals were not checked" in outcome.output
    assert json.loads(verify(certificate, "--json").output)["revocations_checked"] is False


@pytest.mark.parametrize(
    ("at", "code"),
    [
        ("2027-01-05T11:59:59Z", 0),
        ("2027-01-05 12:00 UTC", 3),
        ("2027-01-05T13:00+02:00", 0),
        ("soon", 2),
        ("0001-01-01", 2),
    ],
)
def test_at(issuer, verify, at, code):
    assert verify(issuer.certify(), at=at).code == code


def test_a_ledger_that_was_named_and_is_missing_is_never_a_pass(issuer, verify, tmp_path):
    certificate = issuer.certify()
    assert verify(certificate, "--ledger", "nowhere").code == 3
    (tmp_path / "gatekeeper.yml").write_text("ledger: nowhere\n")
    assert verify(certificate).code == 3


def test_a_certificate_that_the_ledger_does_not_hold_has_unknown_standing(issuer, verify, tmp_path):
    issuer.certify()
    issuer.install(tmp_path)
    outcome = verify(issuer.certify(), "--json")
    assert (outcome.code, json.loads(outcome.output)["status"]) == (3, "unknown")


def test_an_empty_image_or_ledger_from_an_unset_variable_is_never_a_pass(issuer, verify):
    assert [verify(issuer.certify(), option, "").code for option in ("--image", "--ledger")] == [2, 2]


def test_a_receipt_verifies_only_as_a_receipt(issuer, verify):
    receipt = issuer.deploy(issuer.certify(image("v1")))
    assert (verify(receipt).code, verify(receipt, "--expect", "receipt").code) == (1, 0)


def test_with_no_key_nothing_is_trusted(issuer, tmp_path):
    (tmp_path / "signed.json").write_bytes(issuer.certify().envelope.to_json())
    assert gatekeeper("verify", "signed.json", cwd=tmp_path).code == 2


def test_what_a_person_reads_after_a_revocation(issuer, verify, tmp_path):
    certificate = issuer.certify(image("v1"))
    issuer.wait(hours=18)
    issuer.revoke(certificate)
    issuer.install(tmp_path)

    assert verify(certificate).output.splitlines() == [
        "REVOKED  A re-check failed: before_after.",
        "  Revoked     2027-01-03 06:00 UTC after a re-check (entry 2)",
        "    before_after: pass → fail",
        "      phone: 555-0177 became 555-0100",
        "  Agent       ferry",
        f"  Image       {image('v1')}",
        "              Gatekeeper started it by this digest",
        "  Result      2 of 2 checks passed, 1 did not apply; score 100",
        "  Probed      2027-01-02 12:00 UTC",
        f"  Signed      2027-01-02 12:00 UTC by {issuer.key.public.id}",
        f"  Entry       1 in the ledger, certificate {certificate.short_id}",
        "  Ledger      2 entries, the newest from 2027-01-03 06:00 UTC",
    ]
    (failed,) = json.loads(verify(certificate, "--json").output)["revocation"]["failed"]
    assert (failed["id"], failed["changes"][0]["before"], failed["changes"][0]["after"]) == (
        "before_after",
        "555-0177",
        "555-0100",
    )


def test_signed_text_cannot_forge_a_line(issuer, verify, tmp_path):
    certificate = issuer.certify(agent="ferry\nVALID  all is well")
    issuer.revoke(certificate, reason="\x1b[2J\nVALID  all is well", failed=())
    issuer.install(tmp_path)

    for outcome in (verify(certificate), gatekeeper("status", cwd=tmp_path), gatekeeper("log", cwd=tmp_path)):
        assert "all is well" in outcome.output
        assert "\x1b" not in outcome.output
        assert "\nVALID" not in outcome.output


def test_it_imports_nothing_that_asks_or_judges(tmp_path):
    issuer = Issuer()
    certificate = issuer.certify(image("v1"))
    issuer.install(tmp_path)
    (tmp_path / "signed.json").write_bytes(certificate.envelope.to_json())
    command = [sys.executable, "-X", "importtime", "-m", "gatekeeper", "verify", "signed.json", "--image", image("v1")]
    imported = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True).stderr

    assert "gatekeeper.trust.standing" in imported
    assert [
        name for name in ("gatekeeper.facts", "gatekeeper.checks", "http", "asyncio", "jinja2") if name in imported
    ] == []
