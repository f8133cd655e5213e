"""Gather everything that a verdict depends on into one snapshot."""

from collections.abc import Iterator
from pathlib import Path

from gatekeeper.files import MEGABYTE
from gatekeeper.inputs import sources
from gatekeeper.inputs.accepted import read_accepted
from gatekeeper.inputs.baseline import read_baseline
from gatekeeper.inputs.model import INPUTS_VERSION, Inputs, Source
from gatekeeper.settings.load import load_located, require_set
from gatekeeper.settings.model import Settings
from gatekeeper.settings.nodes import Node, read_text
from gatekeeper.settings.paths import existing_file

MAX_NAMED_FILE_BYTES = 5 * MEGABYTE


def load_inputs(config: Path, *, read_sources: bool = True) -> Inputs:
    settings, document = load_located(config)
    baseline = read_baseline(config)
    return Inputs(
        version=INPUTS_VERSION,
        settings=settings,
        files=dict(_named_files(document, config.parent)),
        baseline={question.id: baseline[question.id] for question in settings.questions if question.id in baseline},
        accepted=read_accepted(config),
        sources=_sources(settings, document, config.parent) if read_sources and settings.sources else (),
    )


def _sources(settings: Settings, document: Node, folder: Path) -> tuple[Source, ...]:
    listed = document.entries["sources"]
    require_set(listed)
    places = {location.path: node.place for location, node in zip(settings.sources, listed.items, strict=True)}
    return sources.read_sources(settings.sources, folder, settings.ledger, places)


def _named_files(document: Node, folder: Path) -> Iterator[tuple[str, str]]:
    agent = document.entries["agent"].entries
    named = [agent[key] for key in ("system_prompt", "schema") if key in agent and not agent[key].is_null]
    if packs := document.entries.get("packs"):
        named += [pack for pack in packs.items if str(pack.value).endswith((".yml", ".yaml"))]
    for node in named:
        yield str(node.value), read_text(existing_file(str(node.value), folder, node.place), MAX_NAMED_FILE_BYTES)
