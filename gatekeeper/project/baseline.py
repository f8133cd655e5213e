"""The baseline file: for each question, the facts and wordings that a person approved."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec

from gatekeeper.project.inputs import Approved
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Question
from gatekeeper.project.settings.paths import companion
from gatekeeper.project.settings.yaml_writer import inline, yaml_lines
from gatekeeper.project.stored import read_stored, write_stored

BASELINE_VERSION = 1

_COMMENT = """The agent's approved answers, written by `gatekeeper approve`. Commit this file.
To review a change, read `facts`: what every later answer must still say.
`wordings` are the answers that they came from; the agent may word them in other ways."""


def baseline_path(config: Path) -> Path:
    return companion(config, "baseline")


def read_baseline(config: Path) -> dict[str, Approved]:
    """The approved entries by question id; none if there is no file yet."""
    blocks = read_stored(baseline_path(config), BASELINE_VERSION, "questions")
    if blocks is None:
        return {}
    if not isinstance(blocks.value, dict):
        raise blocks.error("`questions` must hold a block for each id.", "Restore the file from version control.")
    baseline = {}
    for name, block in blocks.value.items():
        if "asked" not in block.entries:
            raise block.error(f"`{name}` needs `asked`.", "Restore the file from version control.")
        if len(block.entries) > 1:
            fields = {"turns" if key == "asked" else key: entry for key, entry in block.entries.items()}
            baseline[name] = convert(block.holding(fields), Approved, name)
    return baseline


def write_baseline(config: Path, questions: Iterable[Question], entries: Mapping[str, Approved]) -> None:
    """One block for each question, in the settings' order. The entry of a removed question is dropped."""
    blocks = (_block(question, entries.get(question.id)) for question in questions)
    write_stored(baseline_path(config), BASELINE_VERSION, "questions", _COMMENT, blocks)


def _block(question: Question, approved: Approved | None) -> Iterator[str]:
    """An unapproved question keeps its place, so approving it later touches no line that a neighbour's does."""
    turns = approved.turns if approved else question.turns
    yield f"  {inline(question.id)}:"
    yield from yaml_lines({"asked": turns[0] if len(turns) == 1 else turns}, "    ")
    if approved is None:
        yield "    # Not approved yet."
        return
    fields = msgspec.to_builtins(approved, order="deterministic")
    del fields["turns"]
    for key in sorted(fields, key=lambda key: (key != "facts", key != "wordings")):
        yield from yaml_lines({key: fields[key]}, "    ")
