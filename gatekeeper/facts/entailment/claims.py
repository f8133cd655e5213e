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
# The least likeness among the wordings of a sentence that is always put in much the same words.
_STEADY = 0.7


class Assertion(NamedTuple):
    sentence: ParsedSentence
    within: Statement
    # From the wordings that come closest, the closest first.
    counterparts: Sequence[Counterpart]
    # Whether the agent puts this in much the same words every time.
    is_steady: bool
    is_terse: bool

    @property
    def approved(self) -> ParsedSentence:
        return self.counterparts[0].closest

    @property
    def forward(self) -> list[Pair]:
        """Does it follow from what was approved?"""
        return [paired(each, self.sentence) for each in self.counterparts]

    @property
    def backward(self) -> list[Pair]:
        """Does what was approved follow from it?"""
        approved = (each.closest for each in self.counterparts)
        return [paired(own, each) for each in approved if (own := counterpart(each, self.within.sentences))]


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
    approved = found[0].closest
    is_terse = all(len(each.sentences) <= _TERSE for each in (within, *others))
    if not is_terse and likeness(sentence, approved) < _ALIGNED:
        return None
    # A single wording is always like itself. Unless it is terse, the new sentence must be like it too.
    usual = sentence if len(others) == 1 and not is_terse else approved
    steadiness = median([likeness(each.closest, usual) for each in found] + [0] * (len(others) - len(found)))
    return Assertion(sentence, within, distinct[:_WORDINGS_TRIED], steadiness >= _STEADY, is_terse)


def _is_free(expected: Expectation, sentence: ParsedSentence) -> bool:
    """A new value is an example's, the clock's or a fault. The scanner can tell which, and the model cannot."""
    if Kind.NAME in expected.varies and any(term.is_name for term in sentence.terms):
        return True
    values = (term.value for term in sentence.terms if term.value)
    return any(not (value.kind in expected.freed_kinds or expected.known.supports(value)) for value in values)
