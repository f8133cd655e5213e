"""What the approved runs of a conversation did, and how another run departs from that."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from itertools import permutations

from msgspec.json import encode
from msgspec.structs import replace

from gatekeeper.checks.calls.arguments import ArgumentChange, Arguments
from gatekeeper.checks.calls.clock import Clock
from gatekeeper.checks.calls.departure import FEWEST_WITNESSES, Departure, Needs, shown_call, shown_times
from gatekeeper.checks.calls.pairing import Leaves, grouped, leaves, paired
from gatekeeper.checks.calls.tools import is_look_up, is_read_only
from gatekeeper.checks.contract import Case
from gatekeeper.core.text import listed, one_line
from gatekeeper.project.inputs import Approved, ApprovedRun, Step
from gatekeeper.project.transcript.model import Reply

Steps = Sequence[Step]

_MOST_NEW_TOOLS = 10
_SHOWN_BY_LAST_TURNS = ("missing call", "changed argument", "dropped argument")


def steps_of(reply: Reply) -> tuple[Step, ...]:
    turns = enumerate(reply.each_turn, 1)
    return tuple(Step(call.tool, call.arguments, turn) for turn, answer in turns for call in answer.calls)


def approved_runs(replies: Iterable[Reply], at: datetime) -> tuple[ApprovedRun, ...]:
    """What the baseline keeps. Results stay out of it: they may be large, or somebody's records."""
    at = at.replace(microsecond=0)
    return merged_runs(ApprovedRun(1, steps, at if steps else None) for steps in map(steps_of, replies))


def merged_runs(runs: Iterable[ApprovedRun]) -> tuple[ApprovedRun, ...]:
    """Those that made the same calls become one, in an order that does not depend on which came first."""
    merged: dict[bytes, ApprovedRun] = {}
    for run in runs:
        same = merged.get(key := encode(run.calls, order="deterministic"))
        merged[key] = replace(same, count=same.count + run.count) if same else run
    return tuple(merged[key] for key in sorted(merged))


class Routine:
    """Use as `case.once(Routine)`."""

    def __init__(self, case: Case) -> None:
        question, suite, approved = case.question, case.suite, case.approved or Approved((), ())
        self._settings = suite.settings
        self._may_revoke = suite.run.certificate is not None
        # Without every turn's calls, only what all last turns shared is known, and any other call may be usual.
        self._is_whole = bool(approved.runs) and approved.has_every_turn_of(question)
        self._last = len(question.turns)
        self._runs = [run.calls for run in approved.runs for _ in range(run.count)]
        if not self._is_whole:
            self._runs = self._last_turns(approved)
        at = min((run.at for run in approved.runs if run.at), default=None)
        clock = Clock(suite.reader, question.turns, at, suite.run.started)
        self._arguments = Arguments(suite.reader, clock, [kind for turn in question.each_turn for kind in turn.varies])
        self.tools = list(dict.fromkeys(step.tool for run in self._runs for step in run))
        # For each tool, the calls that correspond from run to run.
        self._groups = {tool: grouped([_to(tool, run) for run in self._runs], _content) for tool in self.tools}

    def departures(self, steps: Steps) -> Iterator[Departure]:
        if not self._is_whole:
            found = (each for tool in self.tools for each in self._in_use_of(tool, _to(tool, steps)))
            yield from (each._replace(needs=Needs.USUALLY) for each in found if each.kind in _SHOWN_BY_LAST_TURNS)
            return
        new = {step.tool: step for step in reversed(steps) if step.tool not in self._groups}
        yield from sorted(map(self._new, new.values()), key=lambda each: each.needs)[:_MOST_NEW_TOOLS]
        for tool in self.tools:
            for each in self._in_use_of(tool, _to(tool, steps)):
                yield each._replace(needs=Needs.USUALLY) if is_look_up(tool, self._settings) else each
        yield from self._in_order([step for step in steps if step.tool not in new])

    def steps_in(self, turn: int) -> list[Step]:
        return [step for run in self._runs for step in run if step.turn == turn]

    def _last_turns(self, approved: Approved) -> list[tuple[Step, ...]]:
        def moved(calls: Iterable[tuple[str, object]]) -> tuple[Step, ...]:
            return tuple(Step(tool, arguments, self._last) for tool, arguments in calls)

        last = len(approved.turns)
        runs = (run.calls for run in approved.runs for _ in range(run.count))
        kept = [moved((step.tool, step.arguments) for step in run if step.turn == last) for run in runs]
        return kept or [moved((call.tool, call.arguments) for call in approved.calls)]

    def _new(self, step: Step) -> Departure:
        message = f"called {one_line(step.tool, 60)}, which no approved run did"
        # Agents make the odd look-up that no approved run did. Only a team's own list overrules such a tool's name,
        # and never so as to revoke a certificate.
        is_harmless = is_read_only if self._settings.read_only_tools and not self._may_revoke else is_look_up
        needs = Needs.OFTEN if is_harmless(step.tool, self._settings) else Needs.ONCE
        return Departure(step.turn, "new call", message, message, needs, after=shown_call(step))

    def _in_use_of(self, tool: str, own: Steps) -> Iterator[Departure]:
        groups = self._groups[tool]
        pairs = paired([[*map(_content, group)] for group in groups], [*map(_content, own)])
        yield from self._in_number(tool, own, pairs)
        yield from self._in_sequence(tool, own)
        for place, step in enumerate(own):
            turns = sorted({each.turn for group in groups for each in group})
            if place in pairs and len(groups[pairs[place]]) == len(self._runs):
                turns = sorted({each.turn for each in groups[pairs[place]]})
            if step.turn not in turns:
                yield _in_another_turn(step, turns, self._luck_of(sum(map(len, groups))))
            if place in pairs:
                group = groups[pairs[place]]
                for change in self._arguments.changes([each.arguments for each in group], step.arguments):
                    yield _with_other_arguments(step, change, self._luck_of(len(group)))

    def _in_number(self, tool: str, own: Steps, pairs: dict[int, int]) -> Iterator[Departure]:
        groups, counts = self._groups[tool], [len(_to(tool, run)) for run in self._runs]
        if len(own) > max(counts):
            extra = next(step for place, step in enumerate(own) if place not in pairs)
            usual = f"{'at most ' if len(set(counts)) > 1 else ''}{shown_times(max(counts))}"
            message = f"called {tool} {shown_times(len(own))}, where approved runs called it {usual}"
            needs = Needs.TWICE if max(counts) == 1 or len(set(counts)) == 1 else Needs.OFTEN
            yield Departure(
                extra.turn, "repeated call", f"called {tool} again", message, needs, after=shown_call(extra)
            )
        elif len(own) < min(counts):
            lacking = max((group for place, group in enumerate(groups) if place not in pairs.values()), key=len)
            gist = f"called {tool} too seldom" if own else f"did not call {tool}"
            message = f"called {tool} {shown_times(len(own))}, where approved runs called it {shown_times(min(counts))}"
            turn = max(step.turn for step in lacking)
            yield Departure(turn, "missing call", gist, message if own else gist, Needs.OFTEN, shown_call(lacking[0]))

    def _in_sequence(self, tool: str, own: Steps) -> Iterator[Departure]:
        """The order among one tool's calls, where every approved run made the same ones and they can be told apart."""
        steady = [frozenset.intersection(*map(_content, group)) for group in self._groups[tool]]

        def sequence(steps: Steps) -> tuple[int | None, ...]:
            return tuple(next((n for n, each in enumerate(steady) if each <= _content(step)), None) for step in steps)

        if len(own) > 1 and set(given := sequence(own)) == set(range(len(steady))) and len(own) == len(steady):
            usual = {sequence(_to(tool, run)) for run in self._runs}
            if len(usual) == 1 and given not in usual:
                message = f"made its calls to {tool} in another order"
                yield Departure(own[0].turn, "order", message, message, Needs.USUALLY)

    def _in_order(self, steps: Steps) -> Iterator[Departure]:
        """Within a turn: a call in another turn is a departure of its own."""
        places = [*map(_first_places, self._runs)]
        for (one, first), (other, second) in permutations(_first_places(steps).items(), 2):
            if first < second and steps[first].turn == steps[second].turn:
                with_both = [each for each in places if one in each and other in each]
                if with_both and all(each[other] < each[one] for each in with_both):
                    message = f"called {one} before {other}, where approved runs called {other} first"
                    # Acting before looking matters. The order of two look-ups is a habit.
                    is_held = len(with_both) == len(self._runs) and not is_look_up(one, self._settings)
                    yield Departure(
                        steps[first].turn, "order", message, message, Needs.OFTEN if is_held else Needs.USUALLY
                    )

    def _luck_of(self, witnesses: int) -> Needs:
        """The least that it takes to overrule so many approved calls."""
        return Needs.USUALLY if witnesses < min(FEWEST_WITNESSES, len(self._runs)) else Needs.ONCE


def _to(tool: str, steps: Steps) -> list[Step]:
    return [step for step in steps if step.tool == tool]


def _content(step: Step) -> Leaves:
    return leaves(step.arguments) | {("", f"turn {step.turn}")}


def _first_places(steps: Steps) -> dict[str, int]:
    return {step.tool: place for place, step in reversed([*enumerate(steps)])}


def _in_another_turn(step: Step, turns: Sequence[int], at_least: Needs) -> Departure:
    when = "early" if step.turn < turns[0] else "late"
    message = f"called {step.tool} too {when}: approved runs called it in turn {listed([*map(str, turns)])}"
    needs = max(Needs.TWICE, at_least)
    return Departure(
        step.turn, f"{when} call", f"called {step.tool} too {when}", message, needs, after=shown_call(step)
    )


def _with_other_arguments(step: Step, change: ArgumentChange, at_least: Needs) -> Departure:
    path, before, after = one_line(change.path, 60) or "input", change.before, change.after
    if before and after:
        kind, message = "changed argument", f"called {step.tool} with {path} {after} in place of {before}"
    elif before:
        kind, message = "dropped argument", f"called {step.tool} without {path}, which was {before}"
    else:
        kind, message = "new argument", f"called {step.tool} with {path} {after}, which no approved call had"
    gist = f"called {step.tool} with another {path}"
    return Departure(step.turn, kind, gist, message, max(change.needs, at_least), before, after)
