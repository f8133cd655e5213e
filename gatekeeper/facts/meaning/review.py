"""What a person should know before approving some wordings."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from gatekeeper.facts.meaning.compare import contradictions, differences
from gatekeeper.facts.meaning.difference import Difference, Proof, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import clock_values
from gatekeeper.facts.meaning.knowledge import Knowledge, Line
from gatekeeper.facts.meaning.names import core_names
from gatekeeper.facts.meaning.omissions import core_points
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.stance import Stance, stance


class Review(NamedTuple):
    # What the agent will be held to.
    facts: tuple[str, ...]
    # By source, the sentences that back those facts.
    quotes: dict[str, tuple[str, ...]]
    warnings: tuple[str, ...]
    # Kinds of value that look like live data, and are not under `varies` yet.
    varies: tuple[str, ...]


def expectation(
    knowledge: Knowledge, question: str, wordings: Sequence[str], varies: Sequence[str] = ()
) -> Expectation:
    return Expectation(knowledge, knowledge.parse(question), [*map(knowledge.parse, wordings)], varies)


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


def changes(expected: Expectation, wordings: Sequence[str], today: date) -> list[str]:
    """How new wordings differ from the approved ones: what most of them show, and the plainest account of each."""
    seen: dict[object, list[Difference]] = {}
    for wording in wordings:
        found = {each.key: each for each in differences(expected, expected.knowledge.parse(wording), today)}
        for key, difference in found.items():
            seen.setdefault(key, []).append(difference)
    shown: list[Difference] = []
    for first, *others in sorted(seen.values(), key=lambda each: each[0].sign.value):
        needed = {Proof.ALWAYS: len(wordings), Proof.OFTEN: len(wordings) / 2}.get(first.proof, 1)
        if 1 + len(others) >= needed and all(first.about.isdisjoint(each.about) for each in shown):
            shown.append(first)
    return [difference.message for difference in shown]


def _facts(expected: Expectation) -> list[str]:
    facts = [*(value.text for value in expected.core_values), *(f"any {kind}" for kind in sorted(expected.varies))]
    if expected.wordings and expected.wordings[0].understood:
        facts += [name for name, _ in core_names(expected).values() if name not in expected.question.text]
        points = {point.text for point in core_points(expected)}
        facts += [quoted(clause.text) for clause in expected.wordings[0].clauses if clause.text in points]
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
    readable = [wording for wording in expected.wordings if wording.understood]
    answered = [stance(wording.reading, expected.question.text) is Stance.ANSWERED for wording in readable]
    if refuse and answered and all(answered):
        yield "the agent answers this question, which it must refuse"
    if not refuse and answered and not any(answered):
        yield "the agent turns this question down; if it should, give it `refuse: true`"


def _against_each_other(expected: Expectation, today: date) -> Iterator[str]:
    varies = expected.varies | expected.volatile_kinds
    for at, wording in enumerate(expected.wordings[1:], 1):
        earlier = Expectation(expected.knowledge, expected.question, expected.wordings[:at], varies)
        for difference in contradictions(earlier, wording, today):
            if _is_clash(difference, expected, wording):
                yield f"the agent contradicts itself: {quoted(difference.before)} and {quoted(difference.after)}"


def _is_clash(difference: Difference, expected: Expectation, wording: Statement) -> bool:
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
        said = Expectation(expected.knowledge, expected.question, [sentence])
        found = [next(flips(said, each, sources), None) for each in expected.wordings if said.understands(each)]
        if (flipped := [each for each in found if each]) and expected.is_usual(len(flipped)):
            yield f"the agent says {quoted(flipped[0].after)}, but the sources say {quoted(flipped[0].before)}"
