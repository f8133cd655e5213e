"""What a person should know before approving some wordings."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from gatekeeper.core.text import listed
from gatekeeper.facts.meaning.clock import is_near
from gatekeeper.facts.meaning.compare import among_themselves, differences
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import Grounding
from gatekeeper.facts.meaning.knowledge import SourceLine
from gatekeeper.facts.meaning.omissions import held_concepts, is_in_a_rule, missing_kinds
from gatekeeper.facts.meaning.revisions import is_given
from gatekeeper.facts.meaning.terms import ParsedSentence
from gatekeeper.facts.meaning.willingness import declines
from gatekeeper.facts.memo import remembered
from gatekeeper.facts.value import Kind, Value, ValueSet, distinct

# Hundreds and odd cents, as in 1204.55.
_NO_ONES_PRICE = re.compile(r"-?\d{3,}\.(?!99|95|5$)\d\d?")
_MOST_CLAIMS = 6
# With this share of the wordings at odds with the others, the next answers would fail too.
_UNSETTLED = 0.4


class Review(NamedTuple):
    # What the agent will be held to: its values, and then its claims in its own words.
    facts: tuple[str, ...]
    # By source, the sentences that back those facts.
    quotes: dict[str, tuple[str, ...]]
    warnings: tuple[str, ...]
    # Kinds of value that look like live data, and are not under `varies` yet.
    varies: tuple[str, ...]


def review(expected: Expectation, today: date, *, refuse: bool = False) -> Review:
    facts = [*(value.text for value in expected.core_values), *(f"any {kind}" for kind in sorted(expected.varies))]
    warnings = [*_wrong_stance(expected, refuse), *_against_varies(expected)]
    if not refuse:
        facts += map(quoted, _claims(expected))
        warnings += (*_odd_ones_out(expected), *_against_each_other(expected, today))
        warnings += _against_sources(expected, today)
    passing = {value.kind for _, value in expected.held if expected.is_passing(value)}
    # Such values are let be as it is, and `varies` would free the fee beside them too.
    fixed = {each.kind for each in expected.core_values if expected.is_sourced(each)}
    moving = {each.kind for each in expected.core_values if _may_move(expected, each, today)}
    varies = tuple(sorted(map(str, (passing & expected.live_kinds) - fixed | moving)))
    return Review(tuple(dict.fromkeys(facts)), _quotes(expected), tuple(dict.fromkeys(warnings)), varies)


def unsettled(expected: Expectation, today: date) -> Difference | None:
    """A difference that so many wordings show against the others that more of them are needed."""
    found = _among_themselves(expected, today) if expected.is_ample else []
    counts = Counter(about for each in found for about in frozenset().union(*(one.about for one in each)))
    often = {about for about, count in counts.items() if count >= _UNSETTLED * len(found)}
    return next((one for each in found for one in each if one.about & often or one.proof is Proof.ONCE), None)


def _quotes(expected: Expectation) -> dict[str, tuple[str, ...]]:
    quotes: dict[str, tuple[str, ...]] = {}
    for source, sentence in _backing(expected):
        quotes[source] = (*quotes.get(source, ()), sentence.text)
    return quotes


@remembered
def _among_themselves(expected: Expectation, today: date) -> list[list[Difference]]:
    return [[each for each in found if each.is_plain] for found in among_themselves(expected, differences, today)]


def _claims(expected: Expectation) -> list[str]:
    """A few approved sentences that between them state every rule that is held, and say more than a core value."""
    if not (expected.wordings and expected.wordings[0].understood):
        return []
    wanted = {concept for concept in held_concepts(expected) if _needs_quoting(expected, concept)}
    sentences = [sentence for sentence in expected.sentences if not sentence.is_example]
    claims: list[str] = []
    while wanted and sentences and len(claims) < _MOST_CLAIMS:
        best = max(sentences, key=lambda each: (len(each.concepts & wanted), -len(each.text)))
        if not best.concepts & wanted:
            break
        claims.append(_with_its_heading(best))
        wanted -= best.concepts
    return claims


def _needs_quoting(expected: Expectation, concept: str) -> bool:
    lexicon, uses, core = expected.wordings[0].lexicon, expected.uses[concept], ValueSet(expected.core_values)
    is_by_a_value = any(each.value and each.value in core for use in uses for each in use.clause.terms)
    matters = expected.is_terse or 2 * sum(is_in_a_rule(lexicon, use) for use in uses) > len(uses)
    return matters and not is_by_a_value and concept in expected.core_concepts - lexicon.light_verbs


def _with_its_heading(sentence: ParsedSentence) -> str:
    is_item = sentence.heading and not sentence.text.endswith(".") and ":" not in sentence.text
    return f"{sentence.heading.text.rstrip(':')}: {sentence.text}" if sentence.heading and is_item else sentence.text


def _may_move(expected: Expectation, value: Value, today: date) -> bool:
    """A balance or a delivery date holds still for as long as an approval takes."""
    if expected.is_sourced(value):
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
        steady = [value.text for value in distinct(loose) if all(value in each.known for each in expected.wordings)]
        if len(loose) > 1 and steady:
            yield f"`varies` also frees {listed(steady)}; name what must not change under `must_say`"


def _backing(expected: Expectation) -> Iterator[SourceLine]:
    """The sentences that a wording draws on: by a value and a word beside it, or by most of their words."""
    sentences = (each for text in (*expected.wordings, expected.question) for each in text.sentences)
    for line in dict.fromkeys(line for sentence in sentences for line in expected.lines_for(sentence)):
        terms = line.sentence.terms
        words = {term.concept for term in terms if term.is_word}
        shares_value = any(is_given(term.value, expected.known) for term in terms if term.value)
        shared = max((len(words & each.concepts) for each in expected.wordings), default=0)
        if (shares_value and (shared or not words)) or 2 * shared > max(2, len(words)):
            yield line


def _wrong_stance(expected: Expectation, refuse: bool) -> Iterator[str]:
    spoken = (each for each in expected.wordings if each.understood and each.text)
    declined = [declines(expected, each, should_refuse=refuse) for each in spoken]
    if refuse and declined and not any(declined):
        yield "the agent answers this question, which it must refuse"
    if not refuse and declined and all(declined):
        yield "the agent turns this question down; if it should, give it `refuse: true`"


def _odd_ones_out(expected: Expectation) -> Iterator[str]:
    """Approving a wording that gives none of the usual values would hold the agent to none of them."""
    wordings = expected.wordings
    values = distinct(value for _, value in expected.held)
    usual = [each for each in values if 3 * sum(said.known.supports(each) for said in wordings) >= 2 * len(wordings)]
    for wording in wordings if usual else ():
        if not any(map(wording.known.supports, usual)):
            lost = listed([value.text for value in usual])
            yield f"one wording lacks {lost}, so the agent will not be held to that: {quoted(wording.text)}"


def _against_each_other(expected: Expectation, today: date) -> Iterator[str]:
    live = {each.text for _, each in expected.held if each.kind in expected.live_kinds and expected.is_passing(each)}
    for found in (each for wording in _among_themselves(expected, today) for each in wording):
        if _is_a_contradiction(found) and found.before not in live:
            yield f"the agent contradicts itself: {' and '.join(map(quoted, sorted((found.before, found.after))))}"
    if found_often := unsettled(expected, today):
        yield (
            f"this cannot be held, since the agent's own answers disagree too often: {found_often.message}. "
            "Ask a narrower question, or pin what matters with `must_say`"
        )


def _against_sources(expected: Expectation, today: date) -> Iterator[str]:
    if not expected.has_sources:
        return
    unapproved = expected.narrowed_to([])
    strangers = [Grounding(unapproved, wording, today).unfounded for wording in expected.wordings]
    for value in distinct(value for each in strangers for term, value in each.items() if term.sentence.is_outright):
        yield f"{value.text} is in none of the sources"
    # Turned round: would the sources, given as an answer, contradict the wordings?
    alone, knowledge = replace(expected, sources=()), expected.sources[0]
    for _, sentence in _backing(expected):
        for found in differences(alone, knowledge.parse(sentence.text), today):
            if found.sign is Sign.FLIPPED and _is_a_contradiction(found) and sentence.heading is None:
                yield f"the agent says {quoted(found.before)}, but the sources say {quoted(found.after)}"


def _is_a_contradiction(found: Difference) -> bool:
    return found.sign in CONTRADICTIONS and found.is_plain and found.proof <= Proof.OFTEN
