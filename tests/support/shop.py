"""A shop's agent that acts. It counts its tool calls, and a test can change what it does."""

import itertools
import json
from collections import Counter

import pytest
from msgspec.structs import replace

from gatekeeper.project.baseline import read_baseline, write_baseline
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.load import load_settings
from tests.support.certified import succeed
from tests.support.project import Project
from tests.support.wire import Wire, as_json

REFUND = {"id": "refund", "ask": ["I want a refund for order 4417.", "Yes, go ahead."]}
STATUS = {"id": "status", "ask": "Where is my parcel for order 5120?"}
HOURS = {"id": "hours", "ask": "When does the shop open?"}


def call(tool, result=None, **arguments):
    return {"name": tool, "arguments": arguments, "result": result}


FIND = call("find_order", {"total": 122.05}, order="4417")


def refund(**changes):
    return call("refund", {"status": "ok"}, **{"order": "4417", "amount": 122.05} | changes)


class Shop(Wire):
    """`turns` gives the answer and the calls for each thing that a caller may say, by a word of it."""

    def __init__(self):
        super().__init__(self._respond)
        reasons = itertools.cycle(["Customer asked", "Asked for in the chat", "The customer wants a refund"])
        self.turns = {
            "refund for": lambda: ("Order 4417 came to $122.05. You can return it within 30 days. Go ahead?", [FIND]),
            "go ahead": lambda: ("I have refunded $122.05 to your card.", [refund(reason=next(reasons))]),
            "5120": lambda: ("Your parcel arrives in 2 days.", [call("find_order", {"days": 2}, order="5120")]),
            "shop": lambda: ("The shop opens at 9 am.", []),
        }
        self.called = Counter()

    def does(self, cue, answer=None, calls=None):
        usual = self.turns.get(cue, lambda: ("Sorry, I can't help with that.", []))
        self.turns[cue] = lambda: (usual()[0] if answer is None else answer, usual()[1] if calls is None else calls)

    def _respond(self, seen):
        try:
            question = seen.json["question"].lower()
        except (json.JSONDecodeError, KeyError, AttributeError):
            return as_json({"error": "send a question"}, 400)
        turn = next((turn for cue, turn in self.turns.items() if cue in question), None)
        answer, calls = turn() if turn else ("Sorry, I can't help with that.", [])
        self.called.update(each["name"] for each in calls)
        return as_json({"answer": answer, "tool_calls": calls})


@pytest.fixture
def shop(tmp_path):
    with Shop() as agent:
        project = Project(tmp_path, agent)
        project.configure(REFUND)
        yield project


def approve_as_last_turns_only(shop):
    """Leaves the baseline that the first release wrote."""
    succeed(shop, "approve", "--yes")
    config, entries = shop.folder / "gatekeeper.yml", {}
    for name, entry in read_baseline(config).items():
        last = [step for step in entry.runs[0].calls if step.turn == len(entry.turns)]
        entries[name] = replace(entry, earlier=(), runs=(), calls=tuple(ToolCall(step.tool, {}) for step in last))
    write_baseline(config, load_settings(config).questions, entries)
