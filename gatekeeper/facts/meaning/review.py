"""What a person should know before approving some wordings."""

import re
from collections.abc import Iterator
from datetime import date
from itertools import pairwise
from typing import NamedTuple

from gatekeeper.core.text import listed
from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.clashes import clashes
from gatekeeper.facts.meaning.clock import is_near
from gatekeeper.facts.meaning.difference import Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import unfounded
from gatekeeper.facts.meaning.knowledge import SourceLine
from gatekeeper.facts.meaning.names import core_names, whole_name
from gatekeeper.facts.meaning.omissions import core_points
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.revisions import is_given
from gatekeeper.facts.meaning.values import missing_kinds
from gatekeeper.facts.meaning.willingness import declines
from gatekeeper.facts.value import Kind, Value, ValueSet

# Hundreds and odd cents, as in 1204.55.
_NO_ONES_PRICE = re.compile(r"-?\d{3,}\.(?!99|95|5$)\d\d?")


class Review(NamedTuple):
    # What the agent will be held to.
    facts: tuple[str, ...]
    # By source, the sentences that back those facts.
    quotes: dict[str, tuple[str, ...]]
    warnings: tuple[str, ...]
    # Kinds of value that look like live data, and are not under `varies` yet.
    varies: tuple[str, ...]


def review(expected: Expectation, today: date, *, refuse: bool = False) -> Review:
    warnings = [*_wrong_stance(expected, refuse)]
    warnings += (
        ()
        if refuse
        else (*_odd_ones_out(expected), *_against_each_other(expected, today), *_against_sources(expected, today))
    )
    facts = [value.text for value in expected.core_values] if refuse else _facts(expected)
    varies = {value.kind for value in expected.values if expected.is_passing(value)} & expected.volatile_kinds
    varies |= {value.kind for value in expected.core_values if _may_move(expected, value, today)}
    warnings += _against_varies(expected)
    return Review(
        tuple(dict.fromkeys(facts)),
        quotes_for(expected),
        tuple(dict.fromkeys(warnings)),
        tuple(sorted(map(str, varies))),
    )


def quotes_for(expected: Expectation) -> dict[str, tuple[str, ...]]:
    quotes: dict[str, tuple[str, ...]] = {}
    for source, sentence in _backing(expected):
        quotes[source] = (*quotes.get(source, ()), sentence.text)
    return quotes


def _may_move(expected: Expectation, value: Value, today: date) -> bool:
    """A balance or a delivery date holds still for as long as an approval takes."""
    if any(known.supports(value) for known in (expected.knowledge.values, ValueSet(expected.pinned))):
        return False
    if value.kind is Kind.MONEY:
        return bool(_NO_ONES_PRICE.fullmatch(value.figure or ""))
    return value.kind is Kind.DATE and is_near(value, today, days=7)


def _against_varies(expected: Expectation) -> Iterator[str]:
    for missing in (each for wording in expected.wordings for each in missing_kinds(expected, wording)):
        yield f"{missing.message}, though `varies` asks for one"
    # It frees a whole kind, and so also the fee that stands beside the balance.
    for kind in sorted(expected.varies) if expected.wordings else ():
        alike = [value for value in expected.wordings[0].values if value.kind is kind]
        loose = [value for value in alike if not ValueSet(expected.pinned).supports(value)]
        steady = [value.text for value in loose if all(value in wording.known for wording in expected.wordings)]
        if len(loose) > 1 and steady:
            yield f"`varies` also frees {listed(steady)}; name what must not change under `must_say`"


def _facts(expected: Expectation) -> list[str]:
    facts = [*(value.text for value in expected.core_values), *(f"any {kind}" for kind in sorted(expected.varies))]
    if expected.wordings and (first := expected.wordings[0]).understood:
        names = (
            name for name in map(whole_name, core_names(expected)) if fold(name) not in fold(expected.question.text)
        )
        facts += [name for name in names if not any(name.lower() in wording.text for wording in expected.wordings)]
        held = {point.concept for point in core_points(expected)} & expected.core_concepts
        held |= frozenset.intersection(*(wording.denied for wording in expected.wordings))
        shown = {term.clause for value in expected.core_values for term in first.stating(value)}
        live = {term.sentence for term in first.terms if term.value and term.value.kind in expected.live_kinds}
        shown.update(at for at, each in enumerate(first.clauses) if each.sentence in live)
        clauses = (each for at, each in enumerate(first.clauses) if not (each.is_manners or at in shown))
        facts += [quoted(first.reading.sentences[each.sentence].text) for each in clauses if each.concepts & held]
    return facts


def _backing(expected: Expectation) -> Iterator[SourceLine]:
    """The sentences that a wording draws on: by a value and a word beside it, or by most of their words."""
    for line in expected.background:
        sentence = line.statement
        shares_value = any(is_given(value, expected.known) for value in sentence.values)
        shared = max((len(sentence.concepts & each.concepts) for each in expected.wordings), default=0)
        if (shares_value and (shared or not sentence.concepts)) or 2 * shared > max(2, len(sentence.concepts)):
            yield line


def _wrong_stance(expected: Expectation, refuse: bool) -> Iterator[str]:
    declined = [declines(expected, each, should_refuse=refuse) for each in expected.wordings if each.understood]
    if refuse and declined and not any(declined):
        yield "the agent answers this question, which it must refuse"
    if not refuse and declined and all(declined):
        yield "the agent turns this question down; if it should, give it `refuse: true`"


def _odd_ones_out(expected: Expectation) -> Iterator[str]:
    """Approving a wording that gives none of the usual values would hold the agent to none of them."""
    wordings = expected.wordings
    usual = [
        each for each in expected.values if 3 * sum(said.known.supports(each) for said in wordings) >= 2 * len(wordings)
    ]
    for wording in wordings if usual else ():
        if not any(map(wording.known.supports, usual)):
            lost = listed([value.text for value in usual])
            yield f"one wording lacks {lost}, so the agent will not be held to that: {quoted(wording.text)}"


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
