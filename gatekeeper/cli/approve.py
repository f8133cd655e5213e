import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path

import click

from gatekeeper.cli.console import say, show
from gatekeeper.cli.options import PATH, config_option, flag_option, only_option, url_option
from gatekeeper.cli.progress import progress_bar
from gatekeeper.core.errors import RefusedError, UsageError
from gatekeeper.core.text import Line, counted, listed, one_line
from gatekeeper.facts.plain import plain_text
from gatekeeper.flows.approve import ApproveOptions, Proposal, ToolsSeen, approve, tools_seen
from gatekeeper.flows.approve_entry import held_calls
from gatekeeper.flows.check import Target
from gatekeeper.project.baseline import baseline_path
from gatekeeper.project.inputs import Approved
from gatekeeper.project.settings.model import Question
from gatekeeper.project.settings.yaml_writer import inline_item


@click.command(
    epilog="""\b
Examples:
  gatekeeper approve
  gatekeeper approve --only fees --yes
  gatekeeper approve --only fees --from gatekeeper-out
  gatekeeper approve --only fees --from gatekeeper-out --add"""
)
@config_option
@url_option
@click.option("--image", metavar="REF", help="Start this image and ask it.")
@flag_option
@only_option
@click.option("--from", "saved", type=PATH, metavar="DIR", help="Approve the answers of this run, and ask nothing.")
@click.option("--add", is_flag=True, help="Keep the approved wordings, and add these beside them.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask before writing the baseline.")
def command(
    config: Path,
    url: str | None,
    image: str | None,
    flags: dict[str, str],
    only: tuple[str, ...],
    saved: Path | None,
    add: bool,
    yes: bool,
) -> None:
    """Record what the agent says now as the baseline that later answers are held to.

    An answer that breaks its `must_say` or `must_not_say` cannot be approved.
    """
    with ExitStack() as asking:
        progress = asking.enter_context(progress_bar())

        def confirm(proposals: Sequence[Proposal]) -> None:
            asking.close()
            show(line for proposal in proposals if proposal.state != "unchanged" for line in _lines(proposal))
            show(_tool_lines(tools_seen(proposals)))
            show(_loss_lines(proposals))
            if not yes and (written := sum(proposal.is_written for proposal in proposals)):
                _confirm(written, sum(len(proposal.lost) for proposal in proposals))

        options = ApproveOptions(Target(url, image, flags), only, saved, add)
        proposals = approve(config, options, progress=progress, confirm=confirm)
    _sum_up(proposals, baseline_path(config))


def _lines(proposal: Proposal) -> Iterator[Line]:
    question, entry = proposal.question, proposal.entry
    yield Line(f"{one_line(f'{question.id}: {question.turns[0]}')}  ({proposal.state})", "heading")
    for message in dict.fromkeys(finding.message for finding in proposal.findings):
        refused = proposal.state == "refused"
        yield Line(f"  {'breaks' if refused else 'change':9}{one_line(message)}", "bad" if refused else "unsure")
    for number, (turn, approved) in enumerate(zip(question.each_turn, (*entry.earlier, entry), strict=True), 1):
        if number > 1:
            yield Line(f"  {f'turn {number}':9}{one_line(turn.ask)}")
        answers = (each.answer for each in proposal.findings if each.answer and each.turn in (None, number))
        said = " / ".join(plain_text(next(answers, approved.wordings[0])).splitlines())
        yield Line(f"  says     {one_line(said, 300) or '(nothing)'}", "faint")
        if proposal.is_written:
            held_to = [*_facts(turn, approved), *held_calls(entry.runs, number)]
            for index, fact in enumerate(held_to or ["nothing: its wordings share no fact"]):
                yield Line(f"  {'' if index else 'held to':9}{one_line(fact, 400)}")
    yield from (Line(f"  warning  {one_line(warning, 300)}", "unsure") for warning in proposal.warnings)
    yield Line()


def _facts(question: Question, approved: Approved) -> list[str]:
    values = ", ".join(fact for fact in approved.facts if not fact.startswith('"'))
    claims = [fact for fact in approved.facts if fact.startswith('"')]
    return [*(["turning it down"] if question.refuse else []), *([values] if values else []), *claims]


def _tool_lines(tools: ToolsSeen) -> Iterator[Line]:
    if not tools.names:
        return
    yield Line(f"Tools seen: {one_line(listed(tools.names, 30), 1000)}.")
    if tools.left_out:
        yield Line(
            f"Re-checks and canaries at a live URL will leave out {one_line(listed(tools.left_out))}, "
            "for calling a tool that `read_only_tools` does not list.",
            "unsure",
        )
    if tools.likely_read_only:
        yield Line("If these change nothing, as their names suggest, add them to the settings:")
        yield Line(f"  read_only_tools: [{', '.join(map(inline_item, tools.likely_read_only))}]")
    yield Line()


def _loss_lines(proposals: Sequence[Proposal]) -> Iterator[Line]:
    """Together and last, where they cannot scroll out of sight."""
    if not (loosened := [each for each in proposals if each.lost]):
        return
    yield Line("Adding these answers loosens the baseline:", "bad")
    for each in loosened:
        for fact in each.lost:
            yield Line(
                f"  {one_line(each.question.id)}: the agent will no longer be held to {one_line(fact, 400)}", "bad"
            )
    yield Line("If only the new answers are right, approve without --add. If they are wrong, keep the old baseline.")
    yield Line()


def _confirm(answers: int, lost: int) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("Nothing was approved, as there is no terminal to ask on.", "Run it again with --yes.")
    cost = f", and stop holding the agent to {counted(lost, 'fact')}" if lost else ""
    if not click.confirm(f"Approve {counted(answers, 'answer')}{cost}?"):
        raise RefusedError("Nothing was approved.")


def _sum_up(proposals: Sequence[Proposal], baseline: Path) -> None:
    written = sum(proposal.is_written for proposal in proposals)
    refused = [proposal.question.id for proposal in proposals if proposal.state == "refused"]
    unchanged = len(proposals) - written - len(refused)
    if written:
        rest = f", and left {unchanged:,} unchanged" if unchanged else ""
        say(f"Approved {counted(written, 'answer')}{rest}. Commit {baseline}, then run: gatekeeper check", "good")
    elif not refused:
        say("Nothing to approve: the answers state the facts in the baseline.", "good")
    if refused:
        raise RefusedError(
            f"Not approved: {listed(refused)}. An approval cannot waive `must_say` or `must_not_say`.",
            "Fix the agent, or change the question in the settings.",
        )
