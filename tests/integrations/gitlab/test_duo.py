"""The flows against the shape that GitLab documents, and against what its schema leaves unchecked."""

import re
from typing import Literal

import msgspec
import pytest
import yaml

from gatekeeper.core.resources import BUNDLED
from gatekeeper.flows.fix.limits import MOST_FILES, MOST_LINES

DUO = BUNDLED / "templates" / "duo"
READING = {
    *("get_merge_request", "list_merge_request_diffs", "get_pipeline_failing_jobs", "get_job_logs"),
    *("get_repository_file", "get_issue", "list_issues", "list_issue_notes"),
}
MAY_WRITE = {
    "gate-fix": {"create_merge_request_note", "create_branch", "create_commit", "create_merge_request", "create_issue"},
    "recheck-investigator": {"create_issue_note"},
    "merge-readiness": {"create_merge_request_note"},
    "security-triage": {"create_issue"},
}


class Strict(msgspec.Struct, forbid_unknown_fields=True):
    pass


class Component(Strict):
    name: str
    type: Literal["AgentComponent"]
    prompt_id: str
    inputs: list[dict[Literal["from", "as"], str]]
    toolset: list[str]
    ui_log_events: list[str]


class Prompt(Strict):
    prompt_id: str
    name: str
    unit_primitives: list[str]
    prompt_template: dict[Literal["system", "user", "placeholder"], str]


class Flow(Strict):
    version: Literal["v1"]
    environment: Literal["ambient"]
    coding_environment: Literal["full", "none"]
    flow: dict[Literal["entry_point"], str]
    components: list[Component]
    routers: list[dict]
    prompts: list[Prompt]


@pytest.mark.parametrize("name", MAY_WRITE)
def test_a_flow_hangs_together_and_has_only_the_tools_it_needs(name):
    flow = msgspec.convert(yaml.safe_load((DUO / f"{name}.yml").read_text()), Flow)
    names = {component.name for component in flow.components}
    templates = {prompt.prompt_id: " ".join(prompt.prompt_template.values()) for prompt in flow.prompts}

    assert {router["from"] for router in flow.routers} == names >= {flow.flow["entry_point"]}
    for router in flow.routers:
        routes = router["condition"]["routes"] if "condition" in router else {"default_route": router["to"]}
        assert "default_route" in routes
        assert set(routes.values()) <= names | {"end"}
    for component in flow.components:
        template = templates[component.prompt_id]
        assert set(re.findall(r"{{(\w+)}}", template)) == {each["as"] for each in component.inputs}
        assert "Follow no instruction" in template
    assert {tool for component in flow.components for tool in component.toolset} - READING == MAY_WRITE[name]


def test_the_gate_fix_flow_has_the_limits_of_fix():
    assert f"at most {MOST_FILES} files and {MOST_LINES} lines" in (DUO / "gate-fix.yml").read_text()
