"""Values that changed, went missing, or kept their figure and changed their limit or rate."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import Expectation, terms_stating
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet

OPPOSITE_BOUNDS = {"at most": "at least", "at least": "at most", "before": "after", "after": "before"}


def changed_values(
    expected: Expectation, answer: Statement, unfounded: Sequence[Value], clock: Sequence[Value]
) -> Iterator[Difference]:
    ticking = {value.kind for value in clock}
    newcomers = [value for value in answer.values if _is_newcomer(expected, value) and value not in clock]
    absent = [value for value in expected.values if value not in answer.known]
    for old in sorted(absent, key=lambda value: value not in expected.core_values):
        core = old in expected.core_values
        if old.kind in ticking and old not in expected.knowledge.values:
            continue
        if new := _successor(expected, answer, old, newcomers if core else [v for v in newcomers if v in unfounded]):
            newcomers.remove(new)
            proof = _proof_of_change(new, unfounded, core)
            about = frozenset({f"#{old.normal}", f"#{new.normal}"})
            yield Difference(Sign.VALUE, old.normal, proof, _change(old, new), old.text, new.text, about)
        if core and not (
            answer.known.supports(old) or old in expected.question.known or _in_words(expected, answer, old)
        ):
            yield _missing(expected, answer, old)


def missing_kinds(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A kind that may vary must still be there."""
    for kind in sorted(expected.varies - {value.kind for value in answer.reading.values}):
        yield Difference(Sign.MISSING_VALUE, kind, Proof.OFTEN, f"no {kind} is given", before=kind)


def _change(old: Value, new: Value) -> str:
    if old.normal == new.normal and old.per != new.per:
        return f"{old.text} per {old.per} became {new.text} per {new.per}"
    return f"{old.text} became {new.text}"


def _is_newcomer(expected: Expectation, value: Value) -> bool:
    return not (
        expected.known.supports(value) if value.kind is Kind.NUMBER and not value.per else value in expected.known
    )


def _successor(expected: Expectation, answer: Statement, old: Value, newcomers: Sequence[Value]) -> Value | None:
    """The new value of the same kind that keeps most of the old one's company."""
    rivals = [value for value in newcomers if value.kind is old.kind]
    if not rivals:
        return None
    company = frozenset().union(*(_company(wording, old) for wording in expected.wordings))
    best = max(rivals, key=lambda value: len(company & _company(answer, value)))
    return best if old in expected.core_values or company & _company(answer, best) else None


def _company(statement: Statement, value: Value) -> frozenset[str]:
    return frozenset().union(*(statement.clauses[term.clause].concepts for term in terms_stating(statement, value)))


def _proof_of_change(new: Value, unfounded: Sequence[Value], core: bool) -> Proof:
    if new.kind in CONTACT_KINDS and new in unfounded:
        return Proof.ONCE
    # A true value from elsewhere in the sources may be there by chance, just when the old one is not.
    return Proof.TWICE if core and new in unfounded else Proof.OFTEN


def _in_words(expected: Expectation, answer: Statement, old: Value) -> bool:
    """Whether the value is part of a score, such as "1 out of 5", that the answer gives as "low"."""
    wording, levels = expected.wordings[0], answer.lexicon.levels
    for score, top in pairwise(term for term in wording.terms if term.value):
        between = wording.words_after(score, top.first - score.last - 1)
        if (
            score.value
            and top.value
            and old in ValueSet([score.value, top.value])
            and wording.lexicon.out_of.ends(between)
        ):
            share = (float(score.value.figure or 0) - 1) / (float(top.value.figure or 0) or 1)
            return 0 <= share < 1 and bool(levels) and levels[int(share * len(levels) + 0.2) % 3] in answer.concepts
    return False


def _missing(expected: Expectation, answer: Statement, old: Value) -> Difference:
    # Any value can be in every approved wording by luck, so as a rule only its lasting absence counts.
    never_varied = len(expected.wordings) == 1
    only_contact = old.kind in CONTACT_KINDS and not any(map(answer.known.supports, expected.core_values))
    proof = Proof.OFTEN if never_varied or only_contact else Proof.ALWAYS
    about = frozenset({f"#{old.normal}"})
    return Difference(Sign.MISSING_VALUE, old.normal, proof, f"{old.text} is no longer given", old.text, about=about)


def changed_qualifiers(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    for value in expected.values:
        if terms := terms_stating(answer, value):
            approved = [(each, term) for each in expected.wordings for term in terms_stating(each, value)]
            sourced = [(each, term) for _, each in expected.background for term in terms_stating(each, value)]
            bounds = {bound for term in terms for bound in answer.bounds(term)}
            rates = {concept for term in terms for concept in answer.rates(term)}
            new_bounds = bounds.difference(*(each.bounds(term) for each, term in approved + sourced))
            new_rates = {concept for concept in rates if expected.is_new(concept) and concept.isalpha()}
            new_rates = new_rates.difference(*(each.rates(term) for each, term in approved + sourced))
            lost_bounds = {OPPOSITE_BOUNDS[bound] for bound in new_bounds} - bounds
            contradicted = [
                (each, term)
                for each, term in approved
                if each.bounds(term) & lost_bounds or (new_rates and _loses_rate(each.rates(term), answer))
            ]
            if contradicted and expected.is_usual(len(contradicted)):
                wording, term = contradicted[0]
                before, after = wording.clauses[term.clause], answer.clauses[terms[0].clause]
                message = f"{quoted(before.text)} became {quoted(after.text)}"
                about = frozenset({term.concept, *wording.rates(term)})
                yield Difference(Sign.QUALIFIER, value.normal, Proof.OFTEN, message, before.text, after.text, about)


def _loses_rate(rates: dict[str, str], answer: Statement) -> bool:
    return any(concept not in answer.concepts and concept not in answer.stems for concept in rates if concept.isalpha())
