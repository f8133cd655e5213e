"""Each flow is imported by its own command: `guard hook` runs before every shell command of an agent."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import click

from gatekeeper.cli.console import conclude_with, say, show, show_json
from gatekeeper.cli.options import PATH, config_option, json_option
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import Line, moment
from gatekeeper.guard.commands.dialects import INSTALLATIONS, AgentName, HookQuestion
from gatekeeper.project.settings import forms
from gatekeeper.project.settings.guard import Access

if TYPE_CHECKING:
    from gatekeeper.flows.guard.results import TurnResult

EXAMPLES = """\b
Examples:
  gatekeeper guard demo
  gatekeeper guard run -- claude -p "Fix the failing test."
  gatekeeper guard diff 1
  gatekeeper guard rollback 0

Exit codes: 0 committed; 1 quarantined; 2 wrong usage or settings; 3 conflicted or aborted."""


def _in_form(form: Callable[[str], object]) -> Callable[[click.Context, click.Parameter, str | None], object]:
    def read(_: click.Context, __: click.Parameter, given: str | None) -> object:
        try:
            return None if given is None else form(given)
        except ValueError as problem:
            raise click.BadParameter(f"write {problem.args[0]}") from None

    return read


receipt_option = click.option(
    "--receipt", type=click.Path(path_type=Path, dir_okay=False), metavar="FILE", help="Write the signed receipt here."
)
path_option = click.option(
    "--path", "pattern", metavar="PATTERN", callback=_in_form(forms.path_pattern), help="Also for these paths."
)
for_option = click.option(
    "--for", "seconds", metavar="TIME", callback=_in_form(forms.duration), help="For this long.  [default: 10m]"
)


@click.group(epilog=EXAMPLES)
def command() -> None:
    """Run a coding agent so that its changes land only when they pass the project's checks."""


@command.command(context_settings={"allow_interspersed_args": False})
@receipt_option
@click.option("--copy", is_flag=True, help="Work on a copy of the workspace, not an overlay. It starts slower.")
@click.argument("agent", metavar="-- COMMAND...", nargs=-1, required=True)
@config_option
def run(agent: tuple[str, ...], receipt: Path | None, copy: bool, config: Path) -> int:
    """Run COMMAND as one turn. It gets an isolated view of the settings' folder."""
    from gatekeeper.flows.guard.turn import run_turn

    return _conclude(lambda: run_turn(config, agent, copy=copy, tell=_tell), receipt, config)


@command.command()
@click.argument("generation", type=click.IntRange(min=0))
@receipt_option
@config_option
def rollback(generation: int, receipt: Path | None, config: Path) -> int:
    """Undo every turn after GENERATION. 0 is before the first."""
    from gatekeeper.flows.guard.rollback import roll_back

    return _conclude(lambda: roll_back(config, generation), receipt, config)


@command.command()
@click.argument("snapshot")
@config_option
def restore(snapshot: str, config: Path) -> int:
    """Bring back files that the command hook saved."""
    from gatekeeper.flows.guard.rollback import restore_snapshot

    return _conclude(lambda: restore_snapshot(config, snapshot), None, config)


@command.command()
@json_option
@config_option
def log(as_json: bool, config: Path) -> int:
    """Show every turn and every decision."""
    from gatekeeper.flows.guard.history import read_log

    return conclude_with(read_log(config), as_json=as_json)


@command.command()
@click.argument("turn", type=int)
@config_option
def diff(turn: int, config: Path) -> None:
    """Show what TURN changed, or tried to."""
    from gatekeeper.flows.guard.history import turn_lines

    show(turn_lines(config, turn))


@command.command()
@click.option(
    "--older-than",
    "seconds",
    default="30d",
    show_default=True,
    metavar="TIME",
    callback=_in_form(forms.period),
    help="Keep what was saved more recently.",
)
@config_option
def prune(seconds: float, config: Path) -> None:
    """Free the space that old saved files take.

    The log and the receipts stay. A rollback that needs a deleted file is refused.
    """
    from gatekeeper.flows.guard.prune import prune_saved_files

    show(prune_saved_files(config, seconds))


@command.command()
@json_option
@config_option
def pending(as_json: bool, config: Path) -> None:
    """List the file operations that wait for an answer."""
    from gatekeeper.flows.guard import requests

    waiting = requests.pending(config)
    if as_json:
        show_json(waiting)
    elif waiting:
        show(Line(f"{request.id}  {request}") for request in waiting)
    else:
        say("Nothing is waiting.", err=True)


@command.command()
@click.argument("request", metavar="ID")
@path_option
@for_option
@config_option
def allow(**answer: Any) -> None:
    """Let a waiting operation go on. With --path or --for, later ones too."""
    _answer(**answer, allowed=True)


@command.command()
@click.argument("request", metavar="ID")
@path_option
@for_option
@config_option
def deny(**answer: Any) -> None:
    """Make a waiting operation fail. With --path or --for, later ones too."""
    _answer(**answer, allowed=False)


@command.command()
@click.argument("access", type=click.Choice(get_args(Access)))
@click.argument("pattern", callback=_in_form(forms.path_pattern))
@config_option
def ask(access: Access, pattern: str, config: Path) -> None:
    """Add a file rule to the running turn."""
    from gatekeeper.flows.guard.requests import add_rule

    add_rule(config, access, pattern)
    say(f"Until the turn ends, {access} access to {pattern} waits for an answer.")


@command.command()
@click.option("--install", type=click.Choice(list(INSTALLATIONS)), help="Tell this agent to use the hook, and exit.")
@click.option("--config", type=PATH, help="The settings file.  [default: the nearest gatekeeper.yml]")
@click.pass_context
def hook(context: click.Context, install: AgentName | None, config: Path | None) -> None:
    """Judge an agent's shell command before it runs.

    It reads the JSON of Claude Code, Codex, Gemini CLI or Cursor on standard input, and answers in that form.
    """
    config = config or context.find_root().params.get("config")
    if install:
        from gatekeeper.flows.guard.install import install_hook

        show(install_hook(config, install))
        return
    # Of all failures, only exit code 2 makes an agent hold the command back.
    try:
        from gatekeeper.flows.guard.hook import answer_hook

        show_json(answer_hook(HookQuestion.parse(sys.stdin.buffer.read()), config))
    except (Exception, KeyboardInterrupt) as problem:
        raise UsageError(f"Gatekeeper denied the command: it cannot read the hook's input ({problem}).") from problem


@command.command()
def demo() -> None:
    """See a turn commit, a turn be quarantined, and a rollback. Runs offline."""
    from gatekeeper.cli.demo import narrate, run_shown
    from gatekeeper.flows.guard.demo import run_guard_demo

    run_guard_demo(narrate, run_shown)
    say("\nThen try your own agent: gatekeeper guard run -- COMMAND")


def _conclude(turn: Callable[[], "TurnResult"], receipt: Path | None, config: Path) -> int:
    from gatekeeper.flows.guard.results import with_receipt_in

    result = with_receipt_in(receipt, config, turn)
    for line in result.lines():
        _tell(line)
    return result.exit_code


def _answer(request: str, pattern: str | None, seconds: float | None, config: Path, *, allowed: bool) -> None:
    from gatekeeper.flows.guard.requests import answer

    decision = answer(config, request, allowed=allowed, pattern=pattern, seconds=seconds)
    say(f"{'Allowed' if allowed else 'Denied'}: {decision.request}")
    if grant := decision.grant:
        say(f"So is {grant.access} access to {grant.pattern} in this turn, until {moment(grant.until)}.")


def _tell(line: Line) -> None:
    """Standard output is the agent's."""
    say(line.text, line.tone, err=True)
