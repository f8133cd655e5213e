"""How the result of a re-check is printed."""

from collections.abc import Iterator
from pathlib import Path

from gatekeeper.cli.console import complain, show
from gatekeeper.cli.results import conclude
from gatekeeper.core.text import Line, moment
from gatekeeper.flows.outputs import entry_file
from gatekeeper.flows.recording import Outcome, Recheck
from gatekeeper.flows.trial import expiry_of
from gatekeeper.report.advice import Invocation
from gatekeeper.report.terminal import report_lines
from gatekeeper.trust.standing.terminal import revocation_lines

OUTCOMES: dict[Outcome, Line] = {
    "renewed": Line("RENEWED  {certificate} now holds until {expiry}.", "good"),
    "revoked": Line("REVOKED  {certificate} no longer stands.", "bad"),
    "no_verdict": Line("UNCHANGED  With no verdict, nothing was signed for {certificate}.", "unsure"),
    "still_failing": Line("STILL REVOKED  {certificate} was revoked earlier, and the agent still fails.", "bad"),
    "recovered": Line("STILL REVOKED  The agent passes again, but that does not bring back {certificate}.", "bad"),
    "would_renew": Line("OBSERVED  This would have renewed {certificate}. Nothing was signed.", "unsure"),
    "would_revoke": Line("OBSERVED  This would have revoked {certificate}. Nothing was signed.", "unsure"),
}


def show_recheck(result: Recheck, invocation: Invocation, *, verbose: bool = False) -> None:
    out = invocation.evidence
    if result.unwritten:
        show(report_lines(result.report, invocation, verbose=verbose))
        complain(f"The evidence and reports are not in {out}. {result.unwritten}")
    else:
        conclude(result.report, out, invocation, verbose=verbose)
    show(outcome_lines(result, out))


def outcome_lines(result: Recheck, out: Path) -> Iterator[Line]:
    claim = result.certificate.claim
    where = f" in {result.environment}" if result.environment else ""
    name = f"{claim.agent}'s certificate {result.certificate.short_id}{where}"
    text, tone = OUTCOMES[result.outcome]
    yield Line()
    yield Line(text.format(certificate=name, expiry=moment(expiry_of(result.evidence))), tone)
    if result.revocation:
        yield from revocation_lines(result.revocation)
        way_back = " If this image was not at fault, run `gatekeeper reinstate` first." if claim.image else ""
        yield Line(f"A fixed agent needs a new run and a new certificate: `check`, then `certify`.{way_back}")
    if result.entry:
        file = "" if result.unwritten else f", and in {out / entry_file(result.entry.claim)}"
        yield Line(f"The signed {result.entry.claim.kind} is in the ledger{file}.", "faint")
