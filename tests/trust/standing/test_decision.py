from datetime import UTC, datetime, timedelta

import pytest
from msgspec.structs import replace

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.trust.certificate.entry import sign_entry
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.standing.decision import (
    BrokenLedgerError,
    NotAuthenticError,
    authenticate,
    doubt_about,
    standing_of,
    verify_chain,
)
from tests.support.issuer import VALID_FOR, Issuer, edited, image

NOON = datetime(2027, 1, 2, 12, tzinfo=UTC)


@pytest.fixture
def issuer():
    return Issuer(NOON)


def state(issuer, certificate, **options):
    history = issuer.history()
    return (
        doubt_about(certificate, issuer.keys, history) or standing_of(certificate, history, issuer.now, **options)
    ).state


def test_a_certificate_lapses_at_its_expiry(issuer):
    certificate = issuer.certify()

    assert standing_of(certificate, None, NOON + VALID_FOR - timedelta(seconds=1)).state == "valid"
    assert standing_of(certificate, None, NOON + VALID_FOR).state == "lapsed"
    assert standing_of(certificate, None, NOON - timedelta(minutes=1)).state == "valid"
    assert standing_of(certificate, None, NOON - timedelta(hours=1)).state == "unknown"


def test_a_renewal_counts_from_its_own_probing_and_for_its_own_certificate(issuer):
    other, certificate = issuer.certify(), issuer.certify()
    issuer.wait(days=4)
    issuer.renew(certificate)

    assert standing_of(certificate, issuer.history(), issuer.now).expires == issuer.now + VALID_FOR
    assert standing_of(certificate, issuer.history(), issuer.now - timedelta(hours=1)).state == "lapsed"
    assert state(issuer, other) == "lapsed"


def test_a_revocation_covers_earlier_certificates_for_that_agent_and_digest_alone(issuer):
    first = issuer.certify(image("v1"))
    mirrored = issuer.certify(image("v1").replace("registry.example", "mirror.example"))
    spared = [issuer.certify(image("v2")), issuer.certify(), issuer.certify(image("v1"), agent="other")]
    issuer.reinstate(issuer.revoke(first))
    spared.append(issuer.certify(image("v1")))

    assert [state(issuer, each) for each in (first, mirrored)] == ["revoked"] * 2
    assert [state(issuer, each) for each in spared] == ["valid"] * 4


def test_neither_a_later_pass_nor_another_clock_undoes_a_revocation(issuer):
    certificate = issuer.certify()
    issuer.wait(days=1)
    issuer.revoke(certificate)
    issuer.renew(certificate)

    for now in (NOON, issuer.now, issuer.now + 10 * VALID_FOR):
        assert standing_of(certificate, issuer.history(), now).state == "revoked"


def test_a_reinstatement_lifts_only_the_revocation_that_it_names(issuer):
    certificate = issuer.certify(image("v1"))
    issuer.reinstate(issuer.revoke(certificate))
    assert issuer.history().bars() == []

    again = issuer.revoke(issuer.certify(image("v1")))
    assert issuer.history().bars() == [again]


def test_images_match_by_digest(issuer):
    bound, unbound = issuer.certify(image("v1")), issuer.certify()

    assert state(issuer, bound, image=f"mirror.example/copy@{bound.claim.digest}") == "valid"
    assert state(issuer, bound, image=image("v2")) == "not_valid"
    assert state(issuer, unbound, image=f"any@{unbound.claim.trial.digests.transcript}") == "not_valid"


def test_a_trusted_key_cannot_sign_in_the_name_of_another(issuer):
    first = issuer.key
    issuer.rotate()
    honest = issuer.certify()
    with pytest.raises(NotAuthenticError, match="another key"):
        authenticate(sign_entry(honest.claim, honest.stamp, first).envelope.to_json(), issuer.keys)


def test_a_newer_format_asks_for_an_upgrade(issuer):
    payload = issuer.certify().envelope.payload.replace(b"certificate/v1", b"certificate/v2")
    with pytest.raises(NoVerdictError, match="Upgrade"):
        authenticate(Envelope.sign(payload, issuer.key).to_json(), issuer.keys)


def test_a_signed_claim_that_makes_no_sense_is_no_verdict_when_it_is_needed(issuer):
    payload = issuer.certify().envelope.payload.replace(b'"score":', b'"points":')
    history = verify_chain([Envelope.sign(payload, issuer.key).to_json()], issuer.keys)
    with pytest.raises(NoVerdictError, match="Entry 1 of the ledger is damaged"):
        standing_of(history.head, history, NOON)


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize(
    "spoil", [edited, lambda envelope: envelope._replace(signature=bytes(64))], ids=["payload", "signature"]
)
def test_an_edit_anywhere_breaks_the_chain(issuer, place, spoil):
    issuer.renew(issuer.certify())
    issuer.rotate()
    issuer.renew(issuer.certify())
    stored = issuer.stored()
    stored[place] = spoil(issuer.entries[place].envelope).to_json()

    with pytest.raises(BrokenLedgerError):
        verify_chain(stored, issuer.keys)


def test_an_entry_from_a_stranger_breaks_the_chain_even_with_a_trusted_entry_after_it(issuer):
    owner, trusted = issuer.key, dict(issuer.keys)
    issuer.certify()
    issuer.rotate()
    issuer.certify()
    issuer.key = owner
    issuer.certify()

    with pytest.raises(BrokenLedgerError, match=r"entry 2 .* not a trusted key"):
        verify_chain(issuer.stored(), trusted)


def test_one_key_does_not_vouch_for_a_forgery_in_the_name_of_another(issuer):
    first = issuer.certify()
    issuer.rotate()
    issuer.entries[0] = sign_entry(first.claim, first.stamp, issuer.key)
    issuer.certify()

    with pytest.raises(BrokenLedgerError, match="signature of entry 1"):
        issuer.history()


class TestStolenKey:
    @pytest.fixture
    def honest(self, issuer):
        """A certificate signed an hour before its key was retired. The issuer is then the thief, who backdates."""
        certificate = issuer.certify(image("v1"))
        issuer.wait(hours=1)
        issuer.retire(issuer.key)
        issuer.now = NOON
        return certificate

    def test_what_it_signed_before_stays_good(self, issuer, honest):
        assert state(issuer, honest) == "valid"

    def test_a_backdated_certificate_is_refused_even_when_the_new_key_writes_after_it(self, issuer, honest):
        forged = issuer.certify(image("bad"))
        issuer.rotate()
        issuer.certify(image("v2"))

        assert state(issuer, forged) == "not_valid"
        assert issuer.history().newest_certificate("ferry", forged.claim.digest) is None

    def test_a_backdated_certificate_in_a_ledger_of_the_thief_is_refused(self, issuer, honest):
        issuer.entries.clear()
        assert state(issuer, issuer.certify(image("bad"))) == "not_valid"

    def test_without_the_ledger_its_date_proves_nothing(self, issuer, honest):
        forged = sign_entry(replace(honest.claim, image=image("bad")), honest.stamp, issuer.key)
        assert doubt_about(forged, issuer.keys, None).state == "unknown"

    def test_it_can_neither_renew_nor_reinstate_but_its_revocations_count(self, issuer, honest):
        issuer.wait(days=2)
        issuer.renew(honest)
        assert standing_of(honest, issuer.history(), NOON + VALID_FOR).state == "lapsed"

        issuer.reinstate(issuer.revoke(honest))
        assert state(issuer, honest) == "revoked"
        assert issuer.history().bars()
