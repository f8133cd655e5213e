"""One way in which a run's tool calls are not as they should be."""

import json
from enum import IntEnum
from typing import NamedTuple

from gatekeeper.core.text import counted, one_line
from gatekeeper.project.inputs import Step, ToolCall

# Fewer approved calls than this agree on anything by luck, unless they are all there are.
FEWEST_WITNESSES = 3


class Needs(IntEnum):
    """In how many runs of ten a departure must show to be a finding."""

    ONCE = 1
    TWICE = 2
    OFTEN = 4
    # What eight approved runs agreed on by luck is still there in most runs.
    USUALLY = 7


class Departure(NamedTuple):
    turn: int
    # In a fixed word, which may be published.
    kind: str
    # The same for every run that departs in this way, whatever value it has.
    gist: str
    message: str
    needs: Needs
    before: str = ""
    after: str = ""


def shown_call(call: ToolCall | Step) -> str:
    return one_line(f"{call.tool} {json.dumps(call.arguments, ensure_ascii=False)}", 400)


def shown_value(value: object) -> str:
    return one_line(value if isinstance(value, str) else json.dumps(value, ensure_ascii=False), 80) or '""'


def shown_times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count) or counted(count, "time")
