"""How one turn's calls depart from its `must_call`."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.calls.departure import Departure, Needs, shown_call, shown_times, shown_value
from gatekeeper.checks.calls.expected import Mismatch, is_bounds, is_named, matches, mismatches
from gatekeeper.facts.reader import Reader
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.model import ExpectedCall


def unmet(
    reader: Reader, required: Sequence[ExpectedCall], calls: Sequence[ToolCall], turn: int
) -> Iterator[Departure]:
    for expected in required:
        made = sum(matches(reader, expected, call) for call in calls)
        if made and expected.times in (None, made):
            continue
        tool, wanted = expected.tool, shown_call(ToolCall(expected.tool, expected.arguments))
        if made and expected.times:
            gist = f"called {tool} again" if made > expected.times else f"called {tool} too seldom"
            message = f"called {tool} {shown_times(made)}, and must call it {shown_times(expected.times)}"
            yield Departure(
                turn, "repeated call" if made > expected.times else "missing call", gist, message, Needs.TWICE
            )
        elif named := [call for call in calls if is_named(expected, call)]:
            nearest = min(([*mismatches(reader, expected, call)] for call in named), key=len)
            yield _with_other_arguments(tool, nearest[0], turn)
        else:
            yield Departure(turn, "missing call", f"did not call {tool}", f"did not call {tool}", Needs.TWICE, wanted)


def _with_other_arguments(tool: str, mismatch: Mismatch, turn: int) -> Departure:
    path, wanted, given = mismatch.path, _shown_wanted(mismatch.wanted), mismatch.given
    after = "" if given is None else shown_value(given)
    message = f"called {tool} {f'with {path} {after}' if after else f'without {path}'}, which must be {wanted}"
    return Departure(
        turn, "changed argument", f"called {tool} with another {path}", message, Needs.TWICE, wanted, after
    )


def _shown_wanted(wanted: object) -> str:
    if isinstance(wanted, dict) and is_bounds(wanted):
        ends = {"min": "at least", "max": "at most"}
        return " and ".join(f"{words} {wanted[end]}" for end, words in ends.items() if end in wanted)
    return shown_value(wanted)
