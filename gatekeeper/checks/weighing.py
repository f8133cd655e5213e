"""Whether a difference has shown often enough to be a fault, rather than chance or a misreading."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from gatekeeper.checks.contract import SAMPLES
from gatekeeper.facts.meaning.difference import Difference, Key, Proof, Sign

# True or False once the answers settle it, None while more of them could.
Verdict = bool | None

# How many answers are in hand at each look. The steps are even, so that good and bad answers in turn show as half.
LOOKS = (SAMPLES, 5, 9, 15, 25, 45)
CRITICAL_LOOKS = (30,)
# Shares of the answers. Below the first, a sign is let be. It counts at the second after the last look, which is
# under a half for the sake of answers in turn, and at the third at once.
_SUSPECT, _OFTEN, _NEARLY_ALWAYS = 0.4, 0.45, 0.85
# A fault that shows 3 times in 10 gets this far in 30 answers 99 times in 100.
_OFTEN_IF_CRITICAL = 4
# A fact that comes and goes is in 6 approved wordings and then missing from 15 answers about once in a million.
_LASTING = 15
# The share of those answers that must show it plainly. The rest may only hint at it.
_MOSTLY = 0.7
# In this many ways of putting it, the same new word is a claim and no mere habit.
_RECURRING_WORDINGS = 4
# One lost claim may be denied in one answer, replaced in the next and left out of a third.
_WAYS_TO_LOSE_A_CLAIM = frozenset({Sign.FLIP, Sign.NAME, Sign.RIVAL, Sign.OMISSION})


class Sighting(NamedTuple):
    difference: Difference
    # Which of the answers showed it, and that answer's text.
    place: int
    wording: str


class Scales(NamedTuple):
    """For one look at a question's answers."""

    sightings: Sequence[Sighting]
    among: int
    critical: bool
    # Whether the approved wordings give this sign among themselves, so that it is only the agent's way of talking.
    is_habit: Callable[[Key], bool]

    def verdict(self, plain: Sequence[Sighting]) -> Verdict:
        """`plain` are the sightings of one key that are more than hints."""
        easiest = min((each.difference for each in plain), key=lambda each: each.proof)
        seen = answers_in(plain)
        match easiest.proof:
            case Proof.ONCE:
                return True
            case Proof.TWICE:
                return seen >= 2 or (None if self.critical or self.among < LOOKS[2] else False)
            case Proof.OFTEN:
                often = self._is_often(seen)
                borne_out = [] if often else self._borne_out(plain)
                if not borne_out or self.is_habit(easiest.key):
                    return often
                lasting = self._lasts_in({each.wording for each in borne_out}, 2)
                return often if lasting is False else lasting
            case Proof.RECURRING:
                wordings = min({each.wording for each in plain}, {each.difference.after for each in plain}, key=len)
                return seen >= _NEARLY_ALWAYS * self.among and self._lasts_in(wordings, _RECURRING_WORDINGS)
            case _:
                share = answers_in(self._borne_out(plain)) / self.among
                return share >= _MOSTLY if self.among >= _LASTING else share > 1 / 2 and None

    def _is_often(self, seen: int) -> Verdict:
        if self.critical:
            return seen >= _OFTEN_IF_CRITICAL or None
        if self.among <= SAMPLES:
            return None
        if self.among >= LOOKS[-1]:
            return seen >= _OFTEN * self.among
        return seen >= _SUSPECT * self.among and (seen >= _NEARLY_ALWAYS * self.among or None)

    def _borne_out(self, plain: Sequence[Sighting]) -> list[Sighting]:
        """The plain sightings of this fault under any sign, provided that every answer at least hints at it."""
        first, about = plain[0].difference, frozenset().union(*(each.difference.about for each in plain))

        def is_akin(other: Difference) -> bool:
            # All flips share one key, so they too must be about the same thing.
            if other.sign is first.sign and other.sign is not Sign.FLIP:
                return other.key == first.key
            return {first.sign, other.sign} <= _WAYS_TO_LOSE_A_CLAIM and not about.isdisjoint(other.about)

        akin = [each for each in self.sightings if is_akin(each.difference)]
        return (
            [each for each in akin if each.difference.proof is not Proof.HINT] if answers_in(akin) == self.among else []
        )

    def _lasts_in(self, wordings: set[str], at_least: int) -> Verdict:
        """One misread wording, or a fixed footer, would show again and again. So it takes several."""
        if len(wordings) < min(at_least, (self.among + 1) // 2):
            return False
        return self.among >= _LASTING or None


def answers_in(sightings: Iterable[Sighting]) -> int:
    return len({each.place for each in sightings})
