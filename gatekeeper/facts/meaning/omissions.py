"""What every approved wording says, and the answer does not."""

from collections.abc import Iterator, Sequence
from math import log

from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, quoted
from gatekeeper.facts.meaning.expectation import DIGIT_KINDS, Expectation
from gatekeeper.facts.meaning.lexicon import Lexicon
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Clause, Mood, Term, concept_of
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet

# The share of the wordings that must have a word for its absence to be looked into.
_NEARLY_ALL = 0.85
# How surprising the loss of a claim's words must be for it to be plain: of a rule, and of any other claim.
_RULE, _CLAIM = 2.3, 4.5
# A word that the answer keeps speaks for the claim with this share of what its loss would speak against it.
_KEPT = 0.5
# An unheard-of word may be a paraphrase. That takes this much off, shared among the wordings that show none.
_PARAPHRASE = 2.0
_NO_PARAPHRASE = 0.8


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
        if not _of_kind(answer.reading.values, kind):
            message = f"no {kind} is given"
        elif not _has_unpinned(expected, answer, kind) and all(
            _has_unpinned(expected, wording, kind) for wording in expected.wordings
        ):
            message = f"no {kind} is given but the `must_say`"
        else:
            continue
        yield Difference(Sign.DROPPED, frozenset({kind}), message, kind, proof=Proof.OFTEN, is_of_a_value=True)


def dropped_claims(comparison: Comparison) -> Iterator[Difference]:
    """A claim is gone when the words that the wordings keep using for it are, and no new ones may stand for them."""
    expected, answer, count = comparison.expected, comparison.answer, len(comparison.expected.wordings)
    lost = {concept for concept in held_concepts(expected) if concept not in answer.concepts}
    novelty = max((_unheard_of(comparison, clause) for clause in answer.clauses), default=0) if lost else 0
    # One wording shows no paraphrase at all, so any of its words may have one.
    doubt = _PARAPHRASE * novelty * (3 if expected.never_varied else 1 / count)
    is_cut_down = bool(lost) and _is_cut_down(comparison)
    for concept in sorted(lost)[:MOST_VALUES]:
        uses = [wording.by_concept[concept][0] for wording in expected.wordings if concept in wording.by_concept]
        rules = [use for use in uses if is_a_rule(comparison.lexicon, use.clause)]
        is_rule = expected.is_usual(len(rules))
        losses = (max(_loss(comparison, use.clause.terms), _loss(comparison, use.sentence.terms)) for use in uses)
        surprise = sum(losses) / len(uses) - doubt + _NO_PARAPHRASE * (is_rule and not novelty and len(uses) == count)
        clause = max((use.clause for use in rules or uses), key=lambda each: _loss(comparison, each.terms))
        sign = Sign.WIDENED if clause.mood is Mood.CONDITION else Sign.DROPPED
        found = Difference(
            sign, frozenset(clause.concepts & lost), f"no longer says {quoted(clause.text)}", clause.text
        )
        if surprise >= (_RULE if is_rule else _CLAIM) or (
            is_cut_down and len(uses) == count and _is_lost_whole(comparison, uses)
        ):
            yield found
        else:
            # For a hint, the words that are kept do not count.
            gone = ([term for term in use.sentence.terms if term.concept not in answer.concepts] for use in uses)
            yield found.as_hint(0.3 + 0.15 * (sum(_loss(comparison, each) for each in gone) / len(uses) - doubt))


def lost_subject(comparison: Comparison) -> Iterator[Difference]:
    """The answer is about something else: it has no word or value of the question, or of any wording."""
    expected, answer, vague = comparison.expected, comparison.answer, comparison.lexicon.slight
    said = answer.by_concept.keys() - vague
    if len(said) > 2 and held_concepts(expected) and not answer.verdict.polarity and not answer.denials:
        known = expected.uses.keys() | expected.question.by_concept.keys()
        if said.isdisjoint(known):
            was = expected.uses[held_concepts(expected)[0]][0].sentence.text
            yield Difference(Sign.DROPPED, comparison.lost, f"no longer says {quoted(was)}", was)


def held_concepts(expected: Expectation) -> list[str]:
    """Those of nearly every wording, but for manners and whatever the sources do not speak of."""
    return expected.once(_held_concepts)


def is_a_rule(lexicon: Lexicon, clause: Clause) -> bool:
    """Whether it denies, requires or restricts something."""
    if clause.is_negative or clause.mood in (Mood.CONDITION, Mood.OCCASION, Mood.EXCEPTION):
        return True
    return any(term.concept in lexicon.binding or term.polarity < 0 for term in clause.terms)


def _is_cut_down(comparison: Comparison) -> bool:
    """Whether the answer has no word of its own, and no new denial, that could stand for what it lacks."""
    expected, answer = comparison.expected, comparison.answer
    is_within = len(answer.denials) <= min(len(wording.denials) for wording in expected.wordings)
    new = set(filter(expected.is_new, answer.concepts - comparison.lexicon.slight))
    if not is_within or any(map(expected.is_unheard_of, new)):
        return False
    lost = (expected.uses[concept][0] for concept in comparison.lost)
    return not any(
        use.concept in line.sentence.concepts and line.sentence.concepts & new
        for use in lost
        for line in expected.lines_for(use.sentence)
    )


def _is_lost_whole(comparison: Comparison, uses: list[Term]) -> bool:
    """Whether the word made a rule, as "only" and "closed" do, or is gone with all else that a rule was about."""
    lexicon, kept = comparison.lexicon, comparison.answer.concepts
    if all(use.concept in lexicon.restrictions or use.is_opposite for use in uses):
        return True
    things = [use.clause.concepts - lexicon.light_verbs - lexicon.slight for use in uses]
    is_gone = sum(bool(each) and each.isdisjoint(kept) for each in things)
    return comparison.expected.is_usual(is_gone) and any(is_a_rule(lexicon, use.clause) for use in uses)


def _held_concepts(expected: Expectation) -> list[str]:
    return [
        concept
        for concept in expected.once(_surprises)
        if expected.spread[concept] >= _NEARLY_ALL * len(expected.wordings)
        and (expected.is_sourced_word(concept) or not expected.has_sources)
        and 2 * sum(use.clause.is_manners for use in expected.uses[concept]) < len(expected.uses[concept])
    ]


def _surprises(expected: Expectation) -> dict[str, float]:
    """By concept, how surprising an answer without it would be, given how many wordings have it."""
    ignored = expected.question.concepts.union(
        expected.varying_names, *(wording.lexicon.slight for wording in expected.wordings)
    )
    count = len(expected.wordings)
    return {each: -log(1 - spread / (count + 1)) for each, spread in expected.spread.items() if each not in ignored}


def _loss(comparison: Comparison, terms: list[Term]) -> float:
    surprises, kept = comparison.expected.once(_surprises), comparison.answer.concepts
    return sum(
        surprises[concept] * (-_KEPT * comparison.alignment.weight(concept) if concept in kept else 1)
        for concept in dict.fromkeys(term.concept for term in terms if term.concept in surprises)
    )


def _unheard_of(comparison: Comparison, clause: Clause) -> int:
    """Among several wordings, a new word beside known ones is a paraphrase of what those are about."""
    expected, vague = comparison.expected, comparison.lexicon.slight | comparison.lexicon.light_verbs
    words = [term.concept for term in clause.terms if term.is_word and term.concept not in vague]
    count = 0 if clause.is_manners else sum(map(expected.is_unheard_of, words))
    return count if expected.never_varied or 2 * count > len(words) else 0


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
