"""Everything that a GitLab project needs for the component, and how it stands now."""

import re
from pathlib import Path

from msgspec import Struct

from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.forge.ledger_branch import ledger_needs
from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.rest import ForgeError
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.integrations.gitlab.forge import GitLabForge
from gatekeeper.integrations.gitlab.include import Component, include_need, pipeline_texts
from gatekeeper.integrations.gitlab.protection import default_branch_need, ledger_protection
from gatekeeper.integrations.gitlab.registry import CleanupPolicy, cleanup_need
from gatekeeper.integrations.gitlab.server import Server
from gatekeeper.integrations.gitlab.variables import Variable, agent_needs, key_needs, token_needs, token_weakness
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.variables import variables_in

OLDEST_VERSION = (18, 1)
SCHEDULE = "Gatekeeper re-check"
_SERVICE_SECRET = re.compile(r"^[^#\n]*service-secret\W+(\w+)", re.MULTILINE)


class _Project(Struct):
    default_branch: str | None = None
    ci_config_path: str | None = None
    only_allow_merge_if_pipeline_succeeds: bool | None = None
    allow_merge_on_skipped_pipeline: bool | None = None
    container_expiration_policy: CleanupPolicy | None = None


class _Version(Struct):
    version: str


class _Schedule(Struct):
    id: int
    description: str
    ref: str
    active: bool


def survey(server: Server, config: Path, component: Component | None) -> list[Need]:
    settings, api, checkout = load_settings(config), GitLabApi(server), Checkout(config.parent)
    project = api.get("", _Project)
    main = project.default_branch or "main"
    weakness = token_weakness(api)
    token = Need("Your token", weakness, "use a Maintainer's token with the api scope and over 30 days left")
    try:
        variables = api.every("variables", Variable)
    except ForgeError as problem:
        if problem.status != 403 or not weakness:
            raise
        # Too weak to see the rest, let alone to make it.
        return [token]
    forge, pipeline = GitLabForge(server), checkout.root / (project.ci_config_path or ".gitlab-ci.yml")
    agent_variables = variables_in(settings.agent) + _SERVICE_SECRET.findall("\n".join(pipeline_texts(pipeline)))
    return [
        token,
        _version(api),
        *key_needs(api, variables, config.parent),
        *token_needs(api, variables, server),
        *agent_needs(variables, agent_variables),
        default_branch_need(api, main),
        _merge_check(api, project),
        *ledger_needs(forge, config, main, lambda branch: ledger_protection(api, branch)),
        cleanup_need(api, project.container_expiration_policy),
        _schedule(api, main, can_add=forge.has_branch(main)),
        include_need(pipeline, checkout.relative(config), component),
    ]


def _version(api: GitLabApi) -> Need:
    version = api.get("/version", _Version).version
    is_old = tuple(map(int, re.findall(r"\d+", version)[:2])) < OLDEST_VERSION
    oldest = ".".join(map(str, OLDEST_VERSION))
    return need(f"GitLab {version}", {f"the components need {oldest} or later": is_old}, "upgrade GitLab")


def _merge_check(api: GitLabApi, project: _Project) -> Need:
    faults = {
        "it is off, so a failed gate blocks nothing": not project.only_allow_merge_if_pipeline_succeeds,
        "a skipped pipeline counts, so `[skip ci]` gets past the gate": project.allow_merge_on_skipped_pipeline,
    }
    wanted = {"only_allow_merge_if_pipeline_succeeds": True, "allow_merge_on_skipped_pipeline": False}
    cure = "require a pipeline that ran and succeeded, under Settings > Merge requests"
    return need('The merge check "Pipelines must succeed"', faults, cure, lambda: api.change("PUT", "", **wanted))


def _schedule(api: GitLabApi, branch: str, *, can_add: bool) -> Need:
    name = "The daily schedule"
    ours = [
        each
        for each in api.every("pipeline_schedules", _Schedule)
        if each.ref.removeprefix("refs/heads/") == branch and "gatekeeper" in each.description.lower()
    ]
    if any(each.active for each in ours):
        return Need(name)
    if ours:
        fault = "it is inactive, as happens when its owner leaves, so certificates will lapse"
        cure = "switch it on (if its owner has left, take ownership under Build > Pipeline schedules)"
        return Need(name, fault, cure, lambda: api.change("PUT", f"pipeline_schedules/{ours[0].id}", active=True))
    fault = f"no schedule on {branch} has Gatekeeper in its description, so certificates will lapse"
    if not can_add:
        return Need(name, fault, f"push {branch} first, then run setup again")
    fields = {"description": SCHEDULE, "ref": branch, "cron": "0 6 * * *", "cron_timezone": "UTC"}
    return Need(name, fault, "add one for 06:00 UTC", lambda: api.post("pipeline_schedules", object, **fields))
