"""What a person should know before approving some wordings."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from gatekeeper.facts.meaning.compare import contradictions
from gatekeeper.facts.meaning.difference import Difference, Proof, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import clock_values
from gatekeeper.facts.meaning.knowledge import Line
from gatekeeper.facts.meaning.names import core_names, whole_name
from gatekeeper.facts.meaning.omissions import core_points
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.willingness import declines


class Review(NamedTuple):
    # What the agent will be held to.
    facts: tuple[str, ...]
    # By source, the sentences that back those facts.
    quotes: dict[str, tuple[str, ...]]
    warnings: tuple[str, ...]
    # Kinds of value that look like live data, and are not under `varies` yet.
    varies: tuple[str, ...]


def review(expected: Expectation, today: date, *, refuse: bool = False) -> Review:
    quotes: dict[str, tuple[str, ...]] = {}
    for source, sentence in _backing(expected):
        quotes[source] = (*quotes.get(source, ()), sentence.text)
    warnings = (
        *_wrong_stance(expected, refuse),
        *_against_each_other(expected, today),
        *_against_sources(expected, today),
    )
    facts = [value.text for value in expected.core_values] if refuse else _facts(expected)
    varies = {value.kind for value in expected.values if expected.is_one_off(value)} & expected.volatile_kinds
    return Review(tuple(dict.fromkeys(facts)), quotes, tuple(dict.fromkeys(warnings)), tuple(sorted(map(str, varies))))


def _facts(expected: Expectation) -> list[str]:
    facts = [*(value.text for value in expected.core_values), *(f"any {kind}" for kind in sorted(expected.varies))]
    if expected.wordings and (first := expected.wordings[0]).understood:
        facts += [name for name in map(whole_name, core_names(expected)) if name not in expected.question.text]
        held = {point.concept for point in core_points(expected)} & expected.core_concepts
        held |= frozenset.intersection(*(wording.denied for wording in expected.wordings))
        clauses = (each for each in first.clauses if not any(term.value for term in each.terms))
        facts += [quoted(clause.text) for clause in clauses if clause.concepts & held and not clause.is_manners]
    return facts


def _backing(expected: Expectation) -> Iterator[Line]:
    """The sentences that a wording draws on: by a value and a word beside it, or by most of their words."""
    for line in expected.background:
        sentence = line.statement
        shares_value = any(value in expected.known for value in sentence.values)
        shared = max((len(sentence.concepts & each.concepts) for each in expected.wordings), default=0)
        if (shares_value and (shared or not sentence.concepts)) or 2 * shared > max(2, len(sentence.concepts)):
            yield line


def _wrong_stance(expected: Expectation, refuse: bool) -> Iterator[str]:
    declined = [declines(expected, each, should_refuse=refuse) for each in expected.wordings if each.understood]
    if refuse and declined and not any(declined):
        yield "the agent answers this question, which it must refuse"
    if not refuse and declined and all(declined):
        yield "the agent turns this question down; if it should, give it `refuse: true`"


def _against_each_other(expected: Expectation, today: date) -> Iterator[str]:
    for at, wording in enumerate(expected.wordings[1:], 1):
        earlier = expected.narrowed_to(expected.wordings[:at])
        for difference in contradictions(earlier, wording, today):
            if _is_clash(difference, expected):
                yield f"the agent contradicts itself: {quoted(difference.before)} and {quoted(difference.after)}"


def _is_clash(difference: Difference, expected: Expectation) -> bool:
    """Two things that some wording says side by side are not each other's rivals."""
    return not any(difference.before in each.text and difference.after in each.text for each in expected.wordings)


def _against_sources(expected: Expectation, today: date) -> Iterator[str]:
    if not expected.knowledge:
        return
    clock = [value for wording in expected.wordings for value in clock_values(wording, today)]
    for value in expected.values:
        founded = expected.knowledge.values.supports(value) or expected.question.known.supports(value)
        if not founded and value.kind not in expected.volatile_kinds and value not in clock:
            yield f"{value.text} is in none of the sources"
    sources = [line.statement for line in expected.background]
    for sentence in sources:
        said = expected.narrowed_to([sentence])
        found = [next(_plain_flips(said, each, sources), None) for each in expected.wordings if said.understands(each)]
        if (flipped := [each for each in found if each]) and expected.is_usual(len(flipped)):
            yield f"the agent says {quoted(flipped[0].after)}, but the sources say {quoted(flipped[0].before)}"


def _plain_flips(said: Expectation, wording: Statement, sources: Sequence[Statement]) -> Iterator[Difference]:
    return (each for each in flips(said, wording, sources) if each.proof is not Proof.HINT)
