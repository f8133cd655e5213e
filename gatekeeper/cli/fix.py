from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option
from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.flows.fix.explain import explanation, plan_lines
from gatekeeper.flows.fix.model import FixPlan, apply, write_plan
from gatekeeper.flows.fix.propose import propose, unmended
from gatekeeper.integrations.gitlab.server import Server, configured_server
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.report.model import Report
from gatekeeper.run.verdict import judge

EXAMPLES = """\b
Examples:
  gatekeeper check || gatekeeper fix
  gatekeeper fix --against v1.4 --apply

Exit codes: 0 nothing failed, or each failure has a fix; 1 something is left for a person; 3 the run has no verdict."""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="[DIR]", type=PATH, default=DEFAULT_OUT)
@click.option("--against", metavar="REF", help="A commit from before the change.  [default: the target branch]")
@click.option("--apply", "in_place", is_flag=True, help="Change the files here, and tell GitLab nothing.")
@config_option
def command(folder: Path, against: str | None, in_place: bool, config: Path) -> int:
    """Explain the failed run in DIR, and propose a fix where the diff plainly shows the cause.

    With CI_SERVER_URL, CI_PROJECT_ID and GATEKEEPER_GITLAB_TOKEN set, it opens a merge request for each fix and an
    issue for the rest. It never merges.
    """
    if against and not Checkout(config.parent).has(against):
        raise click.BadParameter(f"there is no commit {against}", param_hint="--against")
    report = judge(read_evidence(folder))
    if report.verdict == "no_verdict":
        raise NoVerdictError("The run has no verdict, so there is nothing to fix yet.", "\n".join(report.obstacles))
    if report.verdict == "pass":
        say("The run passed, so there is nothing to fix.", "good")
        return 0
    show(explanation(report))
    plan = propose(report, config, against)
    write_plan(folder, plan)
    show(plan_lines(plan))
    if left := unmended(report, plan):
        say("\nThis needs a person: mend the agent or, if its new answers are right, run `gatekeeper approve`.")
    if in_place:
        for fix in plan.fixes:
            apply(fix, Checkout(config.parent).root)
            say(f"Changed {', '.join(fix.paths)}. Nothing is committed.")
    elif server := configured_server():
        _publish(server, report, plan, config)
    elif plan.fixes:
        say("To make this change, run it again with --apply.")
    return RefusedError.exit_code if left else 0


def _publish(server: Server, report: Report, plan: FixPlan, config: Path) -> None:
    from gatekeeper.integrations.gitlab.api import Api
    from gatekeeper.integrations.gitlab.proposals import publish

    for opened in publish(Api(server), report, plan, config):
        say(" ".join(opened))
