"""From gatekeeper.yml to Settings, and from a setting back to its line."""

import os
from collections.abc import Iterator
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.model import Settings
from gatekeeper.project.settings.nodes import Node, Place
from gatekeeper.project.settings.paths import existing_file
from gatekeeper.project.settings.questions import question_nodes
from gatekeeper.project.settings.variables import VARIABLE, expanded
from gatekeeper.project.settings.yaml_reader import read_yaml


def load_settings(config: Path) -> Settings:
    """Variables need not be set: certifying and verifying go without the agent's token."""
    return load_located(config)[0]


def load_located(config: Path) -> tuple[Settings, Node]:
    """The settings, and the nodes that say where each was written."""
    document = _read(config)
    for key, setting in document.entries.items():
        if key != "questions":
            setting.refuse_nul()
    if listed := document.entries.get("questions"):
        document.entries["questions"] = listed.holding(question_nodes(listed, config.parent))
    settings = convert(document, Settings)
    if settings.reader_model and settings.reader != "entailment":
        raise document.entries["reader_model"].error("`reader_model` is not used.", "Add `reader: entailment`.")
    return settings, document


def question_places(config: Path) -> dict[str, Place]:
    """By id, the file and line where each question is written."""
    settings, document = load_located(config)
    nodes = document.entries["questions"].items
    return {question.id: node.place for question, node in zip(settings.questions, nodes, strict=True)}


def require_variables(config: Path, *, url_given: bool = False) -> None:
    """Name the line of an unset variable or a missing TLS file, which only a job that asks the agent needs.

    A given URL replaces the ways to find the agent.
    """
    unused = ("url", "start", "container") if url_given else ()
    document = _read(config)
    agent = document.entries.get("agent", document).entries
    for key, setting in agent.items():
        if key not in unused:
            require_set(setting)
    for node in agent["tls"].children if "tls" in agent else ():
        if not node.is_null:
            existing_file(expanded(str(node.value)), config.parent, node.place)


def require_set(setting: Node) -> None:
    for node in _texts(setting):
        for name in VARIABLE.findall(str(node.value)):
            if name not in os.environ:
                advice = f"Set it first: export {name}=… {did_you_mean(name, os.environ)}"
                raise node.error(f"the variable ${{{name}}} is not set.", advice)


def _read(config: Path) -> Node:
    if not config.exists():
        other = config.with_suffix(".yaml" if config.suffix == ".yml" else ".yml")
        advice = f"Did you mean `--config {other}`?" if other.exists() else "Write one with: gatekeeper init URL"
        raise UsageError(f"There is no settings file {config}.", advice)
    return read_yaml(config)


def _texts(node: Node) -> Iterator[Node]:
    if isinstance(node.value, str):
        yield node
    for child in node.children:
        yield from _texts(child)
