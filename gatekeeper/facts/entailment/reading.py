"""What an answer says that the approved wordings rule out or do not bear out, and whether it only rewords one."""

from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean

from gatekeeper.facts.entailment.claims import Assertion, peers, reworded_claims
from gatekeeper.facts.entailment.pairing import counterpart, is_manners, paired
from gatekeeper.facts.entailment.scores import Pair, Score, scores_of
from gatekeeper.facts.meaning.difference import ADDED_MARK, Difference, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement

# The model is seldom in between, so little depends on just where these lie.
_UNLIKELY, _LIKELY, _CERTAIN = 0.25, 0.5, 0.9
# With one wording there is nothing to average, and no variety to go by.
_REMOTE = 0.005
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
        for claim, sign, chance in self._departures(reworded_claims(self._expected, self._answer)):
            if self._is_sourced(claim) or self._is_a_habit(claim):
                continue
            # Marked, so that what the rules misread among the wordings excuses nothing that the model sees.
            about = frozenset(ADDED_MARK + each for each in claim.approved.concepts)
            found = became(sign, about, claim.approved.text, claim.sentence.text)
            # Against a sentence on a neighbouring subject, the model often sees a contradiction that is none.
            yield found if claim.is_steady or claim.is_terse or chance >= _CERTAIN else found.as_hint(_CERTAIN)

    def _departures(self, claims: Sequence[Assertion]) -> Iterator[tuple[Assertion, Sign, float]]:
        """Those that the wordings do not bear out, each with the chance of a contradiction."""
        least = _REMOTE if self._expected.never_varied else _UNLIKELY
        for claim in self._doubted(claims):
            # One odd word in a wording can mislead the model, so the scores against the closest few are averaged.
            both_ways = list(zip(self._scores(claim.forward), self._scores(claim.backward), strict=True))
            support = fmean(min(there.entailment, 1 - back.contradiction) for there, back in both_ways)
            chance = fmean(max(there.contradiction, back.contradiction) for there, back in both_ways)
            sign = Sign.ADDED if fmean(back.entailment for _, back in both_ways) >= _LIKELY else Sign.CHANGED
            if support < _UNLIKELY and chance >= _LIKELY:
                yield claim, Sign.FLIPPED, chance
            # Only sources can show that what it adds is not true as well.
            elif support < least and claim.is_steady and (sign is Sign.CHANGED or self._expected.has_sources):
                yield claim, sign, chance

    def _doubted(self, claims: Sequence[Assertion]) -> Iterator[Assertion]:
        """Where the wordings vary, a sentence need not follow from them. It must only not be ruled out."""
        for claim, score in zip(claims, self._scores([each.forward[0] for each in claims]), strict=True):
            if score.entailment < _CERTAIN if claim.is_steady else score.contradiction >= _UNLIKELY:
                yield claim

    def _is_sourced(self, claim: Assertion) -> bool:
        lines = counterpart(claim.sentence, [line.sentence for line in self._expected.lines_for(claim.sentence)])
        return lines is not None and self._scores([paired(lines, claim.sentence)])[0].entailment >= _LIKELY

    def _is_a_habit(self, claim: Assertion) -> bool:
        """Whether the approved sentences on its subject mostly depart from each other too."""
        # Two wordings differ from each other in everything that either of them leaves out.
        approved = [*peers(self._expected, claim)] if len(self._expected.wordings) > 2 else []
        return 2 * len([*self._departures(approved)]) > len(approved)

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
