"""Whether an image may enter an environment, and which image a rollback goes to. No I/O."""

from collections.abc import Iterator
from datetime import datetime

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import counted, moment
from gatekeeper.flows.halt import HaltError
from gatekeeper.flows.release.plan import PromotionPlan
from gatekeeper.trust.certificate.claims import Certificate, digest_in
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Permit
from gatekeeper.trust.standing.breaker import Attempt, open_until
from gatekeeper.trust.standing.decision import EXIT_CODES, Standing, standing_of
from gatekeeper.trust.standing.deployments import lineage, moves, open_permits, unfinished
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.permits import backing_of, conflict_over


def admit(plan: PromotionPlan, image: str, history: History, now: datetime) -> Entry[Certificate]:
    """The certificate on which the image may be deployed now."""
    if not (certificate := history.newest_certificate(plan.agent, digest_in(image))):
        raise HaltError("quarantined", f"The ledger has no certificate of {plan.agent} for this image.", _earn(image))
    _require_valid(standing_of(certificate, history, now, image=image), image)
    # Going back is the way out of trouble, and the image has been here before.
    if not plan.rollback:
        _require_earlier_environment(plan, image, history)
        _require_closed_breaker(plan, history, now)
    _require_no_rival(plan, history)
    return certificate


def honour(permit: Entry[Permit], history: History, now: datetime) -> None:
    """Asked before the command starts, and again in the very step that commits."""
    if conflict := conflict_over(permit, history):
        raise HaltError("conflicted", conflict, "See what happened with: gatekeeper log")
    _require_valid(backing_of(permit, history, now), str(permit.claim.image))


def rollback_target(plan: PromotionPlan, history: History, now: datetime) -> str:
    """The last earlier image whose certificate stands; failing that the last earlier image, for `admit` to refuse."""
    if not (earlier := list(_earlier_images(plan, history))):
        raise NoVerdictError(
            f"There is nothing to roll back to: the ledger shows no earlier image of {plan.agent} in {plan.name}.",
            f"Deploy a certified one with: gatekeeper promote {plan.name} --image REF -- COMMAND",
        )
    for image in earlier:
        certificate = history.newest_certificate(plan.agent, digest_in(image))
        if certificate and standing_of(certificate, history, now).state == "valid":
            return image
    return earlier[0]


def _earlier_images(plan: PromotionPlan, history: History) -> Iterator[str]:
    """After a promotion that failed halfway, the image that it was to replace is the first of them."""
    line = lineage(history, plan.agent, plan.name)
    leaving = line[-1].digest if line and line[-1].outcome == "committed" else None
    return (str(each.image) for each in reversed(line) if each.outcome == "committed" and each.digest != leaving)


def _require_valid(standing: Standing, image: str) -> None:
    if standing.revocation:
        reason = f"Its certificate was revoked at {moment(standing.revocation.stamp.signed)}: {standing.reason}"
        raise HaltError("quarantined", reason, "Ship a fixed image.")
    if standing.state != "valid":
        lapse = f"lapsed at {moment(standing.expires)}." if standing.expires else f"does not stand. {standing.reason}"
        raise HaltError("quarantined", f"Its certificate {lapse}", _earn(image), exit_code=EXIT_CODES[standing.state])


def _require_earlier_environment(plan: PromotionPlan, image: str, history: History) -> None:
    if not (earlier := plan.environment.after):
        return
    passed = {each.digest for each in lineage(history, plan.agent, earlier) if each.outcome == "committed"}
    if digest_in(image) not in passed:
        raise HaltError(
            "quarantined",
            f"It must pass {earlier} first, where it was never committed or has been rolled back.",
            f"First run: gatekeeper promote {earlier} --image {image} -- COMMAND",
        )


def _require_closed_breaker(plan: PromotionPlan, history: History, now: datetime) -> None:
    """A refusal harmed nothing, so it does not count. A rollback neither counts nor shows that promotions work."""
    made = (each for each in moves(history, plan.agent, plan.name) if not each.claim.rollback)
    attempts = [Attempt(each.stamp.signed, failed=each.claim.outcome != "committed") for each in made]
    if half_open := open_until(attempts, now, failures=plan.breaker.failures, pause=plan.breaker.pause):
        raise HaltError(
            "quarantined",
            f"The breaker is open, after {counted(plan.breaker.failures, 'failed promotion')} in a row.",
            f"It lets one more try through from {moment(half_open)}, and a rollback at any time.",
        )


def _require_no_rival(plan: PromotionPlan, history: History) -> None:
    if rival := open_permits(history, plan.agent).get(plan.name):
        raise HaltError(
            "conflicted",
            unfinished(rival),
            f"Wait for it; its permit ends at {moment(rival.claim.expires)}. If it was killed, add --take-over.",
        )


def _earn(image: str) -> str:
    return f"Earn a certificate with: gatekeeper check --image {image} && gatekeeper certify gatekeeper-out"
