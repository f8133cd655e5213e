"""Checks written in Python and installed under the entry point group `gatekeeper.checks`.

Only those that the settings name are loaded, so a verdict never depends on what else happens to be installed.
"""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from gatekeeper.checks.contract import Case, Check, Observation, Pending, Skip, Suite, Unanswered
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean, one_line
from gatekeeper.project.settings.model import Question

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

GROUP = "gatekeeper.checks"


def load_plugin(name: str) -> Check:
    try:
        check = _entry_point(name).load()
    except UsageError:
        raise
    except Exception as problem:
        raise UsageError(f"Cannot load the plug-in `{name}`: {_described(problem)}.") from problem
    if not isinstance(check, Check):
        raise UsageError(f"The plug-in `{name}` is not a gatekeeper.checks.contract.Check.")
    return _guarded(check)


def plugin_name(name: str) -> str:
    package = _entry_point(name).dist
    return f"plugin {name} ({package.name} {package.version})" if package else f"plugin {name}"


def _entry_point(name: str) -> "EntryPoint":
    from importlib.metadata import entry_points

    installed = entry_points(group=GROUP)
    if name not in installed.names:
        raise UsageError(
            f"`plugins` names `{name}`, which is not installed.",
            did_you_mean(name, installed.names) or f"Install the package that lists it under `{GROUP}`.",
        )
    return installed[name]


def _guarded(check: Check) -> Check:
    """A plug-in that crashes could not tell. It neither passes nor takes the other checks' results with it."""

    def crash_of_scope(suite: Suite) -> Exception | None:
        try:
            suite.once(check.scope)
        except Exception as problem:
            return problem
        return None

    def scope(suite: Suite) -> Sequence[Question] | Skip:
        return suite.questions if suite.once(crash_of_scope) else suite.once(check.scope)

    def judge(case: Case) -> Iterator[Observation]:
        try:
            if problem := case.suite.once(crash_of_scope):
                raise problem
            for observation in check.judge(case):
                if not isinstance(observation, Observation):
                    raise TypeError(f"it gave a {type(observation).__name__}, not a Finding, Skip or Note")
                yield observation
        except (Pending, Unanswered):
            raise
        except (Exception, SystemExit) as problem:
            raise Unanswered(f"the plug-in {check.id} crashed: {_described(problem)}") from problem

    return check._replace(judge=judge, scope=scope)


def _described(problem: BaseException) -> str:
    return one_line(f"{type(problem).__name__}: {problem}")
