"""The values in the sources that no question draws out, and that could therefore go wrong unseen."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gatekeeper.checks.contract import Suite
from gatekeeper.core.text import one_line
from gatekeeper.facts.meaning.revisions import is_given
from gatekeeper.facts.value import Kind, Value, ValueSet
from gatekeeper.report.model import Coverage, UncoveredFact

# Headings and numbering are full of these, and would bury the prices and phone numbers.
_MINOR_KINDS = (Kind.NAME, Kind.ORDINAL)
_CONTEXT_LENGTH = 90


class _Fact(NamedTuple):
    source: str
    text: str
    value: Value


def coverage(suite: Suite, said: Iterable[Value], unread: Iterable[str] = ()) -> Coverage:
    """The answers in `unread` count as well as what was `said`."""
    facts, drawn_out = list(_facts(suite)), ValueSet(said)
    missed = [fact for fact in facts if not is_given(fact.value, drawn_out)]
    if missed:
        drawn_out.update(value for text in unread for value in suite.reader.read(text).values)
    uncovered = (
        UncoveredFact(source, value.text, _around(value, text))
        for source, text, value in missed
        if not is_given(value, drawn_out)
    )
    return Coverage(len(facts), tuple(uncovered))


def _facts(suite: Suite) -> Iterator[_Fact]:
    seen = ValueSet()
    for source in suite.inputs.sources:
        reading = suite.reader.read(source.text)
        for value in reading.values:
            if value.kind not in _MINOR_KINDS and value not in seen:
                seen.update([value])
                yield _Fact(source.name, reading.text, value)


def _around(value: Value, text: str) -> str:
    before = text[max(0, value.start - _CONTEXT_LENGTH) : value.start].rpartition("\n")[2].rpartition(". ")[2]
    after = text[value.end : value.end + _CONTEXT_LENGTH].partition("\n")[0].partition(". ")[0]
    return one_line(before + value.text + after)
