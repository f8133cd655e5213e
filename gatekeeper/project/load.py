"""Gather everything that a verdict depends on into one snapshot."""

from pathlib import Path

from msgspec import UNSET

from gatekeeper.core.files import MEGABYTE
from gatekeeper.project.accepted import read_accepted
from gatekeeper.project.baseline import read_baseline
from gatekeeper.project.inputs import INPUTS_VERSION, Inputs
from gatekeeper.project.masking import masked_inputs
from gatekeeper.project.settings.load import load_located, require_set
from gatekeeper.project.settings.model import Settings
from gatekeeper.project.settings.nodes import Node, read_text
from gatekeeper.project.settings.paths import existing_file
from gatekeeper.project.sources.load import Sources, read_sources

NAMED_FILE_LIMIT = 5 * MEGABYTE


def load_inputs(config: Path, *, read_sources: bool = True) -> Inputs:
    """With secrets masked, since the snapshot is stored."""
    settings, document = load_located(config)
    baseline = read_baseline(config)
    sources = _sources(settings, document, config.parent) if read_sources and settings.sources else Sources()
    inputs = Inputs(
        version=INPUTS_VERSION,
        settings=settings,
        files=named_files(settings, config, document),
        baseline={question.id: baseline[question.id] for question in settings.questions if question.id in baseline},
        accepted=read_accepted(config),
        sources=sources.read,
        left_out=sources.left_out or UNSET,
    )
    return masked_inputs(inputs)


def named_files(settings: Settings, config: Path, document: Node | None = None) -> dict[str, str]:
    """The unmasked text of the system prompt, the schema and the packs, by their path as written."""
    packs = [pack for pack in settings.packs if pack.endswith((".yml", ".yaml"))]
    places = {node.value: node.place for node in _nodes_that_name_files(document)} if document else {}
    return {
        path: read_text(existing_file(path, config.parent, places.get(path)), NAMED_FILE_LIMIT)
        for path in filter(None, (settings.agent.system_prompt, settings.agent.schema, *packs))
    }


def _nodes_that_name_files(document: Node) -> list[Node]:
    agent = document.entries["agent"].entries
    settings = filter(None, (agent.get("system_prompt"), agent.get("schema"), document.entries.get("packs")))
    return [node for setting in settings for node in setting.items if isinstance(node.value, str)]


def _sources(settings: Settings, document: Node, folder: Path) -> Sources:
    listed = document.entries["sources"]
    require_set(listed)
    places = {location.path: node.place for location, node in zip(settings.sources, listed.items, strict=True)}
    question_files = {question.file for question in document.entries["questions"].items}
    return read_sources(settings.sources, folder, settings.ledger, places, question_files)
