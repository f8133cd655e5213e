from pathlib import Path

import click

from gatekeeper.cli.console import say
from gatekeeper.cli.options import PATH, config_option
from gatekeeper.core.text import counted, one_line
from gatekeeper.flows.logs.grouping import QuestionGroup
from gatekeeper.flows.logs.importing import ImportedQuestions, import_logs

_MOST_SHOWN = 10


@click.command(
    name="import",
    epilog="""\b
Examples:
  gatekeeper import chats.jsonl --out asked.yml
  gatekeeper import traces/ tickets.xlsx --out asked.yml --top 100""",
)
@click.argument("logs", metavar="LOG...", nargs=-1, required=True, type=PATH)
@click.option("--out", required=True, type=PATH, metavar="FILE", help="The YAML file of questions to write.")
@click.option(
    "--top",
    type=click.IntRange(1, 1000),
    default=50,
    show_default=True,
    metavar="N",
    help="The most questions to write.",
)
@config_option
def command(logs: tuple[Path, ...], out: Path, top: int, config: Path) -> None:
    """Turn logs into the questions that users ask most.

    A LOG holds chat messages as JSON Lines, OpenTelemetry traces as OTLP JSON, a Langfuse export, or a column of
    questions as CSV or XLSX. Personal details are masked, and nothing is sent anywhere.
    """
    imported = import_logs(logs, out, top, config)
    groups = imported.groups
    say(f"Wrote {out} with {counted(len(groups), 'question')}.", "good")
    say(f"Their groups cover {imported.share(groups):.0%} of the {counted(imported.total, 'question')} in the logs.")
    missed = [group for group in groups if not group.is_in_suite]
    if not imported.has_suite:
        _show(imported, groups, "\nAsked most:")
    elif missed:
        share = imported.share(missed)
        _show(
            imported, missed, f"\nThe present suite misses {counted(len(missed), 'group')}, {share:.0%} of the traffic:"
        )
    else:
        say("The present suite has a question for each group.")
    for note in imported.notes:
        say(note, "unsure")
    say(f"\nRead {out} for personal details, then list it under `questions:` in {config}.")


def _show(imported: ImportedQuestions, groups: list[QuestionGroup], heading: str) -> None:
    say(heading, "heading")
    for group in groups[:_MOST_SHOWN]:
        say(f"  {imported.share([group]):5.1%}  {one_line(' → '.join(group.typical), 100)}")
    if len(groups) > _MOST_SHOWN:
        say(f"  and {len(groups) - _MOST_SHOWN:,} more, which are in the file.", "faint")
