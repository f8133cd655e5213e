"""The baseline file: for each question, the facts and wordings that a person approved."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

import msgspec
from msgspec.structs import replace

from gatekeeper.project.inputs import Approved, ApprovedRun
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Question
from gatekeeper.project.settings.nodes import Node
from gatekeeper.project.settings.paths import companion
from gatekeeper.project.settings.yaml_writer import inline, inline_item, quoted, yaml_lines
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
            baseline[name] = convert(_as_stored(block), Approved, name)
    return baseline


def _as_stored(block: Node) -> Node:
    """What the file calls `asked` is the turns so far. An earlier turn's block names only its own."""
    fields = {"turns" if key == "asked" else key: entry for key, entry in block.entries.items()}
    if (earlier := fields.get("earlier")) and not earlier.is_null:
        said = fields["turns"].items
        blocks = [
            each.holding(_as_stored(each).entries | {"turns": each.holding(said[:place])})
            for place, each in enumerate(earlier.items, 1)
        ]
        fields["earlier"] = earlier.holding(blocks)
    return block.holding(fields)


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
    yield from yaml_lines(_answer_fields(approved), "    ")
    if approved.earlier:
        earlier = [{"asked": each.turns[-1], **_answer_fields(each)} for each in approved.earlier]
        yield from yaml_lines({"earlier": earlier}, "    ")
    if approved.runs:
        yield "    runs:"
        for run in approved.runs:
            yield from _run_lines(run)


def _answer_fields(approved: Approved) -> dict[str, object]:
    fields = msgspec.to_builtins(replace(approved, earlier=(), runs=()), order="deterministic")
    del fields["turns"]
    return {key: fields[key] for key in sorted(fields, key=lambda key: (key != "facts", key != "wordings"))}


def _run_lines(run: ApprovedRun) -> Iterator[str]:
    """A call to a line, so that a diff shows which one changed."""
    if not run.calls:
        yield f"      - {{count: {run.count}, calls: []}}"
        return
    yield f"      - count: {run.count}"
    if run.at:
        yield f"        at: {inline(msgspec.to_builtins(run.at))}"
    yield "        calls:"
    for step in run.calls:
        yield f"          - {{turn: {step.turn}, tool: {inline_item(step.tool)}, arguments: {quoted(step.arguments)}}}"
