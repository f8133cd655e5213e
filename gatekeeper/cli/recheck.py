from functools import partial
from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import (
    PATH,
    agent_option,
    config_option,
    digest_option,
    flag_option,
    ledger_option,
    url_option,
    verbose_option,
)
from gatekeeper.cli.progress import progress_bar
from gatekeeper.cli.rechecking import show_recheck
from gatekeeper.cli.results import conclude
from gatekeeper.flows.recheck import RECHECK_OUT, RecheckOptions, probe_only, recheck
from gatekeeper.integrations.listeners import listeners
from gatekeeper.project.transcript.evidence import transcript_digest

EXAMPLES = """\b
Examples:
  gatekeeper recheck
  gatekeeper recheck --url https://agent.example/ask --environment production
  gatekeeper recheck --probe-only --out run    # in a job with no key
  gatekeeper recheck --from run                # in a job that never meets the agent

Exit codes: 0 renewed; 1 failed or revoked; 3 no verdict, which revokes nothing."""


@click.command(epilog=EXAMPLES)
@url_option
@click.option("--out", type=PATH, metavar="DIR", help=f"Where evidence and reports go.  [default: {RECHECK_OUT}]")
@flag_option
@click.option("--environment", metavar="ENV", help="Test what is deployed here.  [default: production]")
@click.option("--as-certified", is_flag=True, help="Reach the agent as `check` did, not at the environment's URL.")
@agent_option
@click.option("--observe", is_flag=True, help="Say what would happen, and sign nothing.")
@click.option("--probe-only", "only_probe", is_flag=True, help="Leave the evidence for --from. Needs no key.")
@click.option("--from", "saved", type=PATH, metavar="DIR", help="Judge and sign what --probe-only left in DIR.")
@digest_option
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
    only_probe: bool,
    saved: Path | None,
    digest: str | None,
    location: str | None,
    verbose: bool,
    config: Path,
) -> int:
    """Test what is deployed (else the newest certificate) against what was certified; renew or revoke it."""
    if saved and (url or only_probe):
        raise click.UsageError("--from asks no agent, so it takes no --url or --probe-only")
    out = out or saved or RECHECK_OUT
    options = RecheckOptions(agent, environment, location, url, as_certified, flags, observe, out)
    if only_probe:
        evidence, report = probe_only(config, options, progress=progress_bar())
        conclude(report, out, options.invocation(config), verbose=verbose)
        say("\nNothing is signed yet. Where the key is, run:")
        say(f"  gatekeeper recheck --from {out} --digest {transcript_digest(evidence)}")
        return report.exit_code
    result = recheck(
        config,
        options,
        saved=saved,
        digest=digest,
        listeners=listeners(show),
        on_result=partial(show_recheck, invocation=options.invocation(config), verbose=verbose),
        progress=progress_bar(),
    )
    return result.exit_code
