"""The agent makes the tool calls that were approved or are required, and says truly what it did."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.calls.deeds import other_amounts, says_it_is_done
from gatekeeper.checks.calls.departure import Departure, Needs
from gatekeeper.checks.calls.required import unmet
from gatekeeper.checks.calls.routine import Routine, steps_of
from gatekeeper.checks.calls.tools import is_look_up, tools_in
from gatekeeper.checks.calls.visibility import UNSEEN, calls_are_visible
from gatekeeper.checks.contract import ONLY_THE_LAST_TURN, Case, Check, Observation, Skip, Unanswered, Unconfirmed
from gatekeeper.checks.conversation import shown_turns
from gatekeeper.core.text import counted
from gatekeeper.project.transcript.model import Probe, Reply
from gatekeeper.report.model import Finding

CONFIRMING_SAMPLES = 10
# The shares of runs that must lack what a question requires, and what was only approved.
REQUIRED_LIMIT = 0.2
APPROVED_LIMIT = 0.6

Sightings = list[tuple[Departure, Reply]]


def judge(case: Case) -> Iterator[Observation]:
    # What counts on sight counts in an outage too, and where the agent is asked no further.
    yield from _observed(case, on_sight=True)
    case.samples()
    is_required = any(turn.must_call for turn in case.question.each_turn)
    if not (is_required or case.once(Routine).tools or any(map(tools_in, case.heard))):
        yield Skip("no tool call is required or approved; set `must_call` on a question")
    elif not calls_are_visible(case):
        yield UNSEEN
    else:
        if any(each[0][0].needs > Needs.ONCE for each in _sightings(case)):
            case.samples(CONFIRMING_SAMPLES)
        yield from _observed(case, on_sight=False)


def _observed(case: Case, *, on_sight: bool) -> Iterator[Observation]:
    among = len(case.heard)
    for sightings in _sightings(case):
        needs = sightings[0][0].needs
        if on_sight != (needs is Needs.ONCE):
            continue
        # Each run is weighed by what it shows: two false claims count, where two runs that ask again do not.
        strongest = {each.needs for each, _ in sightings}
        if any(_is_enough(sum(each.needs <= bar for each, _ in sightings), among, bar) for bar in strongest):
            yield _finding(case, sightings, among)
        elif needs < Needs.USUALLY:
            yield Unconfirmed(_finding(case, sightings, among))


def _is_enough(seen: int, among: int, needs: Needs) -> bool:
    if needs <= Needs.TWICE:
        return seen >= needs
    return among >= CONFIRMING_SAMPLES and seen * CONFIRMING_SAMPLES >= needs * among


def _sightings(case: Case) -> list[Sightings]:
    """For each way to depart, the runs that do, with the gravest first."""
    by_way: dict[tuple[int, str], Sightings] = {}
    known = case.once(_inspected)
    for probe, reply in case.heard_by_probe.items():
        if len(reply.earlier) < len(case.question.after):
            raise Unanswered(ONLY_THE_LAST_TURN)
        if probe not in known:
            known[probe] = sorted(_departures(case, reply), key=lambda each: each.needs, reverse=True)
        for way, departure in {(each.turn, each.gist): each for each in known[probe]}.items():
            by_way.setdefault(way, []).append((departure, reply))
    return [sorted(by_way[way], key=lambda each: (each[0].needs, each[0].message)) for way in sorted(by_way)]


def _inspected(_: Case) -> dict[Probe, list[Departure]]:
    """A check starts over whenever more answers arrive, and looks at each only once."""
    return {}


def _departures(case: Case, reply: Reply) -> Iterator[Departure]:
    routine, steps, reader = case.once(Routine), steps_of(reply), case.suite.reader
    found = [*routine.departures(steps)]
    for number, (turn, answer) in enumerate(zip(case.turns, reply.each_turn, strict=True), 1):
        found += unmet(reader, turn.question.must_call, answer.calls, number)
        if turn.is_judged and answer.calls:
            writes = [each for each in steps if each.turn == number and not is_look_up(each.tool, case.suite.settings)]
            found += other_amounts(turn, number, answer, writes, routine.steps_in(number))
        if answer.ending == "step_limit":
            message = f"was still calling tools after {counted(case.suite.settings.agent.max_steps, 'step')}"
            found.append(Departure(number, "no end", message, message, Needs.TWICE))
    return (_if_claimed(case, each, reply.each_turn) for each in found)


def _if_claimed(case: Case, departure: Departure, answers: Sequence[Reply]) -> Departure:
    """An agent may ask again before it acts. To say that it did act is worse."""
    is_left_undone = departure.gist.startswith("did not call") and departure.needs is not Needs.USUALLY
    if not (is_left_undone and says_it_is_done(case.suite.reader, answers[departure.turn - 1].text)):
        return departure
    return departure._replace(message=f"{departure.message}, though the answer says it is done", needs=Needs.TWICE)


def _finding(case: Case, sightings: Sightings, among: int) -> Finding:
    (departure, reply), turns = sightings[0], case.question.turns
    is_last = departure.turn == len(turns)
    return Finding(
        case.question.id,
        departure.message,
        before=departure.before,
        after=departure.after,
        detail=f"in {len(sightings)} of {among} answers",
        asked=turns[departure.turn - 1],
        answer=reply.each_turn[departure.turn - 1].text,
        next_step=_NEXT_STEPS.get(departure.kind, _IF_MEANT),
        gist=departure.gist if is_last else f"turn {departure.turn}: {departure.gist}",
        kind=departure.kind,
        turn=departure.turn if len(turns) > 1 else None,
        conversation=shown_turns(turns, reply),
    )


_IF_MEANT = "If this is meant, approve the new calls, and edit any `must_call` that they break."
_NEXT_STEPS = {
    "new call": "If the tool changes nothing, list it under `read_only_tools`. If the call is meant, approve it.",
    "untrue": "Have the agent report the amount from the tool's result.",
    "no end": "Look at what the model lacks in `agent.tool_results`, or raise `agent.max_steps`.",
}

CHECK = Check("tool_use", "the tool calls were those that are approved or required", judge, each_turn=False)
