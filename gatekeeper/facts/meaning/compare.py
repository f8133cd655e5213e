"""Every way in which one answer departs from the approved wordings, the plainest first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date

from gatekeeper.facts.meaning.additions import additions
from gatekeeper.facts.meaning.attachment import swapped_ends, swapped_subjects, swapped_values, swapped_with_sources
from gatekeeper.facts.meaning.bans import lifted_bans
from gatekeeper.facts.meaning.clock import clock_values
from gatekeeper.facts.meaning.difference import Difference, Key
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import unfounded
from gatekeeper.facts.meaning.names import changed_names
from gatekeeper.facts.meaning.omissions import omissions
from gatekeeper.facts.meaning.polarity import flips
from gatekeeper.facts.meaning.qualifiers import changed_qualifiers
from gatekeeper.facts.meaning.restrictions import lifted_restrictions
from gatekeeper.facts.meaning.revisions import Revision, outdated
from gatekeeper.facts.meaning.rivals import replaced_words, rival_words
from gatekeeper.facts.meaning.schedule import changed_days, changed_frequency, longer_weeks
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.values import changed_values, misplaced_values, missing_kinds


def differences(
    expected: Expectation,
    answer: Statement,
    today: date,
    passages: Sequence[Statement] = (),
    edits: Sequence[Revision] = (),
) -> Iterator[Difference]:
    for edit in edits:
        yield from outdated(expected, answer, edit)
    changed = contradictions(expected, answer, today, passages, edits)
    for difference in (*changed, *_added_or_dropped(expected, answer, passages)):
        source = next((edit.source for edit in edits if edit.explains(difference, expected, answer)), "")
        yield difference._replace(follows=source)


def unsteady(expected: Expectation, today: date) -> frozenset[Key]:
    """The signs that half the approved wordings show against the others. For this answer, they hint at nothing."""
    shown: Counter[Key] = Counter()
    for wording in expected.wordings:
        if others := [each for each in expected.wordings if each is not wording]:
            shown.update({each.key for each in differences(expected.narrowed_to(others), wording, today)})
    return frozenset(key for key, count in shown.items() if expected.is_usual(count))


def contradictions(
    expected: Expectation,
    answer: Statement,
    today: date,
    passages: Sequence[Statement] = (),
    edits: Sequence[Revision] = (),
) -> Iterator[Difference]:
    """The values and words that gave way to others, or to nothing."""
    strangers = set(unfounded(expected, answer, passages, today))
    yield from changed_values(expected, answer, strangers, clock_values(answer, today))
    yield from missing_kinds(expected, answer)
    if not expected.understands(answer):
        return
    # An edited sentence must not vouch for an answer that nobody has approved yet.
    edited = {edit.new for edit in edits}
    unedited = [line.statement for line in expected.background if line.statement not in edited]
    yield from misplaced_values(expected, answer)
    yield from swapped_values(expected, answer)
    yield from swapped_with_sources(expected, answer)
    yield from swapped_subjects(expected, answer)
    yield from swapped_ends(expected, answer)
    yield from changed_frequency(expected, answer)
    yield from changed_days(expected, answer)
    yield from longer_weeks(expected, answer)
    yield from changed_qualifiers(expected, answer)
    yield from changed_names(expected, answer)
    yield from flips(expected, answer, unedited)
    yield from lifted_bans(expected, answer)
    yield from rival_words(expected, answer)
    yield from replaced_words(expected, answer)


def _added_or_dropped(expected: Expectation, answer: Statement, passages: Sequence[Statement]) -> Iterator[Difference]:
    if not expected.understands(answer):
        return
    yield from additions(expected, answer, passages)
    yield from lifted_restrictions(expected, answer)
    yield from omissions(expected, answer)
