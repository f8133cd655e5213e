"""Adding the component to a project's pipeline file, and leaving every line that is there as it is."""

import re
from pathlib import Path
from textwrap import indent
from typing import NamedTuple, Self

import yaml

from gatekeeper.core.files import MEGABYTE, read_limited, write_atomically
from gatekeeper.integrations.gitlab.needs import Need
from gatekeeper.project.settings.paths import DEFAULT_CONFIG

NAME = "The include"
_INCLUDED = re.compile(r"^[^#\n]*(/gatekeeper@|templates/gatekeeper\.yml)", re.MULTILINE)

# Without it, a push to a merge request's branch can start two pipelines.
WORKFLOW = """\
workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "push" && $CI_COMMIT_BRANCH && $CI_OPEN_MERGE_REQUESTS
      when: never
    - if: $CI_MERGE_REQUEST_IID || $CI_COMMIT_BRANCH || $CI_COMMIT_TAG
"""


class Component(NamedTuple):
    project: str
    version: str

    @classmethod
    def parse(cls, text: str) -> Self | None:
        match = re.fullmatch(r"([\w.-]+(?:/[\w.-]+)+)@(\w[\w.-]*)", text, re.ASCII)
        return cls(*match.groups()) if match else None

    def item(self, config: str) -> str:
        inputs = f"    tool-image: $CI_REGISTRY/{self.project.lower()}:{self.version}\n"
        if config != str(DEFAULT_CONFIG):
            inputs += f"    {yaml.safe_dump({'config': config})}"
        return f"- component: $CI_SERVER_FQDN/{self.project}/gatekeeper@{self.version}\n  inputs:\n{inputs}"


def include_need(pipeline: Path, config: str, component: Component | None) -> Need:
    text = _text_of(pipeline)
    local_files = (pipeline.parent / path.lstrip("/") for path in re.findall(r"[\w./-]+\.ya?ml", text))
    if any(map(_INCLUDED.search, (text, *map(_text_of, local_files)))):
        return Need(NAME)
    fault = f"{pipeline.name} does not include the gatekeeper component"
    if not component:
        return Need(NAME, fault, "run `gatekeeper gitlab setup --component GROUP/PROJECT@VERSION`")
    item = component.item(config)
    if not (content := _with_include(text, item)):
        return Need(NAME, fault, f"add this to its `include`:\n{indent(item, ' ' * 9)}")
    cure = f"include {component.project}/gatekeeper@{component.version}"
    return Need(NAME, fault, cure, lambda: write_atomically(pipeline, content.encode()))


def top_level(text: str) -> dict[str, yaml.Node] | None:
    """None unless it is one mapping, written a key to a line, so that more can follow it."""
    try:
        root = yaml.compose(text)
    except yaml.YAMLError:
        return None
    if root is None:
        return {}
    is_block = isinstance(root, yaml.MappingNode) and not root.flow_style
    return {str(key.value): value for key, value in root.value} if is_block else None


def appended(text: str, block: str) -> str:
    return _in_style_of(text, f"{text.rstrip()}\n\n{block}" if text.strip() else block)


def _text_of(path: Path) -> str:
    return read_limited(path, MEGABYTE).decode(errors="surrogateescape") if path.is_file() else ""


def _with_include(text: str, item: str) -> str | None:
    if (keys := top_level(text)) is None:
        return None
    if not (listed := keys.get("include")):
        content = appended(text, f"include:\n{indent(item, '  ')}")
    elif isinstance(listed, yaml.SequenceNode) and not listed.flow_style:
        lines = text.split("\n")
        lines.insert(listed.start_mark.line, indent(item, " " * listed.start_mark.column).rstrip())
        content = _in_style_of(text, "\n".join(lines))
    else:
        return None
    # A project's own jobs would stop running in merge requests under this block, unless their rules allow for it.
    content = content if keys else appended(content, WORKFLOW)
    return content if top_level(content) else None


def _in_style_of(old: str, new: str) -> str:
    return re.sub("\r?\n", "\r\n", new) if "\r\n" in old else new
