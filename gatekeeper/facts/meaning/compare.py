"""Every way in which one answer departs from the approved wordings."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from datetime import date
from operator import attrgetter

from gatekeeper.facts.meaning import additions, edits, flips, names, omissions, reversals, swaps, values
from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Habit, Proof
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.memo import remembered

Compare = Callable[[Expectation, Statement, date], Iterable[Difference]]
Finder = Callable[[Comparison], Iterable[Difference]]

IN_ANY_LANGUAGE: list[Finder] = [values.replaced_values, omissions.dropped_values]
WITH_WORD_LISTS: list[Finder] = [
    values.superseded_values,
    values.misplaced_values,
    values.requalified_values,
    values.broken_ranges,
    swaps.swaps,
    reversals.reversals,
    flips.opposites,
    flips.concessions,
    flips.softened_denials,
    flips.verdicts,
    names.replaced_names,
    omissions.dropped_claims,
    omissions.lost_subject,
    edits.edits,
    edits.replaced_words,
    additions.promises,
    additions.conditions,
]


@remembered
def differences(expected: Expectation, answer: Statement, today: date) -> list[Difference]:
    """Kept, since a check starts over whenever it gets more answers."""
    comparison = Comparison(expected, answer, today)
    finders = *IN_ANY_LANGUAGE, *(WITH_WORD_LISTS if expected.understands(answer) else ())
    return [each for find in finders for each in find(comparison) if each.strength]


def clashes(expected: Expectation, one: Statement, other: Statement, today: date) -> Iterator[Difference]:
    """Where two single texts cannot both be right. One text does not show what comes and goes, so little counts."""
    found = differences(expected.once(Expectation.narrowed_to, (one,)), other, today)
    return (each for each in found if each.sign in CONTRADICTIONS and each.proof <= Proof.OFTEN)


def among_themselves(expected: Expectation, compare: Compare, today: date) -> Iterator[list[Difference]]:
    """For each approved wording, how it differs from all the others."""
    for wording in expected.wordings if len(expected.wordings) > 1 else ():
        others = expected.narrowed_to([each for each in expected.wordings if each is not wording])
        yield list(compare(others, wording, today))


def habits(expected: Expectation, compare: Compare, today: date) -> dict[str, Habit]:
    """The agent's own variety: by topic, how far the approved wordings differ from each other."""
    count, shares, strengths = len(expected.wordings), Counter[str](), defaultdict[str, float](float)
    # Two wordings differ from each other in everything that either of them leaves out.
    for found in among_themselves(expected, compare, today) if count > 2 else ():
        shares.update({about for each in found if each.is_plain for about in each.about})
        weakest_first = sorted(found, key=attrgetter("strength"))
        for about, strength in {about: each.strength for each in weakest_first for about in each.about}.items():
            strengths[about] += strength
    return {about: Habit(shares[about] / count, strength / count) for about, strength in strengths.items()}
