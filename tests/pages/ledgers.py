"""Entries that the plain issuer does not make."""

from msgspec.structs import replace

from gatekeeper.project.transcript.model import ERROR_RATE, Rate
from gatekeeper.trust.certificate.claims import Renewal, ResponseTimes
from tests.support.issuer import VALID_FOR


def recheck(issuer, certificate, environment="production", *, seconds=0.5, errors=0, **fields):
    """A passing re-check of one environment, with 200 answers."""
    claim = certificate.claim
    trial = replace(
        issuer.trial(claim.image),
        response_times=ResponseTimes(seconds, 2 * seconds),
        rates={ERROR_RATE: Rate(errors, 200)},
        **fields,
    )
    return issuer.sign(Renewal(claim.agent, claim.image, certificate.id, trial, issuer.now + VALID_FOR, environment))
