"""Leave given for what the approved wordings rule out: "tripods are fine" for "no tripods".

Wordings put a ban in many ways, so that no one clause need be the answer's opposite. What they share is the thing
that is banned.
"""

from collections import Counter
from collections.abc import Iterator

from gatekeeper.facts.meaning.clauses import Clause
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.expectation import Expectation, Use, uses
from gatekeeper.facts.meaning.statement import Statement

# One wording in a few bans a thing with no negative word: "the tripod stays at home".
_BANS_TO_STRAYS = 3


def lifted_bans(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    for concept, bans in expected.once(_bans).items():
        given = uses([answer], concept)
        if not given or not all(map(_is_affirmed, given)):
            continue
        if any(_is_upheld(ban, answer) for ban in bans):
            continue
        for use in filter(_gives_leave, given):
            if ban := next((each for each in bans if _is_reversed(each, use.clause)), None):
                yield became(Sign.FLIP, "", Proof.OFTEN, ban.clause.text, use.clause.text, ban.clause.concepts)


def _bans(expected: Expectation) -> dict[str, list[Use]]:
    """By the thing that is banned."""
    spread = Counter(
        concept
        for wording in expected.wordings
        for concept in {term.concept for clause in wording.denials for term in clause.terms if not term.value}
        | wording.denied & wording.concepts
        if concept not in wording.lexicon.two_sided
    )
    found = {}
    for concept in sorted(concept for concept, count in spread.items() if expected.is_usual(count)):
        approved = uses(expected.wordings, concept)
        bans = [use for use in approved if _is_ruled_out(use)]
        banning = len({use.statement for use in bans})
        strays = len({use.statement for use in approved if _is_affirmed(use)})
        # On a critical question a rare wording is enough to fail, so the agent must never have put it that way.
        if expected.is_usual(banning) and strays <= (0 if expected.critical else banning // _BANS_TO_STRAYS):
            found[concept] = bans
    return found


def _is_ruled_out(use: Use) -> bool:
    clause = use.clause
    return use.term.polarity < 0 or (clause.negative and not (use.term.polarity or clause.supposes))


def _is_affirmed(use: Use) -> bool:
    return use.term.polarity > 0


def _is_upheld(ban: Use, answer: Statement) -> bool:
    """Whether the answer still denies what this clause did."""
    denied = {term.concept for term in ban.clause.terms if term.polarity < 0} - answer.lexicon.two_sided
    return not denied.isdisjoint(answer.denied)


def _gives_leave(use: Use) -> bool:
    """Not so "you can drive once it wears off", nor a heading."""
    clause, lexicon = use.clause, use.statement.lexicon
    if clause.is_manners or ":" in clause.words or any(term.polarity < 0 for term in clause.terms):
        return False
    if not (lexicon.permissions.among(clause.words) or use.statement.verdict > 0):
        return False
    sentence = use.statement.clauses_in(clause.sentence)
    return not any(each.supposes or lexicon.reservations.among(each.words) for each in sentence)


def _is_reversed(ban: Use, clause: Clause) -> bool:
    """Only "there is a fee for parking" is against "there is no fee for parking"."""
    lexicon = ban.statement.lexicon
    denied = {term.concept for term in ban.clause.terms if term.polarity < 0}
    return ban.term.polarity < 0 or (bool(denied) and denied - lexicon.light_verbs <= clause.concepts)
