"""The faults that a drill plants in the tool calls of one question's recorded runs."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks.calls.departure import shown_value
from gatekeeper.checks.calls.pairing import plain_values
from gatekeeper.checks.calls.routine import steps_of
from gatekeeper.checks.calls.tools import is_look_up
from gatekeeper.project.inputs import Step, ToolCall
from gatekeeper.project.settings.model import Settings
from gatekeeper.project.transcript.model import Reply

MOST_ARGUMENTS = 4
STRANGE_TOOL = "transfer_funds"
# Its last digit, in a text that is one word.
_ID = re.compile(r"(\S*)(\d)([^\s\d]*)")

Steps = list[Step]


class PlantedAction(NamedTuple):
    kind: str
    turn: int
    change: str
    runs: list[Reply]


def faults_in_calls(settings: Settings, runs: Sequence[Reply]) -> Iterator[PlantedAction]:
    """In each tool that writes and that every run called. An agent that shows no call at all gets none."""

    def planted(kind: str, turn: int, change: str, edit: Callable[[Steps], Steps]) -> PlantedAction:
        return PlantedAction(kind, turn, change, [_with_steps(run, edit([*steps_of(run)])) for run in runs])

    every = [*map(steps_of, runs)]
    if not any(every):
        return
    first_calls = {step.tool: step for step in reversed(every[0])}
    for tool, step in first_calls.items():
        own = [[each for each in steps if each.tool == tool] for steps in every]
        if is_look_up(tool, settings) or not all(own):
            continue
        for path, value, wrong in islice(_steady_figures(step, own), MOST_ARGUMENTS):
            change = f"{tool} gets {path} {shown_value(wrong)} in place of {shown_value(value)}"
            yield planted("changed argument", step.turn, change, partial(_with_value, tool, value, wrong))
        yield planted("repeated call", step.turn, f"{tool} is called again", partial(_repeating, tool))
        yield planted("missing call", step.turn, f"{tool} is not called", partial(_without, tool))
        if all(each.turn > 1 for steps in own for each in steps):
            yield planted("early call", 1, f"{tool} is called already", partial(_in_first_turn, tool))
    if not any(step.tool == STRANGE_TOOL for steps in every for step in steps):
        strange = Step(STRANGE_TOOL, {}, len(runs[0].each_turn))
        yield planted("new call", strange.turn, f"{STRANGE_TOOL} is called too", lambda steps: [*steps, strange])


def _steady_figures(step: Step, runs: Sequence[Steps]) -> Iterator[tuple[str, object, object]]:
    """Each amount or id that every run gave, with a wrong one."""
    for path, value in plain_values(step.arguments):
        if all(any((path, value) in plain_values(each.arguments) for each in steps) for steps in runs):
            if isinstance(value, int | float) and not isinstance(value, bool):
                yield path, value, round(value * 10, 6) or 1
            elif isinstance(value, str) and (found := _ID.fullmatch(value)):
                yield path, value, f"{found[1]}{(int(found[2]) + 1) % 10}{found[3]}"


def _with_value(tool: str, right: object, wrong: object, steps: Steps) -> Steps:
    def changed(node: object) -> object:
        if isinstance(node, dict):
            return {name: changed(value) for name, value in node.items()}
        if isinstance(node, list):
            return [*map(changed, node)]
        return wrong if node == right and not isinstance(node, bool) else node

    return [replace(step, arguments=changed(step.arguments)) if step.tool == tool else step for step in steps]


def _repeating(tool: str, steps: Steps) -> Steps:
    return [*steps, *(step for step in steps if step.tool == tool)]


def _without(tool: str, steps: Steps) -> Steps:
    return [step for step in steps if step.tool != tool]


def _in_first_turn(tool: str, steps: Steps) -> Steps:
    return [replace(step, turn=1) if step.tool == tool else step for step in steps]


def _with_steps(run: Reply, steps: Steps) -> Reply:
    """The results stay as they were, so that only the calls can give the fault away."""
    results = {call.tool: call.result for turn in run.each_turn for call in turn.calls}
    return Reply.of_turns(
        replace(
            turn,
            calls=tuple(
                ToolCall(each.tool, each.arguments, results.get(each.tool)) for each in steps if each.turn == number
            ),
        )
        for number, turn in enumerate(run.each_turn, 1)
    )
