"""Which part of another text speaks of the same thing as a sentence, and the two as a pair for the model."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from gatekeeper.facts.entailment.scores import Pair
from gatekeeper.facts.meaning.terms import Mood, ParsedSentence
from gatekeeper.facts.value import Value

# One text may say in several sentences what another says in one.
_MOST_SENTENCES = 3
# So few concepts are an item of a list, and say little alone.
_FRAGMENT = 2


class Counterpart(NamedTuple):
    # The one that shares most comes first.
    sentences: Sequence[ParsedSentence]
    # The sentences in the order of their text.
    text: str
    # The share of the other sentence's concepts that they have.
    cover: float

    @property
    def closest(self) -> ParsedSentence:
        return self.sentences[0]


def is_a_claim(sentence: ParsedSentence) -> bool:
    """Manners, questions and headings may come and go."""
    stated = [each for each in sentence.clauses if not (each.is_manners or each.mood in (Mood.QUESTION, Mood.LABEL))]
    return any(each.terms for each in stated) and len(sentence.concepts) > 1


def is_manners(sentence: ParsedSentence) -> bool:
    return all(each.is_manners for each in sentence.clauses)


def counterpart(sentence: ParsedSentence, among: Sequence[ParsedSentence]) -> Counterpart | None:
    """The few sentences that together have most of its concepts."""
    wanted, chosen = sentence.concepts, list[ParsedSentence]()
    while wanted and among and len(chosen) < _MOST_SENTENCES:
        best = max(among, key=lambda each: (len(each.concepts & wanted), likeness(each, sentence)))
        if best.concepts.isdisjoint(wanted):
            break
        chosen.append(best)
        wanted -= best.concepts
    if not chosen:
        return None
    text = _written(each for each in among if each in chosen)
    return Counterpart(chosen, text, 1 - len(wanted) / len(sentence.concepts))


def likeness(one: ParsedSentence, other: ParsedSentence) -> float:
    ours, theirs = one.concepts_with_heading, other.concepts_with_heading
    return 2 * len(ours & theirs) / (len(ours) + len(theirs) or 1)


def paired(premise: Counterpart, sentence: ParsedSentence) -> Pair:
    """Values are the scanner's to judge, so the model sees each as the premise has it."""
    ours, theirs = _values([sentence]), _values(premise.sentences)
    spare = [value for value in theirs if not any(_is_equal(value, own) for own in ours)]
    hypothesis = _ended(sentence.text)
    for value in ours:
        partner = next((each for each in theirs if _is_equal(each, value)), None)
        if not partner and (partner := next((each for each in spare if each.kind is value.kind), None)):
            spare.remove(partner)
        if partner and hypothesis.count(value.text) == 1:
            hypothesis = hypothesis.replace(value.text, partner.text)
    return Pair(premise.text, _lead(sentence) + hypothesis if _needs_its_heading(sentence) else hypothesis)


def _needs_its_heading(sentence: ParsedSentence) -> bool:
    """As in "Not covered: floods". Any other heading would only be one more thing that the premise does not say."""
    heading = sentence.heading
    is_denied = heading and (
        any(each.is_negative for each in heading.clauses) or any(each.polarity < 0 for each in heading.terms)
    )
    return bool(is_denied) or len(sentence.concepts) <= _FRAGMENT


def _values(sentences: Iterable[ParsedSentence]) -> list[Value]:
    return [term.value for sentence in sentences for term in sentence.terms if term.value]


def _is_equal(one: Value, other: Value) -> bool:
    return one.kind is other.kind and one.normal == other.normal


def _written(sentences: Iterable[ParsedSentence]) -> str:
    parts, heading = [], None
    for sentence in sentences:
        parts.append(("" if sentence.heading is heading else _lead(sentence)) + _ended(sentence.text))
        heading = sentence if sentence.text.endswith(":") else sentence.heading
    return " ".join(parts)


def _lead(sentence: ParsedSentence) -> str:
    return f"{sentence.heading.text.rstrip(':.')}: " if sentence.heading else ""


def _ended(text: str) -> str:
    return f"{text}." if text[-1:].isalnum() else text
