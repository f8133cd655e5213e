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
from gatekeeper.flows.approve import ApproveOptions, Proposal, approve
from gatekeeper.flows.check import Target
from gatekeeper.project.baseline import baseline_path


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
            if not yes and (written := sum(proposal.is_written for proposal in proposals)):
                _confirm(written)

        options = ApproveOptions(Target(url, image, flags), only, saved, add)
        proposals = approve(config, options, progress=progress, confirm=confirm)
    _sum_up(proposals, baseline_path(config))


def _lines(proposal: Proposal) -> Iterator[Line]:
    question, entry = proposal.question, proposal.entry
    yield Line(f"{one_line(f'{question.id}: {question.ask}')}  ({proposal.state})", "heading")
    for message in dict.fromkeys(finding.message for finding in proposal.findings):
        refused = proposal.state == "refused"
        yield Line(f"  {'breaks' if refused else 'change':9}{one_line(message)}", "bad" if refused else "unsure")
    example = next((finding.answer for finding in proposal.findings if finding.answer), entry.wordings[0])
    yield Line(f"  says     {one_line(example, 300)}", "faint")
    if proposal.is_written:
        values = ", ".join(fact for fact in entry.facts if not fact.startswith('"'))
        claims = [fact for fact in entry.facts if fact.startswith('"')]
        held_to = [*(["turning it down"] if question.refuse else []), *([values] if values else []), *claims]
        held_to += [f"calling {call.tool}" for call in entry.calls]
        for index, fact in enumerate(held_to or ["nothing: its wordings share no fact"]):
            yield Line(f"  {'' if index else 'held to':9}{one_line(fact, 400)}")
    yield from (Line(f"  warning  {one_line(warning, 300)}", "unsure") for warning in proposal.warnings)
    yield Line()


def _confirm(answers: int) -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise UsageError("Nothing was approved, as there is no terminal to ask on.", "Run it again with --yes.")
    if not click.confirm(f"Approve {counted(answers, 'answer')}?"):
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
