"""One answer beside what is expected of it, and the one way in which a term of it is weighed.

A term's rivals are the approved or sourced terms that it rules out: another value, an opposite, the same word denied.
It is in conflict if it fits a rival's place clearly better than that of any term that agrees with it.
"""

from collections.abc import Iterable, Set
from datetime import date
from typing import NamedTuple

from propcache.api import cached_property

from gatekeeper.facts.meaning.alignment import Alignment, Match
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became, topics
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import Grounding
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import OPPOSITE_BOUNDS, ParsedSentence, Term
from gatekeeper.facts.memo import Memo
from gatekeeper.facts.value import Kind

# The least fit, and the least lead over every agreeing term, for a conflict to be beyond doubt, plain, or a hint.
_CERTAIN, _PLAIN, _HINT = (0.8, 0.4), (0.45, 0.2), (0.2, 0.0)
# A looser fit is as certain where nothing at all agrees.
_UNRIVALLED = (0.65, 0.65)
# A rival that the answer also repeats elsewhere counts nearly as much as an approved term that agrees.
_ECHO_WEIGHT = 0.9
# Terms are compared in pairs, so only so many of an answer's are. That keeps the time for a runaway answer bounded.
MOST_TERMS = 2000
MOST_VALUES = 120
_FEW_SENTENCES, _RATE_REACH = 3, 4


class Conflict(NamedTuple):
    term: Term
    rival: Term
    fit: float
    # By how much it fits the rival's place better than any of its own.
    lead: float

    @property
    def is_plain(self) -> bool:
        return self._reaches(_PLAIN)

    def graded(self, difference: Difference) -> Difference:
        if self._reaches(_CERTAIN) or self._reaches(_UNRIVALLED):
            return difference._replace(proof=Proof.OFTEN)
        return difference if self.is_plain else difference.as_hint(0.3 + 0.6 * self.fit + 0.7 * self.lead)

    def _reaches(self, least: tuple[float, float]) -> bool:
        return self.fit >= least[0] and self.lead >= least[1]


class Comparison(Memo):
    def __init__(self, expected: Expectation, answer: Statement, today: date) -> None:
        self.expected, self.answer, self.lexicon = expected, answer, answer.lexicon
        self.alignment = expected.once(Alignment)
        self.grounding = expected.once(Grounding, answer, today)

    @cached_property
    def reworded(self) -> list[ParsedSentence]:
        """The answer's sentences, but for those that were approved word for word."""
        sentences, room = [], MOST_TERMS
        for sentence in self.answer.sentences:
            if room > 0 and not self.expected.says_verbatim(sentence):
                sentences.append(sentence)
                room -= len(sentence.terms)
        return sentences

    @property
    def is_brief(self) -> bool:
        """Whether the answer is short, or approved word for word but for a few sentences."""
        return len(self.reworded) <= _FEW_SENTENCES

    @cached_property
    def words(self) -> list[Term]:
        """The reworded terms, but for values. A balance of $0 is not something for free."""
        terms = (term for sentence in self.reworded for term in sentence.terms if not term.value)
        return [term for term in terms if not (term.is_implied and Kind.MONEY in self.expected.freed_kinds)]

    @cached_property
    def lost(self) -> frozenset[str]:
        """The concepts of every wording that the answer lacks, and that matter."""
        expected = self.expected
        lost = expected.core_concepts - self.answer.concepts - self.lexicon.slight - expected.question.concepts
        return lost - expected.varying_names

    @cached_property
    def gained(self) -> set[str]:
        """The answer's concepts that no wording has, nor the question."""
        return set(filter(self.expected.is_new, self.answer.concepts - self.lexicon.slight))

    def restyling(self, apart_from: Set[str] = frozenset()) -> float:
        """From 0 to 1, where a third of the answer's words are new. Among many, any one of them means little."""
        return min(1, 3 * len(self.gained - apart_from) / (1 + len(self.answer.concepts - apart_from)))

    def new_words(self, sentence: ParsedSentence) -> list[Term]:
        return [term for term in sentence.terms if term.is_word and term.concept in self.gained]

    def uses(self, concept: str, beside: Term) -> list[Term]:
        """Its mentions in the approved wordings, and in what the sources say on the subject of that term."""
        lines = (line for _, line in self.expected.lines_for(beside.sentence) if concept in line.concepts)
        sourced = (use for line in lines for use in line.terms if use.concept == concept)
        return [*self.expected.uses.get(concept, ()), *sourced]

    def conflict(self, term: Term, rivals: Iterable[Term], agreeing: Iterable[Term]) -> Conflict | None:
        fit, rival = self._attested(term, list(rivals))
        if not rival or fit < _HINT[0]:
            return None
        # Where the answer makes the rival's claim as well, in a place that fits, this term is about something else.
        echoes = (each for each in self.answer.by_concept.get(rival.concept, ()) if _echoes(each, term, rival))
        echo = self.alignment.best(rival, echoes).fit
        lead = fit - max(self.alignment.best(term, agreeing).fit, _ECHO_WEIGHT * echo)
        return Conflict(term, rival, fit, lead) if lead >= _HINT[1] else None

    def reported(self, sign: Sign, term: Term, rival: Term) -> Difference:
        """Two words, or the two sentences in which one word stands."""
        before, after = (each.sentence.text if term.concept == rival.concept else each.text for each in (rival, term))
        shared = (each for each in term.sentence.terms if each.concept in rival.sentence.concepts)
        about = topics(each for each in shared if self.alignment.is_telling(each.concept))
        # Signs in different claims must not confirm each other by a mere "can".
        about = (about | {rival.concept}) - self.lexicon.light_verbs
        return became(sign, about or frozenset({rival.concept}), before, after)

    def _attested(self, term: Term, rivals: list[Term]) -> Match:
        """Among many wordings one may be misread, so a rival needs a second, or a source."""
        fit, rival = self.alignment.best(term, rivals)
        if self.expected.is_ample and rival in self.expected.terms:
            fit = (fit + self.alignment.best(term, (each for each in rivals if each is not rival)).fit) / 2
        return Match(fit, rival)


def _echoes(mention: Term, term: Term, rival: Term) -> bool:
    if term.leaning * rival.leaning < 0 and not term.value:
        return mention.leaning == rival.leaning and mention.is_asked == rival.is_asked
    is_only_implied = term.is_word and not mention.is_word and mention.clause is term.clause
    return mention is not term and not (is_only_implied or rules_out(mention, rival))


def rules_out(one: Term, other: Term) -> bool:
    """Of two mentions of one concept: whether one is denied, or has the opposite limit or another rate."""
    is_per_another = one.rate and other.rate and _counted_by(one).isdisjoint(_counted_by(other))
    if one.polarity * other.polarity < 0 or is_per_another:
        return True
    if one.value and other.value and len({one.value.per, other.value.per} - {None}) == 2:
        return True
    if one.clause.is_negative != other.clause.is_negative:
        return bool(one.bound) and one.bound == other.bound and one.clause.concepts == other.clause.concepts
    # "Cancel 24 hours ahead, or pay $30" is "within 24 hours it is $30": the limit has moved to the other outcome.
    return {one.bound, other.bound} in OPPOSITE_BOUNDS and not (_took_in(one, other) or _took_in(other, one))


def _counted_by(term: Term) -> set[str]:
    """The "month" of "$15 for each remaining month" as well."""
    near = (each for each in term.clause.terms if 0 < each.first - term.after <= _RATE_REACH)
    return {term.rate, *(each.concept for each in near if each.is_word)}


def _took_in(one: Term, other: Term) -> bool:
    """Whether its clause has a value that the other's sentence keeps in a clause of its own."""
    apart = other.sentence.concepts - other.clause.concepts
    return any(each.value and each.concept in apart for each in one.clause.terms)
