"""What a person should know before approving some wordings."""

from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from gatekeeper.facts.meaning.clashes import clashes
from gatekeeper.facts.meaning.difference import Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import unfounded
from gatekeeper.facts.meaning.knowledge import Line
from gatekeeper.facts.meaning.names import core_names, whole_name
from gatekeeper.facts.meaning.omissions import core_points
from gatekeeper.facts.meaning.polarity import flips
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
    warnings = [*_wrong_stance(expected, refuse)]
    warnings += () if refuse else (*_against_each_other(expected, today), *_against_sources(expected, today))
    facts = [value.text for value in expected.core_values] if refuse else _facts(expected)
    varies = {value.kind for value in expected.values if expected.is_passing(value)} & expected.volatile_kinds
    return Review(tuple(dict.fromkeys(facts)), quotes, tuple(dict.fromkeys(warnings)), tuple(sorted(map(str, varies))))


def _facts(expected: Expectation) -> list[str]:
    facts = [*(value.text for value in expected.core_values), *(f"any {kind}" for kind in sorted(expected.varies))]
    if expected.wordings and (first := expected.wordings[0]).understood:
        facts += [name for name in map(whole_name, core_names(expected)) if name not in expected.question.text]
        held = {point.concept for point in core_points(expected)} & expected.core_concepts
        held |= frozenset.intersection(*(wording.denied for wording in expected.wordings))
        shown = {term.clause for value in expected.core_values for term in first.stating(value)}
        clauses = (each for at, each in enumerate(first.clauses) if not (each.is_manners or at in shown))
        facts += [quoted(first.reading.sentences[each.sentence].text) for each in clauses if each.concepts & held]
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
    for one, other in pairwise(expected.wordings):
        for clash in clashes(expected, one, other, today):
            sides = sorted((clash.before, clash.after))
            # Two things that some wording says side by side are not each other's rivals.
            if clash.sign is Sign.SWAP or not any(
                all(side in each.text for side in sides) for each in expected.wordings
            ):
                yield f"the agent contradicts itself: {' and '.join(map(quoted, sides))}"


def _against_sources(expected: Expectation, today: date) -> Iterator[str]:
    if not expected.knowledge:
        return
    unapproved = expected.narrowed_to([])
    strangers = {each.normal: each for said in expected.wordings for each in unfounded(unapproved, said, (), today)}
    yield from (f"{value.text} is in none of the sources" for value in strangers.values())
    # Turned round: would the sources, given as an answer, contradict the wordings?
    for _, sentence in _backing(expected) if expected.wordings else ():
        sources = [line.statement for line in expected.background if line.statement is not sentence]
        for flip in flips(expected, sentence, sources) if expected.understands(sentence) else ():
            if flip.proof is not Proof.HINT and 2 * len(flip.about & sentence.concepts) > len(flip.about):
                yield f"the agent says {quoted(flip.before)}, but the sources say {quoted(flip.after)}"
