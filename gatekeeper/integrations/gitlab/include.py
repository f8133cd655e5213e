"""Adding the component to a project's pipeline file, and leaving every line that is there as it is."""

import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import NamedTuple, Self

import yaml

from gatekeeper.core.files import write_atomically
from gatekeeper.integrations.forge.needs import Need
from gatekeeper.integrations.forge.yaml_text import appended, text_of, top_level, with_line_ends_of
from gatekeeper.project.settings.paths import DEFAULT_CONFIG

NAME = "The include"
DEFAULT_STAGE = "test"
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

    def item(self, config: str, stage: str = DEFAULT_STAGE) -> str:
        inputs = f"    tool-image: $CI_REGISTRY/{self.project.lower()}:{self.version}\n"
        if config != str(DEFAULT_CONFIG):
            inputs += f"    {yaml.safe_dump({'config': config})}"
        if stage != DEFAULT_STAGE:
            inputs += f"    {yaml.safe_dump({'stage': stage})}"
        return f"- component: $CI_SERVER_FQDN/{self.project}/gatekeeper@{self.version}\n  inputs:\n{inputs}"


def include_need(pipeline: Path, config: str, component: Component | None) -> Need:
    texts = pipeline_texts(pipeline)
    if any(map(_INCLUDED.search, texts)):
        return Need(NAME)
    fault = f"{pipeline.name} does not include the gatekeeper component"
    if not component:
        return Need(NAME, fault, "run `gatekeeper gitlab setup --component GROUP/PROJECT@VERSION`")
    item = component.item(config, _stage(texts))
    if not (content := _with_include(texts[0], item)):
        return Need(NAME, fault, f"add this to its `include`:\n{indent(item, ' ' * 9)}")
    cure = f"include {component.project}/gatekeeper@{component.version}"
    return Need(NAME, fault, cure, lambda: write_atomically(pipeline, content.encode()))


def pipeline_texts(pipeline: Path) -> list[str]:
    """The pipeline file, then the local files that it names."""
    text = text_of(pipeline)
    return [text, *(text_of(pipeline.parent / path.lstrip("/")) for path in re.findall(r"[\w./-]+\.ya?ml", text))]


def _stage(texts: Sequence[str]) -> str:
    """A job in a stage that `stages` does not list makes the whole pipeline invalid."""
    declared = next((keys["stages"] for keys in map(top_level, texts) if keys and "stages" in keys), None)
    # GitLab runs no pipeline that has jobs only in these two.
    stages = [name for name in _names(declared) if name not in (".pre", ".post")]
    return stages[0] if stages and DEFAULT_STAGE not in stages else DEFAULT_STAGE


def _names(node: yaml.Node | None) -> list[str]:
    if isinstance(node, yaml.SequenceNode):
        return [name for item in node.value for name in _names(item)]
    return [node.value] if isinstance(node, yaml.ScalarNode) else []


def _with_include(text: str, item: str) -> str | None:
    if (keys := top_level(text)) is None:
        return None
    if not (listed := keys.get("include")):
        content = appended(text, f"include:\n{indent(item, '  ')}")
    elif isinstance(listed, yaml.SequenceNode) and not listed.flow_style:
        lines = text.split("\n")
        lines.insert(listed.start_mark.line, indent(item, " " * listed.start_mark.column).rstrip())
        content = with_line_ends_of(text, "\n".join(lines))
    else:
        return None
    # A project's own jobs would stop running in merge requests under this block, unless their rules allow for it.
    content = content if keys else appended(content, WORKFLOW)
    return content if top_level(content) else None
