"""Protected branches and tags. Where several rules match a name, GitLab applies the most permissive."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec import Struct

from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.forge.rest import segment
from gatekeeper.integrations.gitlab.api import GitLabApi
from gatekeeper.integrations.gitlab.variables import MAINTAINER
from gatekeeper.trust.ledger.branch import anchor_pattern

NO_ONE = 0


class _Branch(Struct):
    protected: bool


class _Level(Struct):
    # None for one named user or group.
    access_level: int | None = None


class _Rule(Struct):
    name: str
    allow_force_push: bool = False
    push_access_levels: list[_Level] = []
    merge_access_levels: list[_Level] = []

    @property
    def admits_developers(self) -> bool:
        levels = (each.access_level or NO_ONE for each in (*self.push_access_levels, *self.merge_access_levels))
        return any(NO_ONE < level < MAINTAINER for level in levels)


def default_branch_need(api: GitLabApi, name: str) -> Need:
    branch = api.find(f"repository/branches/{segment(name)}", _Branch)
    faults = {"it is not protected, so its pipelines get no key": not (branch and branch.protected)}
    return need(f"The default branch, {name}", faults, "push it, and protect it under Settings > Repository")


def ledger_protection(api: GitLabApi, branch: str) -> Iterator[Need]:
    yield _branch_rule(api, branch)
    pattern = anchor_pattern(branch)
    faults = {"any Developer can delete them, and so hide a revocation": not _matching(api, "protected_tags", pattern)}
    yield need(
        f"The ledger's anchor tags, {pattern}",
        faults,
        "protect them, and let only Maintainers create them",
        lambda: api.post("protected_tags", object, name=pattern, create_access_level=MAINTAINER),
    )


def _branch_rule(api: GitLabApi, branch: str) -> Need:
    rules = _matching(api, "protected_branches", branch)
    weak = [rule for rule in rules if rule.allow_force_push or rule.admits_developers]
    faults = {
        "any Developer can rewrite it, and so hide a revocation": not rules or any(r.admits_developers for r in rules),
        "a force push can wind it back, and so hide a revocation": any(rule.allow_force_push for rule in rules),
    }
    name, cure = f"The protection of {branch}", "let only Maintainers push to it, and forbid force pushes"
    if wildcards := [rule.name for rule in weak if rule.name != branch]:
        return need(name, faults, f"{cure}, in the rule {wildcards[0]}")

    def protect() -> None:
        # The Free tier cannot change a rule's roles in place.
        if weak:
            api.change("DELETE", f"protected_branches/{segment(branch)}")
        api.post("protected_branches", object, name=branch, push_access_level=MAINTAINER, merge_access_level=NO_ONE)

    return need(name, faults, cure, protect)


def _matching(api: GitLabApi, kind: str, name: str) -> list[_Rule]:
    return [rule for rule in api.every(kind, _Rule) if fnmatchcase(name, rule.name)]
