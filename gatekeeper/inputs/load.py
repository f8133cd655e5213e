"""Gather everything that a verdict depends on into one snapshot."""

from collections.abc import Iterator
from pathlib import Path

from gatekeeper.files import MEGABYTE
from gatekeeper.inputs import sources
from gatekeeper.inputs.accepted import read_accepted
from gatekeeper.inputs.baseline import read_baseline
from gatekeeper.inputs.model import INPUTS_VERSION, Inputs
from gatekeeper.settings.load import load_located
from gatekeeper.settings.nodes import Node, read_text
from gatekeeper.settings.paths import existing_file

MAX_NAMED_FILE_BYTES = 5 * MEGABYTE


def load_inputs(config: Path, *, read_sources: bool = True) -> Inputs:
    settings, document = load_located(config)
    baseline = read_baseline(config)
    places = [node.place for node in document.entries.get("sources", document).items]
    return Inputs(
        version=INPUTS_VERSION,
        settings=settings,
        files={
            str(node.value): read_text(existing_file(str(node.value), config.parent, node.place), MAX_NAMED_FILE_BYTES)
            for node in _named_files(document)
        },
        baseline={question.id: baseline[question.id] for question in settings.questions if question.id in baseline},
        accepted=read_accepted(config),
        sources=sources.read_sources(zip(settings.sources, places, strict=False), config.parent)
        if read_sources
        else (),
    )


def _named_files(document: Node) -> Iterator[Node]:
    agent = document.entries["agent"].entries
    yield from (agent[key] for key in ("system_prompt", "schema") if key in agent and not agent[key].is_null)
    if packs := document.entries.get("packs"):
        yield from (pack for pack in packs.items if str(pack.value).endswith((".yml", ".yaml")))
