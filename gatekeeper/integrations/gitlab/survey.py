"""Everything that a GitLab project needs for the component, and how it stands now."""

from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from gatekeeper.core.files import write_atomically
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.gitlab.api import Api, GitLabError, segment
from gatekeeper.integrations.gitlab.include import Component, appended, include_need, top_level
from gatekeeper.integrations.gitlab.ledger_branch import LOCATION, ON_ORIGIN, named_ledger
from gatekeeper.integrations.gitlab.needs import Need
from gatekeeper.integrations.gitlab.server import Server
from gatekeeper.integrations.gitlab.variables import MAINTAINER, Variable, key_needs, token_needs, token_weakness
from gatekeeper.project.settings.load import load_settings

SCHEDULE = "Gatekeeper re-check"
LEDGER_README = b"Gatekeeper's ledger of signed entries. Only Gatekeeper writes here: see `gatekeeper log`.\n"


class _Project(Struct):
    default_branch: str | None = None
    ci_config_path: str | None = None


class _Branch(Struct):
    protected: bool


class _Schedule(Struct):
    id: int
    description: str
    ref: str
    active: bool


def survey(server: Server, config: Path, component: Component | None) -> list[Need]:
    load_settings(config)
    api, checkout = Api(server), Checkout(config.parent)
    project = api.get("", _Project)
    main = project.default_branch or "main"
    weakness = token_weakness(api)
    token = Need("Your token", weakness, "use a Maintainer's token with the api scope and over 30 days left")
    try:
        variables = api.every("variables", Variable)
    except GitLabError as problem:
        if problem.status != 403 or not weakness:
            raise
        # Too weak to see the rest, let alone to make it.
        return [token]
    pipeline = checkout.root / (project.ci_config_path or ".gitlab-ci.yml")
    return [
        token,
        *key_needs(api, variables, config.parent),
        *token_needs(api, variables, server),
        _default_branch(api, main),
        *_ledger(api, checkout, config),
        _schedule(api, main),
        include_need(pipeline, checkout.relative(config), component),
    ]


def _branch(api: Api, name: str) -> _Branch | None:
    return api.find(f"repository/branches/{segment(name)}", _Branch)


def _default_branch(api: Api, name: str) -> Need:
    branch = _branch(api, name)
    fault = "" if branch and branch.protected else "it is not protected, so its pipelines get no key"
    return Need(f"The default branch, {name}", fault, "push it, and protect it under Settings > Repository")


def _ledger(api: Api, checkout: Checkout, config: Path) -> Iterator[Need]:
    if not (location := named_ledger(config)):
        yield _ledger_setting(config)
    if not (location := location or LOCATION).startswith(ON_ORIGIN):
        return
    name = location.removeprefix(ON_ORIGIN)
    title = f"The ledger's branch, {name}"

    def protect() -> None:
        if not ((branch := _branch(api, name)) and branch.protected):
            api.post("protected_branches", object, name=name, push_access_level=MAINTAINER, merge_access_level=0)

    def create() -> None:
        _push_first_commit(checkout, name)
        protect()

    if not (branch := _branch(api, name)):
        yield Need(title, "it does not exist", "push it to origin, and let only Maintainers push to it", create)
    else:
        fault = "" if branch.protected else "any Developer can rewrite it, and so hide a revocation"
        yield Need(title, fault, "let only Maintainers push to it", protect if fault else None)


def _ledger_setting(config: Path) -> Need:
    text, line = config.read_bytes().decode(errors="surrogateescape"), f"ledger: {LOCATION}"
    keys = top_level(appended(text, f"{line}\n"))
    can_append = keys is not None and "ledger" not in (top_level(text) or {})

    def append() -> None:
        write_atomically(config, appended(text, f"{line}\n").encode())

    fault = "it names no ledger, so commands on this machine would not see the pipeline's"
    return Need(f"The settings, {config}", fault, f"add `{line}`", append if can_append else None)


def _push_first_commit(checkout: Checkout, branch: str) -> None:
    """By git, because the API cannot make a branch that has no parent."""
    readme = checkout.text("hash-object", "-w", "--stdin", feed=LEDGER_README)
    tree = checkout.text("mktree", feed=f"100644 blob {readme}\tREADME.md\n".encode())
    commit = checkout.text("commit-tree", "--no-gpg-sign", "-m", "Start the ledger [skip ci]", tree)
    checkout.run("push", "--quiet", "--no-verify", "origin", f"{commit}:refs/heads/{branch}")


def _schedule(api: Api, branch: str) -> Need:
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
        return Need(name, fault, cure, lambda: api.put(f"pipeline_schedules/{ours[0].id}", object, active=True))
    fields = {"description": SCHEDULE, "ref": branch, "cron": "0 6 * * *", "cron_timezone": "UTC"}
    fault = f"no schedule on {branch} has Gatekeeper in its description, so certificates will lapse"
    return Need(name, fault, "add one for 06:00 UTC", lambda: api.post("pipeline_schedules", object, **fields))
