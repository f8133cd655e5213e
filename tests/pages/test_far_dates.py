"""A signer's clock can be wrong by any amount, and what it signed stays in the ledger for good."""

from datetime import datetime

import pytest
from msgspec.structs import replace

from gatekeeper.core.files import digest, write_atomically
from gatekeeper.project.settings.model import DEFAULT_LEDGER
from gatekeeper.trust.ledger.store import blob_path
from tests.support.issuer import Issuer, image
from tests.support.project import gatekeeper

ENDS_OF_THE_CALENDAR = ["0001-01-01T00:00:00Z", "0001-01-01T00:00:00+14:00", "9999-12-31T23:59:59-12:00"]


def install(issuer, folder):
    """With the certified inputs, which an export demands."""
    issuer.install(folder)
    write_atomically(folder / DEFAULT_LEDGER / blob_path(digest(b"inputs")), b"inputs")


@pytest.mark.parametrize("written", ENDS_OF_THE_CALENDAR)
@pytest.mark.parametrize("field", ["signed", "probed", "expires"])
def test_no_signed_date_stops_the_site_or_the_other_views(tmp_path, written, field):
    issuer, far = Issuer(), datetime.fromisoformat(written)
    issuer.revoke(issuer.certify(image("old"), agent="tram"))
    claim = Issuer().certify(image("new")).claim
    if field == "signed":
        issuer.now = far
    elif field == "probed":
        claim = replace(claim, trial=replace(claim.trial, probed=far))
    else:
        claim = replace(claim, expires=far)
    issuer.deploy(issuer.sign(claim))
    install(issuer, tmp_path)

    code, output = gatekeeper("site", cwd=tmp_path)

    assert code == 0, output
    assert "ferry" in (tmp_path / "public/status/index.html").read_text()
    for command in ("status", "log", "export"):
        assert "Gatekeeper itself failed" not in gatekeeper(command, cwd=tmp_path).output


@pytest.mark.parametrize("written", ENDS_OF_THE_CALENDAR)
def test_a_renewed_certificate_is_exported_whenever_the_last_entry_was_signed(tmp_path, written):
    issuer = Issuer()
    certificate = issuer.certify(image("new"))
    issuer.renew(certificate)
    issuer.now = datetime.fromisoformat(written)
    issuer.deploy(certificate)
    install(issuer, tmp_path)

    code, output = gatekeeper("export", cwd=tmp_path)

    assert code == 0, output
