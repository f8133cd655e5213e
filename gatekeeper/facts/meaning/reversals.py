"""A word that is denied where it was affirmed, or the reverse."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain
from statistics import fmean

from gatekeeper.facts.meaning.comparison import Comparison, Conflict
from gatekeeper.facts.meaning.cues import Cues, up_to, weighed
from gatekeeper.facts.meaning.difference import Difference, Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement
from gatekeeper.facts.meaning.terms import Mood, Term
from gatekeeper.facts.memo import remembered

# So many unknown words may stand beside a word that is plainly denied on one side. Beside any other, none may.
_UNKNOWN_BESIDE_A_DENIAL = 3
_BESIDE = 4
_MOSTLY_DENIED = 0.5


def reversals(comparison: Comparison) -> Iterator[Difference]:
    for term in (term for term in comparison.words if term.leaning):
        uses = [use for use in comparison.uses(term.concept, term) if use.is_asked == term.is_asked]
        rivals = (use for use in uses if use.leaning == -term.leaning)
        agreeing = (use for use in uses if (use.leaning or 1) == term.leaning)
        if conflict := comparison.conflict(term, rivals, agreeing):
            found, cues = comparison.reported(Sign.FLIPPED, term, conflict.rival), _cues(comparison, conflict)
            sign, is_doubtful = weighed("reversal", comparison.expected, found, cues), cues["may be reworded"]
            yield sign._replace(is_plain=sign.is_plain and not is_doubtful)
            is_clear = conflict.is_plain and term.polarity and conflict.rival.polarity and not is_doubtful
            # Among many new sentences, one is soon misread in a way that seems clear.
            if is_clear and cues["denied elsewhere"] < _MOSTLY_DENIED and (sign.is_plain or comparison.is_brief):
                yield conflict.graded(found)


def _cues(comparison: Comparison, conflict: Conflict) -> Cues:
    expected, answer, (term, rival, _, lead) = comparison.expected, comparison.answer, conflict
    affirmed, denied = (term, rival) if term.leaning > 0 else (rival, term)
    affirming = [answer] if affirmed is term else expected.wordings
    return {
        "lead": lead,
        "direct": denied.is_negated or denied.is_opposite,
        "opposite word": term.is_opposite or rival.is_opposite,
        "may be reworded": _may_be_reworded(comparison, affirmed, denied),
        "long denial": up_to(6, len(denied.clause.terms)),
        "no verb": not (term.clause.has_verb and rival.clause.has_verb),
        "newly denied": denied is term,
        "denied elsewhere": fmean(_share_denied(comparison, denied, each) for each in affirming),
        "no echo": all(each.leaning != rival.leaning for each in answer.by_concept[term.concept]),
        "broken habit": _broken_habit(comparison, term),
        "other verdict": any(each.verdict.polarity * answer.verdict.polarity < 0 for each in expected.wordings),
        "insisting": term.sentence.has(comparison.lexicon.insisting),
        "light verb": term.concept in comparison.lexicon.light_verbs,
    }


def _may_be_reworded(comparison: Comparison, affirmed: Term, denied: Term) -> bool:
    """Whether the side that seems to affirm may deny in a way of its own, as "too weak" does for "not strong"."""
    expected, lexicon, theirs = comparison.expected, comparison.lexicon, denied.sentence.concepts
    is_direct, sentence = denied.is_negated or denied.is_opposite, affirmed.sentence
    is_its_own = expected.is_unheard_of if sentence in comparison.reworded else comparison.lost.__contains__
    words = (each for each in sentence.terms if each.is_word and not each.is_name and each.concept not in theirs)
    near = (each for each in words if each.clause is affirmed.clause or abs(each.first - affirmed.first) <= _BESIDE)
    own = [each for each in near if is_its_own(each.concept)]
    beside = {each.concept for each in own} | {sentence.stems[affirmed.first - 1]}.difference(denied.sentence.stems)
    if beside & lexicon.negative_leaning or any(each.is_opposite or lexicon.root(each.text) in theirs for each in own):
        return True
    # The denial may only have moved to another word.
    if sentence.denials >= denied.sentence.denials and (own or not is_direct or denied.concept in lexicon.light_verbs):
        return True
    unknown = sum(each.concept not in lexicon.slight | lexicon.light_verbs for each in own)
    return unknown > (_UNKNOWN_BESIDE_A_DENIAL if is_direct else 0)


def _share_denied(comparison: Comparison, term: Term, text: Statement) -> float:
    """How much of its clause one of the text's denials has. "Not free" denies no cost."""
    weight, concepts = comparison.alignment.weight, term.clause.concepts
    affirming = {each.clause for each in text.by_concept.get(term.concept, ()) if each.polarity > 0}
    shared = (sum(map(weight, sorted(concepts & each.concepts))) for each in text.denials if each not in affirming)
    return max(shared, default=0) / sum(map(weight, sorted(concepts)))


def _broken_habit(comparison: Comparison, term: Term) -> float:
    """Near 1 if beside some other word, such as "cost" beside "early", the wordings always say the opposite."""
    usual, own = _usual_stands(comparison.expected), _stands(comparison.answer)
    strongest = 0.0
    for other in term.sentence.concepts:
        stand, opposite = (term.concept, term.polarity, other), (term.concept, -term.polarity, other)
        if stand in own and opposite not in own:
            strongest = max(strongest, usual[opposite] / (usual[opposite] + 3 * usual[stand] + 1))
    return strongest


@remembered
def _usual_stands(expected: Expectation) -> Counter[tuple[str, int, str]]:
    return Counter(stand for wording in expected.wordings for stand in _stands(wording))


@remembered
def _stands(statement: Statement) -> set[tuple[str, int, str]]:
    """Each concept, how it is stated, and one beside it. A label or a condition is beside its whole sentence."""
    return {
        (term.concept, term.polarity, other.concept)
        for term in chain.from_iterable(statement.by_concept.values())
        if term.polarity and not term.value
        for other in term.sentence.terms
        if (other.clause is term.clause or other.clause.mood is not Mood.PLAIN) and other.concept != term.concept
    }
