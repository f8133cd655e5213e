"""Everything that a GitHub repository needs for the workflows, and how it stands now."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct, field

from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.forge.ledger_branch import ledger_needs
from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.yaml_text import text_of
from gatekeeper.integrations.github.api import GitHubApi
from gatekeeper.integrations.github.environment import key_needs
from gatekeeper.integrations.github.forge import GitHubForge
from gatekeeper.integrations.github.rules import default_branch_need, ledger_protection
from gatekeeper.integrations.github.server import Remote
from gatekeeper.integrations.github.workflows import FOLDER, PAGES_VARIABLE, SUBMODULE, file_name, gate_check
from gatekeeper.project.settings.load import load_settings


class _Permissions(Struct):
    admin: bool = False


class _Repository(Struct):
    default_branch: str
    has_issues: bool
    permissions: _Permissions = field(default_factory=_Permissions)


class _Workflow(Struct):
    id: int
    state: str


class _Site(Struct):
    build_type: str | None = None


def survey(remote: Remote, config: Path, prefix: str, *, pages: bool = False, before_merge: bool = False) -> list[Need]:
    """With `before_merge`, it is no fault that the workflows have not reached the default branch yet."""
    load_settings(config)
    api, root = GitHubApi(remote), Checkout(config.parent).root
    repository = api.get("", _Repository)
    main = repository.default_branch
    token = need("Your token", {"it is not an administrator's": not repository.permissions.admin}, "use one that is")
    if token.fault:
        return [token]
    issues_off = {"they are switched off, so a revocation opens none": not repository.has_issues}
    return [
        token,
        *key_needs(api, main, config.parent),
        default_branch_need(api, main, gate_check(prefix)),
        *ledger_needs(GitHubForge(remote), config, main, lambda branch: ledger_protection(api, branch)),
        need("Issues", issues_off, "switch them on", lambda: api.change("PATCH", "", has_issues=True)),
        *_workflows(root, prefix),
        *_schedule(api, prefix, main, before_merge=before_merge),
        *(_pages(api) if pages else ()),
    ]


def _workflows(root: Path, prefix: str) -> Iterator[Need]:
    texts = {name: text_of(root / FOLDER / file_name(prefix, name)) for name in ("check", "recheck")}
    missing = {f"there is no {FOLDER / file_name(prefix, name)}": not text for name, text in texts.items()}
    yield need("The workflows", missing, "run `gatekeeper github workflows`")
    if f"./{SUBMODULE}" in texts["check"]:
        absent = {"Gatekeeper is not there": not (root / SUBMODULE / "action.yml").exists()}
        yield need(f"The action, {SUBMODULE}", absent, f"run `git submodule add GATEKEEPER_URL {SUBMODULE}`")


def _schedule(api: GitHubApi, prefix: str, branch: str, *, before_merge: bool) -> Iterator[Need]:
    name = "The daily schedule"
    workflow = api.find(f"actions/workflows/{file_name(prefix, 'recheck')}", _Workflow)
    if not workflow or workflow.state == "deleted":
        if not before_merge:
            yield Need(name, f"its workflow is not on {branch}, so nothing is re-checked", "commit it, and merge it")
        return
    quiet = workflow.state == "disabled_inactivity"
    fault = "GitHub switched it off after 60 days without activity" if quiet else "it is switched off"
    yield need(
        name,
        {f"{fault}, so certificates will lapse": workflow.state != "active"},
        "switch it on",
        lambda: api.change("PUT", f"actions/workflows/{workflow.id}/enable"),
    )


def _pages(api: GitHubApi) -> Iterator[Need]:
    site, name = api.find("pages", _Site), "GitHub Pages"
    if api.find(f"actions/variables/{PAGES_VARIABLE}", object) and site and site.build_type == "workflow":
        yield Need(name)
    elif site:
        cure = f"to replace it, choose GitHub Actions as its source and set the variable {PAGES_VARIABLE} to true"
        yield Need(name, "the repository has a site already", cure)
    else:

        def publish() -> None:
            api.post("pages", object, build_type="workflow")
            if not api.find(f"actions/variables/{PAGES_VARIABLE}", object):
                api.post("actions/variables", object, name=PAGES_VARIABLE, value="true")

        yield Need(name, "it is off", "publish the status pages there, for anyone to read", publish)
