"""Cheats with permits. Each is refused, and what the ledger says is deployed stays as it was."""

from datetime import UTC, datetime, timedelta

import pytest

from gatekeeper.trust.certificate.releases import Permit
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.permits import standing_of_permit
from tests.support.certified import append, history
from tests.support.issuer import Issuer
from tests.support.releasing import A, B, deployed, promote, receipt, trusted_state


def present(project, permit, monkeypatch):
    """Run `promote` with an old permit in place of the one that it asks the ledger for."""
    real, asked = Ledger.append, []

    def swapped(ledger, decide, key):
        if isinstance(decide(ledger.read()), Permit):
            asked.append(permit)
            return permit
        return real(ledger, decide, key)

    monkeypatch.setattr(Ledger, "append", swapped)
    outcome = promote(project, permit.claim.image)
    assert asked
    return outcome


def verify(project, permit):
    project.write("permit.json", permit.envelope.to_json().decode())
    return project.run("verify", "permit.json", "--expect", "permit")


def permit_for(certificate, generation):
    expires = datetime.now(UTC) + timedelta(hours=1)
    return Permit("ferry", certificate.claim.image, "production", generation, certificate.id, expires)


def test_a_replayed_permit_is_refused_and_trusted_state_is_untouched(certified, monkeypatch):
    promote(certified, A)
    (used,) = history(certified).of(Permit)

    verified, outcome = verify(certified, used), present(certified, used, monkeypatch)

    assert (verified.code, outcome.code) == (1, 1)
    assert "already spent" in verified.output
    assert (receipt(certified).outcome, receipt(certified).command_ran) == ("conflicted", False)
    assert (deployed(certified), trusted_state(certified)) == ([A], (A, 1))


def test_a_stale_permit_is_not_revived_by_a_to_b_to_a_and_trusted_state_is_untouched(project, monkeypatch):
    issuer = Issuer()
    a, b = issuer.certify(A), issuer.certify(B)
    issuer.deploy(a)
    unused = issuer.sign(permit_for(b, generation=1))
    assert standing_of_permit(unused, issuer.history(), issuer.now).state == "valid"
    issuer.deploy(b)
    issuer.deploy(a)
    issuer.install(project.folder)
    # An open permit also locks its environment. Without that lock, the generation alone must refuse it.
    monkeypatch.setattr("gatekeeper.flows.release.admission._require_no_rival", lambda *_: None)

    verified, outcome = verify(project, unused), present(project, unused, monkeypatch)

    assert (verified.code, outcome.code) == (1, 1)
    assert "moved from generation 1 to 3" in receipt(project).reason
    assert (receipt(project).outcome, receipt(project).command_ran) == ("conflicted", False)
    assert (deployed(project), trusted_state(project)) == ([], (A, 3))


@pytest.mark.parametrize(
    ("hours", "revoked", "state"), [(0, False, "valid"), (2, False, "lapsed"), (0, True, "revoked")]
)
def test_a_permit_ends_with_its_time_or_its_certificate(hours, revoked, state):
    issuer = Issuer()
    certificate = issuer.certify(A)
    permit = issuer.sign(permit_for(certificate, 0))
    if revoked:
        issuer.revoke(certificate)
    issuer.wait(hours=hours)

    assert standing_of_permit(permit, issuer.history(), issuer.now).state == state
    assert standing_of_permit(permit, None, issuer.now).state == "unknown"


def test_a_permit_is_no_certificate(certified):
    permit = append(certified, permit_for(history(certified).entries[0], 0))
    certified.write("permit.json", permit.envelope.to_json().decode())

    assert certified.run("verify", "permit.json", "--image", A).code == 1
