"""Whether a difference has shown often enough to be a fault, rather than chance or a misreading."""

import re
from collections.abc import Iterable, Sequence
from math import sqrt
from typing import NamedTuple

from gatekeeper.checks.contract import SAMPLES
from gatekeeper.facts.meaning.difference import Difference, Habit, Proof

# True or False once the answers settle it, None while more of them could.
Verdict = bool | None

# How many answers are in hand at each look. The steps are even, so that good and bad answers in turn show as half.
LOOKS = (SAMPLES, 5, 9, 15, 25, 45)
CRITICAL_LOOKS = (30,)
# Shares of the answers, for a sign that must show often. Below the first, it is let be. It counts at the second after
# the last look, which is under a half for the sake of answers in turn, and at the third at once.
_SUSPECT, _OFTEN, _NEARLY_ALWAYS = 0.4, 0.45, 0.85
# A fault that shows 3 times in 10 gets this far in 30 answers 99 times in 100.
_OFTEN_IF_CRITICAL = 4
# For any other sign: the share that counts, or else the mean strength, in no fewer than so many answers. A way of
# talking that 7 answers in 10 have is missing from 8 approved wordings less than once in 10,000 approvals.
_MOSTLY, _STRONG, _LASTING = 0.7, 0.65, 15
# Among themselves the wordings have one fewer to go by, and so show more hints than a new answer does.
_OF_THE_USUAL_STRENGTH = 0.5
# How far the answers must lead the wordings, times the root of the count, to be worth more, and to need no more.
_WORTH_A_LOOK, _BEYOND_CHANCE = -0.1, 1.1
# A misread wording gives the same hint again and again, so hints must show in two, or in all of so few as this. Where
# the sentence itself is always the same, as a footer is, they must be stronger.
_SEVERAL_WAYS, _STRONG_IN_ONE_FORM = 3, 0.8
# A new reference number makes no new form.
_DIGITS = re.compile(r"\d+")


NO_HABIT = Habit()


class Sighting(NamedTuple):
    difference: Difference
    # Which of the answers showed it, and that answer's text.
    place: int
    wording: str


class Tally(NamedTuple):
    """The sightings that are about one thing, among so many answers."""

    sightings: Sequence[Sighting]
    among: int
    # How many of them differ.
    wordings: int
    critical: bool
    habit: Habit = NO_HABIT

    def verdict(self) -> Verdict:
        on_sight = bool(self.needing(Proof.ONCE)) and not self.habit.share
        verdicts = [on_sight, self._twice(), self._often(), self._mostly()]
        return any(verdicts) or (None if None in verdicts else False)

    def needing(self, proof: Proof) -> list[Sighting]:
        """The plain sightings that need no more than this proof."""
        return [each for each in self.sightings if each.difference.is_plain and each.difference.proof <= proof]

    @property
    def is_persistent(self) -> bool:
        return self._mean_strength() >= _MOSTLY

    def _share(self, proof: Proof) -> float:
        return answers_in(self.needing(proof)) / self.among - self.habit.share

    def _mean_strength(self) -> float:
        strongest = [0.0] * self.among
        for difference, place, _ in self.sightings:
            strongest[place] = max(strongest[place], difference.strength)
        usual = self.habit.share + _OF_THE_USUAL_STRENGTH * self.habit.strength
        return round(sum(strongest) / self.among - usual, 6)

    def _twice(self) -> Verdict:
        """The same text twice is one reading of it, and may be one misreading."""
        sightings = [] if self.habit.share else self.needing(Proof.TWICE)
        is_steady = answers_in(sightings) > SAMPLES and self._share(Proof.TWICE) >= _NEARLY_ALWAYS
        if is_steady or len({each.wording for each in sightings}) > 1:
            return True
        return None if sightings and (self.critical or self.among < LOOKS[2]) else False

    def _often(self) -> Verdict:
        seen, share = answers_in(self.needing(Proof.OFTEN)), self._share(Proof.OFTEN)
        if seen and self.critical and not self.habit.share:
            return seen >= _OFTEN_IF_CRITICAL or None
        if self.among <= SAMPLES:
            return None if share > 0 else False
        if self.among >= LOOKS[-1]:
            return share >= _OFTEN
        return share >= _SUSPECT and (share >= _NEARLY_ALWAYS or None)

    def _mostly(self) -> Verdict:
        forms = {
            wording if each.is_of_a_value else _DIGITS.sub("", each.after or wording)
            for each, _, wording in self.sightings
        }
        least = _SEVERAL_WAYS if self.among >= _LASTING and self.wordings <= _SEVERAL_WAYS else 2
        if len({each.wording for each in self.sightings}) < least:
            lead = self._share(Proof.MOSTLY) - _MOSTLY
        else:
            lead = self._mean_strength() - (_STRONG if len(forms) >= least else _STRONG_IN_ONE_FORM)
        # The more answers there are, the less their mean is off by chance.
        lead *= sqrt(self.among)
        if self.among < _LASTING:
            return lead >= _WORTH_A_LOOK and None
        is_last_look = self.among >= (CRITICAL_LOOKS if self.critical else LOOKS)[-1]
        return lead >= 0 and (is_last_look or lead >= _BEYOND_CHANCE or None)


def answers_in(sightings: Iterable[Sighting]) -> int:
    return len({each.place for each in sightings})
