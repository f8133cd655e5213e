"""What every approved wording says, and the answer does not."""

from collections.abc import Iterator, Sequence, Set
from statistics import fmean

from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison
from gatekeeper.facts.meaning.cues import Cues, up_to, weighed
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import DIGIT_KINDS, Expectation
from gatekeeper.facts.meaning.lexicon import Lexicon
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import CONDITIONAL, Mood, Term, concept_of
from gatekeeper.facts.memo import remembered
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet

# The share of the wordings that must have a word for its absence to be looked into.
_NEARLY_ALL = 0.7


def dropped_values(comparison: Comparison) -> Iterator[Difference]:
    expected, answer = comparison.expected, comparison.answer
    ticking = {value.kind for value in comparison.grounding.clock} - {value.kind for value in expected.clock}
    for old in expected.core_values:
        if _is_implied(comparison, old) or (old.kind in ticking and not expected.is_sourced(old)):
            continue
        # Any value can be in every approved wording by luck, so as a rule only its lasting absence counts.
        was_the_point = expected.critical or not any(map(answer.known.supports, expected.core_values))
        is_certain = expected.never_varied or (was_the_point and old.kind in CONTACT_KINDS)
        dropped = Difference(Sign.DROPPED, frozenset({concept_of(old)}), f"{old.text} is no longer given", old.text)
        yield dropped._replace(proof=Proof.OFTEN if is_certain else Proof.MOSTLY, is_of_a_value=True)
    yield from missing_kinds(expected, answer)


def missing_kinds(expected: Expectation, answer: Statement) -> Iterator[Difference]:
    """A kind that may vary must still be there. A fee under `must_say` does not stand in for the balance."""
    for kind in sorted(expected.varies):
        now, *before = (_has_unpinned(expected, each, kind) for each in (answer, *expected.wordings))
        if not _of_kind(answer.reading.values, kind):
            message = f"no {kind} is given"
        elif all(before) and not now:
            message = f"no {kind} is given but the `must_say`"
        else:
            continue
        yield Difference(Sign.DROPPED, frozenset({kind}), message, kind, proof=Proof.OFTEN, is_of_a_value=True)


def dropped_claims(comparison: Comparison) -> Iterator[Difference]:
    """A claim is gone when the words that the wordings keep using for it are, and no new ones may stand for them."""
    expected = comparison.expected
    lost = set(held_concepts(expected)) - comparison.answer.concepts
    for concept in sorted(lost)[:MOST_VALUES]:
        uses = [wording.by_concept[concept][0] for wording in expected.wordings if concept in wording.by_concept]
        clause = min((use.clause for use in uses), key=lambda each: _kept(comparison, each.concepts))
        about = frozenset((clause.concepts & lost) - comparison.lexicon.light_verbs or {concept})
        sign = Sign.WIDENED if clause.mood is Mood.CONDITION else Sign.DROPPED
        found = Difference(sign, about, f"no longer says {quoted(clause.text)}", clause.text)
        cues = _cues(comparison, uses) | {"much else lost": up_to(6, len(lost))}
        hint = weighed("omission", expected, found, cues)
        # One answer cannot show that a side fact is gone for good, nor that a word beside a value has no synonym.
        is_plain = hint.is_plain and concept in expected.core_concepts and cues["value kept"] < 1
        yield found if _is_cut_out(comparison, uses) else hint._replace(is_plain=is_plain)


def _is_cut_out(comparison: Comparison, uses: list[Term]) -> bool:
    """Whether an "only", a "closed" or a whole condition is gone, and the answer has nothing in its place."""
    wordings, answer = comparison.expected.wordings, comparison.answer
    has_more = comparison.gained or any(len(answer.denials) > len(wording.denials) for wording in wordings)
    rules = (
        use.concept in comparison.lexicon.restrictions
        or use.is_opposite
        or (use.clause.mood in CONDITIONAL and not _kept(comparison, use.clause.concepts))
        for use in uses
    )
    return len(uses) == len(wordings) and not has_more and all(rules)


def _cues(comparison: Comparison, uses: list[Term]) -> Cues:
    expected, answer, concept = comparison.expected, comparison.answer, uses[0].concept
    values = [[each.value for each in use.clause.terms if each.value] for use in uses]
    now, *before = (sum(each.denials > 0 for each in text.sentences) for text in (answer, *expected.wordings))
    return {
        "in every wording": concept in expected.core_concepts,
        "wordings": len(uses) / len(expected.wordings),
        "rare word": comparison.alignment.weight(concept),
        "name": fmean(use.is_name for use in uses),
        "rule": fmean(is_in_a_rule(comparison.lexicon, use) for use in uses),
        "beside a value": fmean(map(bool, values)),
        "new style": comparison.restyling(),
        "sentence kept": fmean(_kept(comparison, use.sentence.concepts) for use in uses),
        "value kept": fmean(any(map(answer.known.supports, each)) for each in values),
        "light verb": concept in comparison.lexicon.light_verbs,
        "condition": fmean(use.clause.mood in CONDITIONAL for use in uses),
        "fewer denials": now < min(before) and expected.is_usual(sum(use.sentence.denials > 0 for use in uses)),
        "no new word": not comparison.gained,
        "unknown words": min(1, 2 * sum(map(expected.is_unheard_of, comparison.gained)) / (1 + len(answer.concepts))),
    }


def _kept(comparison: Comparison, concepts: Set[str]) -> float:
    telling = concepts - comparison.lexicon.slight - comparison.lexicon.light_verbs
    return len(telling & comparison.answer.by_concept.keys()) / max(1, len(telling))


def lost_subject(comparison: Comparison) -> Iterator[Difference]:
    """The answer is about something else: it has no word or value of the question, or of any wording."""
    expected, answer, vague = comparison.expected, comparison.answer, comparison.lexicon.slight
    said = answer.by_concept.keys() - vague
    if len(said) > 2 and held_concepts(expected) and not answer.verdict.polarity and not answer.denials:
        known = expected.uses.keys() | expected.question.by_concept.keys()
        if said.isdisjoint(known):
            was = expected.uses[held_concepts(expected)[0]][0].sentence.text
            yield Difference(Sign.DROPPED, comparison.lost, f"no longer says {quoted(was)}", was)


@remembered
def held_concepts(expected: Expectation) -> list[str]:
    """Those of nearly every wording, but for manners and whatever the sources do not speak of."""
    ignored = expected.question.concepts | expected.varying_names | expected.slight
    return [
        concept
        for concept, uses in expected.uses.items()
        if expected.spread[concept] >= _NEARLY_ALL * len(expected.wordings)
        and concept not in ignored
        and (expected.is_sourced_word(concept) or not expected.has_sources)
        and 2 * sum(use.clause.is_manners for use in uses) < len(uses)
    ]


def is_in_a_rule(lexicon: Lexicon, term: Term) -> bool:
    """Whether its clause denies, requires or restricts something."""
    is_binding = any(each.concept in lexicon.binding or each.polarity < 0 for each in term.clause.terms)
    return is_binding or term.clause.is_negative or term.clause.mood in CONDITIONAL


def _of_kind(values: Sequence[Value], kind: Kind) -> list[Value]:
    return [value for value in values if value.kind is kind or {value.kind, kind} == DIGIT_KINDS]


def _has_unpinned(expected: Expectation, statement: Statement, kind: Kind) -> bool:
    pinned, given = _of_kind(expected.pinned, kind), _of_kind(statement.reading.values, kind)
    return len(given) > len(pinned) or not all(map(ValueSet(pinned).supports, given))


def _is_implied(comparison: Comparison, old: Value) -> bool:
    """The question need not be repeated, and "1 point" and "0 fees" may be put as "a point" and "no fees"."""
    expected, answer = comparison.expected, comparison.answer
    if answer.known.supports(old) or old in expected.question.known or old.figure == "1":
        return True
    if old.kind is Kind.WEEKDAY:
        # "Any day except Sunday".
        return any(value.kind is Kind.WEEKDAY and term.polarity < 1 for term, value in answer.value_terms)
    if old.figure == "0":
        return any(term.polarity < 0 for term in answer.terms)
    # "Highly rated" for "5 out of 5".
    scores = (use for use in expected.uses.get(concept_of(old), ()) if use.rate.isdigit())
    return any(use.clause.concepts & answer.concepts & set(comparison.lexicon.degrees) for use in scores)
