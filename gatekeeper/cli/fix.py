from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option
from gatekeeper.core.errors import RefusedError
from gatekeeper.flows.fix.explain import explanation, plan_lines
from gatekeeper.flows.fix.flow import fix_run
from gatekeeper.integrations.forges import has_forge, publish_fixes
from gatekeeper.project.settings.paths import DEFAULT_OUT

EXAMPLES = """\b
Examples:
  gatekeeper check || gatekeeper fix
  gatekeeper fix --against v1.4 --apply

Exit codes: 0 nothing failed, or each failure has a fix; 1 something is left for a person; 3 the run has no verdict."""


@click.command(epilog=EXAMPLES)
@click.argument("folder", metavar="[DIR]", type=PATH, default=DEFAULT_OUT)
@click.option("--against", metavar="REF", help="A commit from before the change.  [default: the target branch]")
@click.option("--apply", "in_place", is_flag=True, help="Change the files here, and open nothing.")
@config_option
def command(folder: Path, against: str | None, in_place: bool, config: Path) -> int:
    """Explain the failed run in DIR, and propose a fix where the diff plainly shows the cause.

    With the variables for GitLab or GitHub set, it opens a merge request or pull request for each fix, and an issue
    for the rest. It never merges.
    """
    if not (fixed := fix_run(folder, config, against=against, in_place=in_place)):
        say("The run passed, so there is nothing to fix.", "good")
        return 0
    show(explanation(fixed.report))
    show(plan_lines(fixed.plan))
    if fixed.needs_a_person:
        say("\nThis needs a person: mend the agent or, if its new answers are right, run `gatekeeper approve`.")
    if in_place:
        for fix in fixed.plan.fixes:
            say(f"Changed {', '.join(fix.paths)}. Nothing is committed.")
    elif has_forge():
        show(publish_fixes(fixed.report, fixed.plan, config))
    elif fixed.plan.fixes:
        say("To make this change, run it again with --apply.")
    return RefusedError.exit_code if fixed.needs_a_person else 0
