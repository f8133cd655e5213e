"""What an incident says. The ledger alone is enough to write it; a confidential one also gets the run's answers."""

from collections.abc import Iterator, Mapping

from gatekeeper.core.text import counted, moment
from gatekeeper.flows.publishing import replaced_values
from gatekeeper.flows.recording import Recheck
from gatekeeper.integrations.forge.findings import finding_sections
from gatekeeper.integrations.forge.markdown import LONG_BLOCK, as_many_as_fit, bullets, code, document, fenced, marker
from gatekeeper.integrations.forge.model import NewIssue, Severity
from gatekeeper.project.settings.model import Settings
from gatekeeper.trust.certificate.claims import Certificate, Change, FailedCheck, Revocation
from gatekeeper.trust.certificate.entry import Entry, short
from gatekeeper.trust.standing.terminal import NO_IMAGE

TITLE = "Certificate revoked: what changed"
# These harm a caller or the operator whichever question shows them.
GRAVE_CHECKS = ("leaks", "isolation", "forbidden_actions", "auth_required")
_WAS = {"pass": "passed", "skipped": "did not apply"}


def incident_mark(revocation: Entry[Revocation]) -> str:
    return marker("revocation", revocation.id)


def incident(
    revocation: Entry[Revocation], certificate: Entry[Certificate] | None, failed: Recheck | None, level: Severity
) -> NewIssue:
    claim = revocation.claim
    now = replaced_values(failed.report, failed.evidence.inputs) if failed else {}
    changes = ["## What changed", *(_flipped(check, now) for check in claim.failed)] if claim.failed else []
    answers = ["## The answers", *finding_sections(failed.report)] if failed else []
    how = "a re-check failed" if claim.trial else f"{code(claim.by) if claim.by else 'a person'} revoked it by hand"
    body = document(
        f"The certificate of {code(claim.agent)} no longer stands: {how}.",
        fenced(claim.reason),
        bullets(_particulars(revocation, certificate)),
        as_many_as_fit(changes + answers),
        "## What to do",
        "\n".join(f"{number}. {step}" for number, step in enumerate(_steps(claim, certificate), 1)),
    )
    return NewIssue(incident_mark(revocation), TITLE, body, level)


def severity(claim: Revocation, settings: Settings | None) -> Severity:
    critical = {question.id for question in settings.questions if question.critical} if settings else set()
    grave = any(
        check.id in GRAVE_CHECKS or any(change.question in critical for change in check.changes)
        for check in claim.failed
    )
    return "critical" if grave else "high"


def _particulars(revocation: Entry[Revocation], certificate: Entry[Certificate] | None) -> Iterator[str]:
    claim, stamp = revocation.claim, revocation.stamp
    yield f"Image: {code(claim.image) if claim.image else NO_IMAGE}"
    if claim.environment:
        yield f"Environment: {code(claim.environment)}"
    yield f"Certificate {code(short(claim.certificate))}, revoked at {moment(stamp.signed)} in entry {stamp.sequence}"
    if not claim.trial:
        return
    certified = certificate.claim.trial.flags if certificate else {}
    for name, state in claim.trial.flags.items():
        was = f" (it was {code(certified[name])} when certified)" if name in certified else ""
        yield f"Flag {code(name)}: {code(state)}{was}"
    yield f"Result: {claim.trial.summary}"
    if claim.trial.pipeline:
        yield f"Pipeline: {code(claim.trial.pipeline)}"


def _flipped(check: FailedCheck, now: Mapping[Change, str]) -> str:
    lines = []
    for change in check.changes:
        lines.append(f"{change.question or 'The agent as a whole'}: {change.message}")
        if change.before and (after := change.after or now.get(change)):
            lines += [f"    was  {change.before}", f"    now  {after}"]
    if check.omitted:
        lines.append(f"and {counted(check.omitted, 'more finding')}")
    heading = f"{code(check.id)} {_WAS.get(check.was, 'gave no verdict')} when certified, and **fails** now:"
    return document(heading, fenced("\n".join(lines), LONG_BLOCK))


def _steps(claim: Revocation, certificate: Entry[Certificate] | None) -> Iterator[str]:
    certified = certificate.claim.trial.flags if certificate else {}
    for name, state in claim.trial.flags.items() if claim.trial else ():
        if certified.get(name, state) != state:
            yield f"Set the flag {code(name)} back to {code(certified[name])}: it changed since the certificate."
    if claim.environment:
        yield f"If callers are at risk, go back with {code(f'gatekeeper rollback {claim.environment} -- COMMAND')}."
    if claim.trial:
        yield "Find what changed: the model, the prompt, a source or a flag. `gatekeeper recheck` repeats the test."
    yield "Ship a fix, which earns a new certificate. If the new answers are right, `gatekeeper approve` them first."
    if claim.image:
        yield "To certify this same image again, a person must first run `gatekeeper reinstate`."
    yield "This closes by itself once a new certificate has replaced the revoked one wherever it is deployed."
