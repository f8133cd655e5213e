"""A ban, warning or exception that the approved wordings make, each in its own words, and the answer does not.

Whether it was left out or turned round, no clause of the answer denies anything about the same things.
"""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gatekeeper.facts.meaning.clauses import Clause
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement

# The share of the wordings that must make it. One may put it with no negative word: "pets stay at home".
_NEARLY_ALL = 0.8


class Restriction(NamedTuple):
    # Its leading concept, and a clause that makes it.
    concept: str
    text: str
    # What such clauses are about, and those of these things that the wordings name nowhere else.
    family: frozenset[str]
    own: set[str]


def lifted_restrictions(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    if not (restrictions := expected.once(_approved_restrictions)):
        return
    denials = _restrictions(answer)
    denied = answer.denied.union(*denials)
    # A denial in quite new words may be any of them.
    has_unknown = any(things.isdisjoint(expected.spread) for things in denials)
    for concept, text, family, own in restrictions:
        if family & denied:
            continue
        is_gone = concept in own and own.isdisjoint(answer.concepts) and not has_unknown
        # What no source says may be a turn of phrase: "not even a little".
        is_gone = is_gone and (not expected.knowledge or expected.knowledge.mentions(concept))
        proof = Proof.ALWAYS if is_gone and expected.is_ample else Proof.HINT
        yield Difference(Sign.OMISSION, f"not {concept}", proof, f"no longer says {quoted(text)}", text, "", family)


def _approved_restrictions(expected: Expectation) -> list[Restriction]:
    approved = [_restrictions(wording) for wording in expected.wordings if wording.denials]
    spread = Counter(concept for each in approved for concept in frozenset().union(*each))
    found = []
    for concept in sorted(concept for concept, count in spread.items() if expected.is_usual(count)):
        clauses = {things: clause for each in approved for things, clause in each.items() if concept in things}
        family = frozenset().union(*clauses)
        made = sum(any(things & family for things in each) for each in approved)
        if made >= _NEARLY_ALL * len(expected.wordings):
            own = {each for each in family if spread[each] == expected.spread[each]}
            found.append(Restriction(concept, next(iter(clauses.values())).text, family, own))
    return found


def _restrictions(statement: Statement) -> dict[frozenset[str], Clause]:
    """Each clause that denies, by the things that it is about."""
    light = statement.lexicon.light_verbs
    return {(clause.concepts & statement.concepts) - light: clause for clause in statement.denials}
