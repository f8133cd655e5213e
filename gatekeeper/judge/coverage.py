"""The values in the sources that no question draws out, and that could therefore go wrong unseen."""

from collections.abc import Iterable

from gatekeeper.checks.contract import Suite
from gatekeeper.facts.meaning.revisions import is_given
from gatekeeper.facts.value import Kind, Value, ValueSet
from gatekeeper.report.model import Coverage, UncoveredFact
from gatekeeper.text import one_line

# Headings and numbering are full of these, and would bury the prices and phone numbers.
_MINOR_KINDS = (Kind.NAME, Kind.ORDINAL)


def coverage(suite: Suite, said: Iterable[Value]) -> Coverage:
    drawn_out, seen = ValueSet(said), ValueSet()
    facts, uncovered = 0, []
    for source in suite.inputs.sources:
        reading = suite.reader.read(source.text)
        for value in reading.values:
            if value.kind in _MINOR_KINDS or value in seen:
                continue
            seen.update([value])
            facts += 1
            if not is_given(value, drawn_out):
                uncovered.append(UncoveredFact(source.name, value.text, _around(value, reading.text)))
    return Coverage(facts, tuple(uncovered))


def _around(value: Value, text: str, reach: int = 90) -> str:
    before = text[max(0, value.start - reach) : value.start].rpartition("\n")[2].rpartition(". ")[2]
    after = text[value.end : value.end + reach].partition("\n")[0].partition(". ")[0]
    return one_line(before + value.text + after)
