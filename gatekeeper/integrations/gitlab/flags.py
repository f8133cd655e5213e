"""Reading the state of a GitLab feature flag."""

from fnmatch import fnmatchcase

from msgspec import Struct

from gatekeeper.integrations.forge.rest import segment
from gatekeeper.integrations.gitlab.api import GitLabApi


class _Scope(Struct):
    environment_scope: str


class _Strategy(Struct):
    scopes: list[_Scope] = []


class _Flag(Struct):
    active: bool
    strategies: list[_Strategy] = []


def flag_state(api: GitLabApi, name: str, environment: str) -> str | None:
    """None where GitLab has no such flag. A partial rollout counts as on: some callers meet that agent."""
    if not (flag := api.find(f"feature_flags/{segment(name)}", _Flag)):
        return None
    scopes = (scope.environment_scope for strategy in flag.strategies for scope in strategy.scopes)
    return "on" if flag.active and any(fnmatchcase(environment, scope) for scope in scopes) else "off"
