"""What an answer says that the approved wordings rule out or do not bear out, and whether it only rewords one."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import median_low

from gatekeeper.facts.entailment.claims import Assertion, peers, reworded_claims
from gatekeeper.facts.entailment.pairing import counterpart, is_manners, paired
from gatekeeper.facts.entailment.scores import Pair, Score, scores_of
from gatekeeper.facts.meaning.alignment import Alignment
from gatekeeper.facts.meaning.difference import ADDED_MARK, Difference, Sign, added, became
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement

# The model is seldom in between, so little depends on just where these lie.
_UNLIKELY, _LIKELY, _CERTAIN = 0.15, 0.5, 0.9
# How alike a sentence and the approved ones must be for a difference to be plain.
_STEADY, _SAME_SUBJECT = 0.7, 0.55
# A weak hint can only add to those of the rules.
_WEAK_HINT, _STRONG_HINT = 0.5, 0.9
# A longer answer hardly ever says just what one wording does.
_MOST_SENTENCES_TO_CLEAR = 5


class SecondReading:
    """Its methods raise Unscored for the pairs that they need next. Most sentences are settled by their first."""

    def __init__(self, expected: Expectation, answer: Statement, scores: Mapping[str, int]) -> None:
        self._expected, self._answer, self._known = expected, answer, scores

    def weighed_with(self, by_rules: Sequence[Difference]) -> list[Difference]:
        """What the rules found and the model adds, less what the rules plainly misread."""
        own = list(self._differences())
        plain = [each for each in by_rules if each.is_plain]
        if plain and not own and not any(map(self._is_firm, plain)) and self._only_rewords():
            return [*filter(self._is_firm, by_rules)]
        return [*by_rules, *own]

    def _differences(self) -> Iterator[Difference]:
        for claim in self._unbacked(reworded_claims(self._expected, self._answer)):
            if not (difference := self._difference(claim)).strength:
                continue
            if not (habits := self._habits(claim)):
                yield difference
            elif difference.sign is Sign.FLIPPED and Sign.FLIPPED not in habits:
                yield difference.as_hint(min(difference.strength, _STRONG_HINT))

    def _unbacked(self, claims: Sequence[Assertion]) -> list[Assertion]:
        """Those that follow from no approved wording and no source."""
        first = self._scores([each.forward for each in claims])
        doubted = [claim for claim, score in zip(claims, first, strict=True) if score.entailment < _UNLIKELY]
        return [each for each in doubted if not any(score.entailment >= _LIKELY for score in self._grounds(each))]

    def _grounds(self, claim: Assertion) -> list[Score]:
        sourced = counterpart(claim.sentence, [line.sentence for line in self._expected.lines_for(claim.sentence)])
        return self._scores([paired(each, claim.sentence) for each in (*claim.counterparts[1:], sourced) if each])

    def _habits(self, claim: Assertion) -> set[Sign]:
        """How the approved wordings depart from each other on its subject. One more such sentence shows nothing."""
        # Two wordings differ from each other in everything that either of them leaves out.
        approved = [*peers(self._expected, claim)] if len(self._expected.wordings) > 2 else []
        return set(map(self._sign, self._unbacked(approved)))

    def _sign(self, unbacked: Assertion) -> Sign:
        forward, backward = self._scores([unbacked.forward, unbacked.backward])
        if max(forward.contradiction, backward.contradiction) >= _LIKELY:
            return Sign.FLIPPED
        return Sign.ADDED if backward.entailment >= _LIKELY else Sign.CHANGED

    def _difference(self, claim: Assertion) -> Difference:
        sign, is_steady = self._sign(claim), claim.steadiness >= _STEADY
        if sign is Sign.ADDED:
            # Only sources can show that what it adds is not true as well.
            return self._addition(claim, is_plain=is_steady and self._expected.has_sources)
        found = became(sign, self._at_stake(claim), claim.approved.text, claim.sentence.text)
        if sign is Sign.CHANGED:
            return found if is_steady or (claim.is_terse and self._expected.never_varied) else found.as_hint(_WEAK_HINT)
        # Contradictions are rare enough to confirm each other, even with no word in common.
        flip = found._replace(about=found.about | {ADDED_MARK + "contradiction"})
        chances = [
            each.contradiction for each in self._scores([paired(each, claim.sentence) for each in claim.counterparts])
        ]
        if is_steady or claim.is_terse or (claim.likeness >= _SAME_SUBJECT and min(chances) >= _CERTAIN):
            return flip
        # Against a single sentence on a neighbouring subject, the model often sees a contradiction that is none.
        return flip.as_hint(_STRONG_HINT) if median_low(chances) >= _LIKELY else found.as_hint(_WEAK_HINT)

    def _addition(self, claim: Assertion, *, is_plain: bool) -> Difference:
        new = (term for term in claim.sentence.terms if self._expected.is_new(term.concept))
        found = added(Sign.ADDED, claim.sentence, new)
        return found if is_plain and found.about else found.as_hint(0)

    def _at_stake(self, claim: Assertion) -> frozenset[str]:
        concepts, alignment = claim.approved.concepts, self._expected.once(Alignment)
        return frozenset(filter(alignment.is_telling, concepts)) or concepts

    def _only_rewords(self) -> bool:
        """Whether the answer and the wording most like it each follow from the other, sentence by sentence."""
        answer, concepts = self._answer, self._answer.concepts
        wording = min(self._expected.wordings, key=lambda each: len(each.concepts ^ concepts))
        if max(len(wording.sentences), len(answer.sentences)) > _MOST_SENTENCES_TO_CLEAR:
            return False
        if answer.verdict.polarity * wording.verdict.polarity < 0:
            return False
        pairs = []
        for one, other in ((wording, answer), (answer, wording)):
            # Also what is too short to be a claim: "Not refundable" may be the whole of the difference.
            for sentence in (each for each in one.sentences if each.terms and not is_manners(each)):
                if not (premise := counterpart(sentence, other.sentences)):
                    return False
                pairs.append(paired(premise, sentence))
        return bool(pairs) and all(each.entailment >= _CERTAIN for each in self._scores(pairs))

    def _is_firm(self, difference: Difference) -> bool:
        """Whether it is about a value, its limit or rate, or a name. The model takes Portsmouth for Portishead."""
        terms = [term for term in (*self._answer.terms, *self._expected.terms) if term.value or term.is_name]
        texts = {term.text for term in terms}
        if difference.sign is Sign.CHANGED:
            texts.update(term.sentence.text for term in terms if term.value)
        return difference.is_of_a_value or not texts.isdisjoint((difference.before, difference.after))

    def _scores(self, pairs: Sequence[Pair]) -> list[Score]:
        return scores_of(pairs, self._known)
