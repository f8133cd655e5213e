"""The sentences that are worth the model's time, each beside what the approved wordings say on its subject."""

from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import median
from typing import NamedTuple

from gatekeeper.facts.entailment.pairing import Counterpart, counterpart, is_a_claim, likeness, paired
from gatekeeper.facts.entailment.scores import Pair
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import ParsedSentence
from gatekeeper.facts.value import Kind

# These bound the model's time for one answer, however long it is and however many wordings are approved.
MOST_CLAIMS = 30
_WORDINGS_TRIED = 3
# The least likeness of two sentences that speak of the same thing. Texts of so few sentences do, whatever their words.
_ALIGNED = 0.45
_TERSE = 2


class Assertion(NamedTuple):
    sentence: ParsedSentence
    within: Statement
    # From the wordings that come closest, the closest first.
    counterparts: Sequence[Counterpart]
    # How like it the usual wording is. Near 1, the agent puts this in much the same words every time.
    steadiness: float
    is_terse: bool

    @property
    def approved(self) -> ParsedSentence:
        return self.counterparts[0].closest

    @property
    def likeness(self) -> float:
        return likeness(self.sentence, self.approved)

    @property
    def forward(self) -> Pair:
        """Does it follow from what was approved?"""
        return paired(self.counterparts[0], self.sentence)

    @property
    def backward(self) -> Pair:
        """Does what was approved follow from it?"""
        own = counterpart(self.approved, self.within.sentences)
        assert own, "they share a concept"
        return paired(own, self.approved)


def reworded_claims(expected: Expectation, answer: Statement) -> list[Assertion]:
    reworded = (each for each in answer.sentences if not expected.says_verbatim(each) and not _is_free(expected, each))
    claims = (_claim(expected, each, answer) for each in islice(filter(is_a_claim, reworded), MOST_CLAIMS))
    return [*filter(None, claims)]


def peers(expected: Expectation, claim: Assertion) -> Iterator[Assertion]:
    """The approved sentences that stand against a claim, each as a claim against the other wordings."""
    for sentence in (each.closest for each in claim.counterparts):
        wording = next(each for each in expected.wordings if sentence in each.sentences)
        if peer := _claim(expected, sentence, wording):
            yield peer


def _claim(expected: Expectation, sentence: ParsedSentence, within: Statement) -> Assertion | None:
    others = [each for each in expected.wordings if each is not within]
    found = [*filter(None, (counterpart(sentence, each.sentences) for each in others))]
    if not found:
        return None
    found.sort(key=lambda each: (-each.cover, -likeness(each.closest, sentence)))
    distinct = [*{each.text: each for each in found}.values()]
    steadiness = median([likeness(each.closest, sentence) for each in found] + [0] * (len(others) - len(found)))
    is_terse = all(len(each.sentences) <= _TERSE for each in (within, *others))
    claim = Assertion(sentence, within, distinct[:_WORDINGS_TRIED], steadiness, is_terse)
    return claim if is_terse or claim.likeness >= _ALIGNED else None


def _is_free(expected: Expectation, sentence: ParsedSentence) -> bool:
    """A new value is an example's, the clock's or a fault. The scanner can tell which, and the model cannot."""
    if Kind.NAME in expected.varies and any(term.is_name for term in sentence.terms):
        return True
    values = (term.value for term in sentence.terms if term.value)
    return any(not (value.kind in expected.freed_kinds or expected.known.supports(value)) for value in values)
