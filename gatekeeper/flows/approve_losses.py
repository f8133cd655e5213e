"""What the agent is held to now, and no longer would be with more answers approved beside the old ones."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks import before_after
from gatekeeper.checks.contract import Case
from gatekeeper.checks.fragments import content_of
from gatekeeper.checks.subject import Subject
from gatekeeper.facts.meaning.difference import Difference, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.omissions import held_concepts
from gatekeeper.facts.value import ValueSet


def lost_facts(case: Case, widened: Expectation) -> list[str]:
    """The values, and then the claims. Whatever an added answer contradicts is lost, as that answer would pass."""
    subject, kept = case.once(Subject), ValueSet(widened.core_values)
    values = [value.text for value in subject.expected().core_values if value not in kept]
    replies = {reply.text: reply for reply in case.heard}.values()
    departures = (each for reply in replies for each in before_after.inspect(case, reply) if each.before)
    lost = [each for each in departures if _was_held(each, subject) and not _is_still_held(each, subject, widened)]
    values += (each.before for each in lost if each.is_of_a_value)
    claims = (each.before for each in lost if not each.is_of_a_value)
    return [*_distinct(values, case), *map(quoted, _distinct(list(claims), case))]


def _was_held(departure: Difference, subject: Subject) -> bool:
    habits = subject.habits()
    return not all(about in habits and habits[about].share for about in departure.about)


def _is_still_held(departure: Difference, subject: Subject, widened: Expectation) -> bool:
    """A mere hint may be a rewording. It loses a claim only by taking away half of the words that it was held by."""
    if departure.is_plain:
        return False
    if departure.is_of_a_value or departure.sign not in (Sign.DROPPED, Sign.WIDENED):
        return True
    held = subject.parse(departure.before).concepts.intersection(held_concepts(subject.expected()))
    return not held or 2 * len(held.intersection(held_concepts(widened))) > len(held)


def _distinct(facts: Sequence[str], case: Case) -> Iterator[str]:
    """Without those that are another in other words, or a part of it."""
    by_content = {content_of(fact, case.suite.reader): fact for fact in reversed(facts)}
    return (fact for content, fact in reversed(by_content.items()) if not any(content < each for each in by_content))
