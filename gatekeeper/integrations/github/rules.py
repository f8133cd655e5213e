"""The rules that guard the default branch and the ledger. Rulesets and classic branch protection both count."""

from collections.abc import Iterator
from fnmatch import fnmatchcase
from urllib.parse import quote

from msgspec import Struct, field

from gatekeeper.integrations.forge.needs import Need, need
from gatekeeper.integrations.github.api import GitHubApi
from gatekeeper.trust.ledger.branch import anchor_pattern

NO_FORCE_PUSH, NO_DELETION, NO_UPDATE, STATUS_CHECKS = (
    "non_fast_forward",
    "deletion",
    "update",
    "required_status_checks",
)
# The job's own token cannot be exempted from a rule, so each of these would keep it from adding an entry.
_BLOCKING = (NO_UPDATE, "pull_request", STATUS_CHECKS, "required_signatures", "required_deployments", "merge_queue")


class _Check(Struct):
    context: str


class _Parameters(Struct):
    required_status_checks: list[_Check] = []


class _Rule(Struct):
    type: str
    parameters: _Parameters = field(default_factory=_Parameters)


class _Names(Struct):
    include: list[str] = []
    exclude: list[str] = []

    def cover(self, ref: str) -> bool:
        def any_match(patterns: list[str]) -> bool:
            # GitHub's `*` stops at a slash.
            return any(each == "~ALL" or (fnmatchcase(ref, each) and _spans(each, ref)) for each in patterns)

        return any_match(self.include) and not any_match(self.exclude)


class _Conditions(Struct):
    ref_name: _Names = field(default_factory=_Names)


class _Ruleset(Struct):
    id: int
    name: str
    enforcement: str
    target: str = "branch"
    conditions: _Conditions | None = None
    rules: list[_Rule] = []


class _Switch(Struct):
    enabled: bool = False


class _Contexts(Struct):
    contexts: list[str] = []


class _ClassicProtection(Struct):
    allow_force_pushes: _Switch = field(default_factory=_Switch)
    allow_deletions: _Switch = field(default_factory=_Switch)
    required_status_checks: _Contexts | None = None
    required_pull_request_reviews: object = None

    def rules(self) -> Iterator[_Rule]:
        if not self.allow_force_pushes.enabled:
            yield _Rule(NO_FORCE_PUSH)
        if not self.allow_deletions.enabled:
            yield _Rule(NO_DELETION)
        if self.required_status_checks and self.required_status_checks.contexts:
            yield _Rule(STATUS_CHECKS, _Parameters(list(map(_Check, self.required_status_checks.contexts))))
        if self.required_pull_request_reviews:
            yield _Rule("pull_request")


def default_branch_need(api: GitHubApi, branch: str, check: str) -> Need:
    rules = _branch_rules(api, branch)
    required = {each.context for rule in rules for each in rule.parameters.required_status_checks}
    faults = {
        f"the check {check} is not required, so a failed gate blocks nothing": check not in required,
        "it takes force pushes": NO_FORCE_PUSH not in {rule.type for rule in rules},
    }
    parameters = {
        STATUS_CHECKS: [{"context": check}],
        "strict_required_status_checks_policy": False,
        "do_not_enforce_on_create": True,
    }
    wanted = [{"type": NO_FORCE_PUSH}, {"type": STATUS_CHECKS, "parameters": parameters}]
    return need(
        f"The rules for {branch}",
        faults,
        f"require the check {check} and forbid force pushes; changes then reach {branch} by pull request",
        lambda: _enforce(api, f"Gatekeeper: require {check}", "branch", "~DEFAULT_BRANCH", wanted),
    )


def ledger_protection(api: GitHubApi, branch: str) -> Iterator[Need]:
    kinds = {rule.type for rule in _branch_rules(api, branch)}
    yield need(
        f"The protection of {branch}",
        {"whoever can push can rewrite it, and so hide a revocation": not kinds >= {NO_FORCE_PUSH, NO_DELETION}},
        "forbid force pushes and deletion",
        lambda: _forbid(api, "branch", f"refs/heads/{branch}", NO_FORCE_PUSH, NO_DELETION),
    )
    if blocking := sorted(kinds.intersection(_BLOCKING)):
        fault = f"the rule `{blocking[0]}` keeps the signing job from pushing to it"
        yield Need(f"The rules for {branch}", fault, "leave this branch out of that rule, under Settings > Rules")
    tags = f"refs/tags/{anchor_pattern(branch)}"
    yield need(
        f"The ledger's anchor tags, {anchor_pattern(branch)}",
        {"whoever can push can delete them, and so hide a revocation": NO_DELETION not in _tag_rules(api, tags)},
        "forbid moving and deleting them",
        lambda: _forbid(api, "tag", tags, NO_UPDATE, NO_DELETION),
    )


def _branch_rules(api: GitHubApi, branch: str) -> list[_Rule]:
    classic = api.find(f"branches/{quote(branch)}/protection", _ClassicProtection)
    return [*api.every(f"rules/branches/{quote(branch)}", _Rule), *(classic.rules() if classic else ())]


def _tag_rules(api: GitHubApi, ref: str) -> set[str]:
    """GitHub tells which rules apply only to a branch, so each ruleset for tags is read."""
    active = (each for each in api.every("rulesets", _Ruleset) if (each.target, each.enforcement) == ("tag", "active"))
    whole = (api.get(f"rulesets/{each.id}", _Ruleset) for each in active)
    covering = (each for each in whole if each.conditions and each.conditions.ref_name.cover(ref))
    return {rule.type for each in covering for rule in each.rules}


def _spans(pattern: str, ref: str) -> bool:
    return "**/" in pattern or pattern.count("/") == ref.count("/")


def _forbid(api: GitHubApi, target: str, refs: str, *kinds: str) -> None:
    _enforce(api, f"Gatekeeper: keep {refs.split('/', 2)[2]}", target, refs, [{"type": kind} for kind in kinds])


def _enforce(api: GitHubApi, name: str, target: str, refs: str, rules: object) -> None:
    """A ruleset of ours that was switched off or edited is put back, since its name cannot be used twice."""

    def existing() -> _Ruleset | None:
        ours = (each for each in api.every("rulesets", _Ruleset, includes_parents="false") if each.name == name)
        return next(ours, None)

    conditions = {"ref_name": {"include": [refs], "exclude": []}}
    fields = {"name": name, "target": target, "enforcement": "active", "conditions": conditions, "rules": rules}
    if ruleset := existing():
        api.change("PUT", f"rulesets/{ruleset.id}", **fields)
    else:
        api.post("rulesets", _Ruleset, existing, **fields)
