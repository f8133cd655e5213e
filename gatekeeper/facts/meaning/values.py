"""Values that changed or went missing."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import DIGIT_KINDS, Expectation, uses_of_value
from gatekeeper.facts.meaning.schedule import has_like_span
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.tokens import concept_of
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet

# The new values among which an old one's successor is sought. This keeps a long table linear.
_MOST_RIVALS = 12


def changed_values(
    expected: Expectation, answer: Statement, unfounded: Collection[Value], clock: Sequence[Value]
) -> Iterator[Difference]:
    """`unfounded` are the answer's values that have no source, and `clock` those that tell today's date."""
    # Where the wordings' own timestamp is known, any other value of its kind is a fact like the rest.
    ticking = {value.kind for value in clock} - {value.kind for value in expected.clock} - expected.live_kinds
    newcomers = dict.fromkeys(each for each in answer.values if _is_newcomer(expected, each) and each not in clock)
    absent = [value for value in expected.values if value not in answer.known and not _is_recast(answer, value)]
    figures = {value.figure for value in answer.values}
    for old in sorted(absent, key=lambda value: value not in expected.core_values):
        if old.kind in ticking and old not in expected.knowledge.values:
            continue
        is_core = old in expected.core_values
        # A value that comes and goes has changed only if something unheard of stands in its place.
        rivals = (each for each in newcomers if each.kind is old.kind and (is_core or each in unfounded))
        # "6 payments" may have become "6 months", so only another rate tells against it.
        if old.kind is Kind.NUMBER and old.figure in figures:
            rivals = (each for each in rivals if each.normal == old.normal)
        if new := _successor(expected, answer, old, list(islice(rivals, _MOST_RIVALS))):
            del newcomers[new]
            yield _changed(old, new, _proof_of_change(old, new, is_core, new in unfounded))
        if is_core and not _is_implied(expected, answer, old):
            yield _missing(expected, answer, old)


def misplaced_values(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A true value from elsewhere in the sources, said of something that has another."""
    for term in answer.terms:
        new = term.value
        if not new or expected.known.supports(new) or new.kind in expected.live_kinds | {Kind.NUMBER}:
            continue
        subject = answer.around(term).concepts & answer.concepts
        nearby = {each.concept for each in answer.by_sentence[term.sentence] if not each.value}
        homes = [line.statement for line in expected.knowledge.related([term.concept])]
        if not subject or not homes or any(nearby & home.concepts for home in homes):
            continue
        for old in expected.core_values:
            if old.kind is new.kind and subject <= _company(expected.wordings, old):
                yield _changed(old, new, Proof.OFTEN)


def missing_kinds(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A kind that may vary must still be there. A fee under `must_say` does not stand in for the balance."""
    for kind in sorted(expected.varies):
        if not _of_kind(answer.reading.values, kind):
            yield Difference(Sign.MISSING_VALUE, kind, Proof.OFTEN, f"no {kind} is given", before=kind)
        elif not _has_unpinned(expected, answer, kind) and all(
            _has_unpinned(expected, wording, kind) for wording in expected.wordings
        ):
            yield Difference(Sign.MISSING_VALUE, kind, Proof.OFTEN, f"no {kind} is given but the `must_say`", kind)


def _of_kind(values: Sequence[Value], kind: Kind) -> list[Value]:
    return [value for value in values if value.kind is kind or {value.kind, kind} == DIGIT_KINDS]


def _has_unpinned(expected: Expectation, statement: Statement, kind: Kind) -> bool:
    pinned, given = _of_kind(expected.pinned, kind), _of_kind(statement.reading.values, kind)
    return len(given) > len(pinned) or not all(map(ValueSet(pinned).supports, given))


def _is_recast(answer: Statement, old: Value) -> bool:
    """A quantity may be given in another unit, and days as those that are left: "any day except Sunday"."""
    if old.kind is Kind.WEEKDAY:
        days = [answer.around(term) for term in answer.terms if term.value and term.value.kind is Kind.WEEKDAY]
        return bool(days) and all(clause.supposes for clause in days)
    return has_like_span(answer, old) or (old.kind is Kind.QUANTITY and answer.known.supports(old))


def _is_newcomer(expected: Expectation, value: Value) -> bool:
    if value.per and value.kind is Kind.MONEY:
        # A wording that gives "$8" with no period does not vouch for "$8 a week".
        periods = {each.per for said in expected.wordings for each in said.values if each.normal == value.normal}
        if periods - {None} and value.per not in periods:
            return True
    is_bare = value.kind is Kind.NUMBER and not value.per
    return not (expected.known.supports(value) if is_bare else value in expected.known)


def _successor(expected: Expectation, answer: Statement, old: Value, rivals: Sequence[Value]) -> Value | None:
    """The rival that keeps most of the old value's company."""
    if not rivals:
        return None
    company = _company(expected.wordings, old)
    best = max(rivals, key=lambda value: len(company & _company([answer], value)))
    if company & _company([answer], best):
        return best
    # With one wording every value looks core, so it must at least be the only one of its kind on both sides.
    alike = (said.once(_kinds)[old.kind] for said in (answer, *expected.wordings))
    return best if old in expected.core_values and (not expected.never_varied or sum(alike) == 2) else None


def _kinds(statement: Statement) -> Counter[Kind]:
    return Counter(value.kind for value in statement.values)


def _company(statements: Sequence[Statement], value: Value) -> frozenset[str]:
    return frozenset().union(*(use.clause.concepts for use in uses_of_value(statements, value)))


def _proof_of_change(old: Value, new: Value, is_core: bool, is_unfounded: bool) -> Proof:
    if is_unfounded and new.kind in CONTACT_KINDS:
        return Proof.ONCE
    # A true value from elsewhere in the sources may be there by chance, just when the old one is not.
    # And one in another unit may be a conversion that the reader does not know.
    may_be_converted = new.kind is Kind.QUANTITY and old.normal.split()[1:] != new.normal.split()[1:]
    return Proof.TWICE if is_core and is_unfounded and not may_be_converted else Proof.OFTEN


def _changed(old: Value, new: Value, proof: Proof) -> Difference:
    before, after = (f"{each.text} per {each.per}" if old.normal == new.normal else each.text for each in (old, new))
    about = frozenset(map(concept_of, (old, new)))
    return Difference(Sign.VALUE, old.normal, proof, f"{before} became {after}", old.text, new.text, about)


def _missing(expected: Expectation, answer: Statement, old: Value) -> Difference:
    # Any value can be in every approved wording by luck, so as a rule only its lasting absence counts.
    was_the_point = expected.critical or not any(map(answer.known.supports, expected.core_values))
    proof = Proof.OFTEN if expected.never_varied or (was_the_point and old.kind in CONTACT_KINDS) else Proof.ALWAYS
    message = f"{old.text} is no longer given"
    return Difference(Sign.MISSING_VALUE, old.normal, proof, message, old.text, about=frozenset({concept_of(old)}))


def _is_implied(expected: Expectation, answer: Statement, old: Value) -> bool:
    """The question need not be repeated, and "1 point" and "0 fees" may be put as "a point" and "no fees"."""
    if answer.known.supports(old) or old in expected.question.known or old.normal == "1":
        return True
    if old.figure == "0":
        return bool(answer.denied or answer.denials)
    return any(old in score and level in answer.concepts for score, level in expected.wordings[0].once(_scores))


def _scores(wording: Statement) -> list[tuple[ValueSet, str]]:
    """Each score such as "1 out of 5", with the word that says the same: "low"."""
    levels, scores = wording.lexicon.levels, []
    for clause in wording.clauses if levels else ():
        for (left, score), (right, top) in pairwise((term, term.value) for term in clause.terms if term.value):
            points, most = float(score.figure or 0), float(top.figure or 0)
            if tuple(clause.words[left.last + 1 : right.first]) in wording.lexicon.out_of and 1 <= points <= most > 1:
                scores.append((ValueSet([score, top]), levels[round((points - 1) / (most - 1) * (len(levels) - 1))]))
    return scores
