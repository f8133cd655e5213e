"""What a change does to the gate itself. A branch brings its own settings, so a pass alone does not show this. Pure."""

from collections.abc import Container, Iterable, Iterator
from math import inf
from typing import Literal, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.json import encode

from gatekeeper.core.text import listed
from gatekeeper.project.inputs import Approved, Inputs
from gatekeeper.project.settings.model import Environment, Question, Settings

T = TypeVar("T")

# These change how fast a run goes, or whether it ends with a verdict, and never what passes.
_HARMLESS = ("concurrency", "max_requests", "deadline", "timeout", "retries", "rate_limit", "max_reply_bytes")
_DEMANDS = tuple(name for name in Question.__struct_fields__ if name.startswith("must_"))


class Callout(NamedTuple):
    about: Literal["settings", "baseline", "accepted", "keys"]
    message: str


def callouts(old: Inputs, new: Inputs) -> Iterator[Callout]:
    yield from (Callout("settings", message) for message in _settings(old.settings, new.settings))
    for path in sorted(old.files.keys() & new.files.keys() - {new.settings.agent.system_prompt}):
        if old.files[path] != new.files[path]:
            yield Callout("settings", f"{path}, which the checks follow, is changed")
    for name, approved in new.baseline.items():
        if change := _approval(old.baseline.get(name), approved):
            yield Callout("baseline", f"{name}: {change}")
    for question in new.settings.questions:
        if question.id in old.baseline and question.id not in new.baseline:
            yield Callout("baseline", f"{question.id}: its approved answer is removed")
    for each in _gone(new.accepted, old.accepted):
        yield Callout("accepted", f"{each.question or 'the agent'}: accepted until {each.expires}: {each.message}")


def _settings(old: Settings, new: Settings) -> Iterator[str]:
    questions = {question.id: question for question in new.questions}
    for question in old.questions:
        yield from (f"{question.id}: {change}" for change in _question(question, questions.get(question.id)))
    for name, environment in old.environments.items():
        yield from (f"{name}: {change}" for change in _environment(environment, new.environments.get(name)))
    for name in ("packs", "plugins", "forbidden_tools"):
        yield from (f"{name} no longer has {item}" for item in _gone(getattr(old, name), getattr(new, name)))
    yield from (f"the plug-in {name} is added, and runs where the key is" for name in _gone(new.plugins, old.plugins))
    yield from (f"mask hides one more pattern from the checks: {pattern}" for pattern in _gone(new.mask, old.mask))
    yield from _sources(old, new)
    yield from _relaxed("response_time", old.response_time, new.response_time)
    yield from _relaxed("valid_for", old.valid_for, new.valid_for)
    if new.recheck.observe and not old.recheck.observe:
        yield "recheck.observe is on, so a failing re-check revokes nothing"
    if new.recheck.share < old.recheck.share:
        yield f"recheck.share falls from {old.recheck.share:g} to {new.recheck.share:g}"
    ruled = ("agent", "questions", "environments", "packs", "plugins", "forbidden_tools", "mask", "sources")
    yield from (f"{name} is changed" for name in _changed(old, new, *ruled, "response_time", "valid_for", "recheck"))
    yield from (f"agent.{name} is changed" for name in _changed(old.agent, new.agent))


def _question(old: Question, new: Question | None) -> Iterator[str]:
    if not new:
        yield "the question is removed"
        return
    ruled = (*_DEMANDS, "refuse", "critical", "varies", "response_time", "tags")
    if old.turns != new.turns:
        yield f"the question is reworded to “{new.ask}”"
        ruled += ("ask", "after")
    yield from (f"{name} is changed" for name in _changed(old, new, *ruled))
    for name in _DEMANDS:
        yield from (f"{name} no longer has {_shown(item)}" for item in _gone(getattr(old, name), getattr(new, name)))
    yield from (f"{name} is switched off" for name in ("refuse", "critical") if getattr(old, name) > getattr(new, name))
    yield from (f"any {kind} may now vary" for kind in _gone(new.varies, old.varies))
    if old.response_time or not new.response_time:
        yield from _relaxed("response_time", old.response_time, new.response_time)
    else:
        yield f"it gets a response_time of its own, {new.response_time:g} s"


def _environment(old: Environment, new: Environment | None) -> Iterator[str]:
    if not new:
        yield "the environment's rules are removed"
        return
    if old.after and old.after != new.after:
        yield f"it no longer waits for {old.after}"
    if old.canary and not (new.canary and new.url == old.url):
        yield "its canary is switched off or asks another URL"
    yield from (f"the hook {_shown(hook)} is removed" for hook in _gone(old.hooks, new.hooks))


def _sources(old: Settings, new: Settings) -> Iterator[str]:
    was_live, is_live = ({source.path: source.live for source in each.sources} for each in (old, new))
    yield from (f"the source {path} is removed" for path in _gone(was_live, is_live))
    for path, live in is_live.items():
        if path not in was_live:
            yield f"the source {path} is added, so its values no longer count as made up"
        elif live and not was_live[path]:
            yield f"the source {path} is live, so answers may follow it without approval"


def _approval(old: Approved | None, new: Approved) -> str | None:
    if not old:
        return f"a first answer is approved: {listed(new.facts) or new.wordings[0]}" if new.wordings else None
    dropped, added = _gone(old.facts, new.facts), _gone(new.facts, old.facts)
    if dropped or added:
        return f"the approved facts change from {listed(dropped) or 'nothing'} to {listed(added) or 'nothing'}"
    # The checks read the wordings, so the listed facts can stay as they are while the answer changes.
    if wordings := _gone(new.wordings, old.wordings):
        return f"{'another wording is' if len(wordings) == 1 else 'other wordings are'} approved: {wordings[0]}"
    return "the approved answer is changed" if old != new else None


def _relaxed(name: str, old: float | None, new: float | None) -> Iterator[str]:
    if old and (new or inf) > old:
        yield f"{name} rises from {old:g} s to {new:g} s" if new else f"{name} is removed"


def _changed(old: Struct, new: Struct, *apart_from: str) -> list[str]:
    """What has no rule of its own is named too, so that a new setting cannot slip through."""
    names = (name for name in old.__struct_fields__ if name not in (*_HARMLESS, *apart_from))
    return [name for name in names if getattr(old, name) != getattr(new, name)]


def _gone(old: Iterable[T], new: Container[T]) -> list[T]:
    return [item for item in old if item not in new]


def _shown(item: object) -> str:
    return item if isinstance(item, str) else encode(item).decode()
