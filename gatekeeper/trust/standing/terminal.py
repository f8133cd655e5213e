"""Certificates, their standing and the ledger's entries, as lines for people."""

from collections.abc import Iterable, Iterator, Sequence

from gatekeeper.core.text import Line, Tone, counted, listed, moment, one_line
from gatekeeper.trust.certificate.claims import Certificate, Claim, Reinstatement, Renewal, Revocation, Trial, trial_of
from gatekeeper.trust.certificate.entry import Entry, short
from gatekeeper.trust.certificate.notices import Delivery
from gatekeeper.trust.certificate.releases import Decommission, Permit, Receipt
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.standing.decision import Standing, State
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Row

TONES: dict[State, Tone] = {
    "valid": "good",
    "revoked": "bad",
    "not_valid": "bad",
    "lapsed": "unsure",
    "unknown": "unsure",
}
NO_IMAGE = "no container image was named with `check --image`, so the certificate is bound to no image"
_BINDINGS = {"started": "Gatekeeper started it by this digest", "declared": "declared, not started: a URL was asked"}


def headline(state: State, text: str) -> Line:
    return Line(f"{state.replace('_', ' ').upper()}  {one_line(text, 600)}", TONES[state])


def field(label: str, text: str, tone: Tone = "plain") -> Line:
    return Line(f"  {label:<12}{one_line(text, 600)}", tone)


def entry_lines(entry: Entry[Claim]) -> Iterator[Line]:
    yield from _turn_lines(entry.claim) if isinstance(entry.claim, TurnReceipt) else _claim_lines(entry.claim)
    yield field("Signed", f"{moment(entry.stamp.signed)} by {entry.stamp.signer}")
    yield field("Entry", f"{entry.stamp.sequence} in the ledger, {entry.claim.kind} {entry.short_id}")


def _turn_lines(claim: TurnReceipt) -> Iterator[Line]:
    evidence = claim.evidence
    yield field("Workspace", f"{claim.agent}, from generation {evidence.base} to {claim.generation}")
    yield field("Turn", f"{claim.turn} ({evidence.program}): {claim.reason}")
    for label, digest in (("Proposal", evidence.proposal), ("Policy", evidence.policy)):
        if digest:
            yield field(label, digest)
    for check in evidence.checks:
        yield field("Check", f"{check.command}: {'passed' if check.exit_code == 0 else 'did not pass'}")


def _claim_lines(claim: Claim) -> Iterator[Line]:
    trial = trial_of(claim)
    yield field("Agent", claim.agent)
    yield field("Image", claim.image or NO_IMAGE)
    if trial:
        yield from _trial_lines(trial)
    if isinstance(claim, Renewal):
        yield field("Renews", f"certificate {short(claim.certificate)} until {moment(claim.expires)}")
    if isinstance(claim, Receipt):
        yield from _receipt_lines(claim)
    if isinstance(claim, Permit):
        yield field("Permits", f"one deployment to {claim.environment}, at generation {claim.generation}")


def term_lines(standing: Standing) -> Iterator[Line]:
    if standing.renewal:
        trial = standing.renewal.claim.trial
        yield field("Re-checked", f"{moment(trial.probed)}{_share(trial)}")
    if standing.expires:
        yield field("Lapsed" if standing.state == "lapsed" else "Holds until", moment(standing.expires))


def revocation_lines(revocation: Entry[Revocation]) -> Iterator[Line]:
    claim = revocation.claim
    how = "after a re-check" if claim.trial else f"by {claim.by}" if claim.by else "by hand"
    where = f" of {claim.environment}" if claim.trial and claim.environment else ""
    yield field("Revoked", f"{moment(revocation.stamp.signed)} {how}{where} (entry {revocation.stamp.sequence})", "bad")
    if claim.trial and claim.trial.flags:
        yield field("", f"with {_flags(claim.trial)}")
    for check in claim.failed:
        yield Line(f"    {check.id}: {check.was} → fail", "heading")
        for change in check.changes:
            yield Line(f"      {one_line(change_text(change.question, change.message), 600)}")
        if check.omitted:
            yield Line(f"      and {counted(check.omitted, 'more finding')} in the re-check's report", "faint")


def change_text(question: str | None, message: str) -> str:
    return f"{question}: {message}" if question else message


def status_lines(rows: Iterable[Row]) -> Iterator[Line]:
    for (agent, environment, image, certificate), standing in rows:
        yield headline(standing.state, f"{agent} in {environment}" if environment else f"{agent}, newest certificate")
        yield field("Image", image or NO_IMAGE)
        if certificate:
            trial = certificate.claim.trial
            yield field("Certified", f"{moment(trial.probed)}, {trial.summary} (entry {certificate.stamp.sequence})")
        yield from term_lines(standing)
        if standing.state != "valid":
            yield field("Why", standing.reason)
        if standing.revocation:
            yield from revocation_lines(standing.revocation)
        yield Line()


def log_lines(history: History, entries: Sequence[Entry[Claim]]) -> Iterator[Line]:
    width = max((len(one_line(entry.claim.agent, 40)) for entry in entries), default=0)
    for entry in entries:
        claim = entry.claim
        event, detail, tone = _event(claim)
        if entry.id in history.void:
            detail, tone = f"[signed with a retired key] {detail}", "unsure"
        number = str(entry.stamp.sequence).rjust(len(str(len(history.entries))))
        subject = f"{one_line(claim.agent, 40):<{width}}  {short(claim.digest) if claim.digest else 'no image':<12}"
        yield Line(f"{number}  {moment(entry.stamp.signed)}  {event:<11}  {subject}  {one_line(detail, 300)}", tone)


def _event(claim: Claim) -> tuple[str, str, Tone]:
    match claim:
        case Certificate():
            return "certified", claim.trial.summary, "good"
        case Renewal():
            return "renewed", f"until {moment(claim.expires)}{_share(claim.trial)}", "plain"
        case Revocation():
            return "revoked", f"{claim.by}: {claim.reason}" if claim.by else claim.reason, "bad"
        case Reinstatement():
            return "reinstated", f"{claim.by}: {claim.reason}", "unsure"
        case Permit():
            return (
                "permitted",
                f"{'rollback of ' if claim.rollback else ''}{claim.environment} at generation {claim.generation}",
                "faint",
            )
        case Receipt():
            tone: Tone = "good" if claim.outcome == "committed" else "unsure"
            effect = " (its command had started)" if claim.command_ran and claim.outcome != "committed" else ""
            return claim.outcome, f"{claim.environment}{effect}: {claim.reason}", tone
        case Decommission():
            return "retired", f"{claim.environment}: {claim.reason}", "unsure"
        case Delivery():
            return "notified", f"the webhook was told: {claim.event}", "faint"
    return claim.kind, "", "plain"


def _receipt_lines(claim: Receipt) -> Iterator[Line]:
    yield field("Rollback" if claim.rollback else "Promotion", f"to {claim.environment}: {claim.outcome}")
    if claim.command_exit is not None:
        yield field("Command", f"ran, and ended with code {claim.command_exit}")
    else:
        yield field("Command", "may have had an effect, and did not finish" if claim.command_ran else "did not run")
    if claim.canary:
        yield field("Canary", f"{claim.canary.summary}{_share(claim.canary)}")


def _trial_lines(trial: Trial) -> Iterator[Line]:
    if trial.binding != "none":
        yield field("", _BINDINGS[trial.binding], "faint")
    yield field("Result", f"{trial.summary}; score {trial.score}{_share(trial)}")
    for finding in trial.accepted:
        what = f"{finding.check}, {change_text(finding.question, finding.message)}"
        yield field("Accepted", f"{what} ({finding.owner}, until {finding.expires}: {finding.reason})", "unsure")
    if trial.reader:
        yield field("Reader", trial.reader)
    if trial.provenance == "unchecked":
        yield field("Transcript", "came from another job, and the signer was not given its digest", "unsure")
    if trial.flags:
        yield field("Flags", _flags(trial))
    if trial.extensions:
        yield field("Extensions", ", ".join(trial.extensions))
    yield field("Probed", moment(trial.probed) + (f" at commit {trial.commit[:12]}" if trial.commit else ""))
    if trial.pipeline:
        yield field("Pipeline", trial.pipeline)


def _flags(trial: Trial) -> str:
    return ", ".join(f"{name}={state}" for name, state in trial.flags.items())


def _share(trial: Trial) -> str:
    whole = trial.questions_asked == trial.questions_in_all
    unsafe = f", leaving out {one_line(listed(trial.left_out))} in production" if trial.left_out else ""
    return "" if whole else f", on {trial.questions_asked:,} of {counted(trial.questions_in_all, 'question')}{unsafe}"
