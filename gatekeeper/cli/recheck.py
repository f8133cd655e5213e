from collections.abc import Iterator
from contextlib import nullcontext
from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.notify import Teller
from gatekeeper.cli.options import (
    PATH,
    agent_option,
    config_option,
    flag_option,
    ledger_option,
    url_option,
    verbose_option,
)
from gatekeeper.cli.progress import progress_bar
from gatekeeper.cli.results import conclude
from gatekeeper.core.errors import uninterrupted
from gatekeeper.core.text import Line, moment
from gatekeeper.flows.lookup import choose_agent, choose_certificate
from gatekeeper.flows.outputs import write_outputs
from gatekeeper.flows.recheck import Outcome, Recheck, clear_recheck, record, write_entry
from gatekeeper.flows.reprobe import certified_inputs, deployed_url, judge_again, probe_again
from gatekeeper.flows.retention import keep_evidence
from gatekeeper.flows.trial import expiry_of
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.terminal import revocation_lines

# Not the folder that `check` uses, which may hold the certificate's own evidence.
RECHECK_OUT = DEFAULT_OUT / "recheck"
EXAMPLES = """\b
Examples:
  gatekeeper recheck
  gatekeeper recheck --url https://agent.example/ask --environment production
  gatekeeper recheck --probe-only --out run    # in a job with no key
  gatekeeper recheck --from run                # in a job that never meets the agent

Exit codes: 0 renewed; 1 failed or revoked; 3 no verdict, which revokes nothing."""
OUTCOMES: dict[Outcome, Line] = {
    "renewed": Line("RENEWED  {certificate} now holds until {expiry}.", "good"),
    "revoked": Line("REVOKED  {certificate} no longer stands.", "bad"),
    "no_verdict": Line("UNCHANGED  With no verdict, nothing was signed for {certificate}.", "unsure"),
    "still_failing": Line("STILL REVOKED  {certificate} was revoked earlier, and the agent still fails.", "bad"),
    "recovered": Line("STILL REVOKED  The agent passes again, but that does not bring back {certificate}.", "bad"),
    "would_renew": Line("OBSERVED  This would have renewed {certificate}. Nothing was signed.", "unsure"),
    "would_revoke": Line("OBSERVED  This would have revoked {certificate}. Nothing was signed.", "unsure"),
}


@click.command(epilog=EXAMPLES)
@url_option
@click.option("--out", type=PATH, metavar="DIR", help=f"Where evidence and reports go.  [default: {RECHECK_OUT}]")
@flag_option
@click.option("--environment", metavar="ENV", help="Test what is deployed here.  [default: production]")
@click.option("--as-certified", is_flag=True, help="Reach the agent as `check` did, not at the environment's URL.")
@agent_option
@click.option("--observe", is_flag=True, help="Say what would happen, and sign nothing.")
@click.option("--probe-only", is_flag=True, help="Leave the evidence for --from. Needs no key.")
@click.option("--from", "saved", type=PATH, metavar="DIR", help="Judge and sign what --probe-only left in DIR.")
@ledger_option
@verbose_option
@config_option
def command(
    url: str | None,
    out: Path | None,
    flags: dict[str, str],
    environment: str | None,
    as_certified: bool,
    agent: str | None,
    observe: bool,
    probe_only: bool,
    saved: Path | None,
    location: str | None,
    verbose: bool,
    config: Path,
) -> int:
    """Test what is deployed (else the newest certificate) against what was certified; renew or revoke it."""
    if saved and (url or probe_only):
        raise click.UsageError("--from asks no agent, so it takes no --url or --probe-only")
    out = out or saved or RECHECK_OUT
    teller = Teller(config)
    # Of two jobs, only the one that signs tells anyone.
    with nullcontext() if probe_only else teller.telling_of_errors():
        ledger = open_ledger(config, location)
        history = ledger.read_existing()
        choice = choose_certificate(history, choose_agent(history, config, agent), environment)
        teller.concerns(ledger, choice)
        observe = observe or certified_inputs(choice.certificate, ledger).settings.recheck.observe
        key = None if observe or probe_only else load_signing_key(config.parent)
        if key:
            ledger.require_trusted(key)
            teller.concerns(ledger, choice, key)

        if saved:
            checked = judge_again(read_evidence(saved), choice, ledger)
        else:
            clear_recheck(out)
            url = url or (None if as_certified else deployed_url(choice, config))
            with progress_bar() as progress:
                checked = probe_again(choice.certificate, ledger, config, url=url, flags=flags, progress=progress)
        with uninterrupted():
            try:
                result = None if probe_only else record(checked, choice, ledger, key)
                if result and result.entry:
                    keep_evidence(config, result.evidence)
            finally:
                # After the ledger, so a bad --out loses no revocation; and even if that fails, so --from can finish.
                write_outputs(out, *checked)
                conclude(checked.report, out, evidence=out, verbose=verbose)
            if result is None:
                say(f"\nNothing is signed yet. Where the key is, run: gatekeeper recheck --from {out}")
                return checked.report.exit_code
            show(_outcome_lines(result, write_entry(out, result.entry) if result.entry else None))
    teller.tell_of_recheck(result)
    return result.exit_code


def _outcome_lines(result: Recheck, written: Path | None) -> Iterator[Line]:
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
    if written:
        yield Line(f"The signed {written.stem} is in the ledger, and in {written}.", "faint")
