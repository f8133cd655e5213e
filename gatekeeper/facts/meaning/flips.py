"""A claim that was turned round: denied for affirmed, "high" for "low", "whether or not" for "only if", yes for no."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.terms import Clause, Mood, Term

# So many unknown words may stand beside a word that is plainly denied on one side. Beside any other, none may.
_UNKNOWN_BESIDE_A_DENIAL = 3
_BESIDE = 4
# An opposite that few wordings have counts only in the very same place.
_SAME_PLACE = 0.8


def denials(comparison: Comparison) -> Iterator[Difference]:
    """A word that is denied where it was affirmed, or the reverse."""
    for term in (term for term in comparison.words if term.polarity):
        uses, is_question = comparison.uses(term.concept, term), term.clause.mood is Mood.QUESTION
        opposed = (use for use in uses if use.polarity == -term.polarity)
        if term.concept in comparison.lexicon.slight:
            opposed = (use for use in opposed if use.is_negated or term.is_negated)
        if not (rivals := [use for use in opposed if (use.clause.mood is Mood.QUESTION) == is_question]):
            continue
        agreeing = [use for use in uses if _agrees(term, use)]
        conflict = comparison.conflict(term, rivals, agreeing)
        if conflict and not _may_be_reworded(comparison, term, conflict.rival):
            yield conflict.graded(comparison.reported(Sign.FLIPPED, term, conflict.rival))


def opposites(comparison: Comparison) -> Iterator[Difference]:
    """A word in the place of one that it rules out."""
    expected, lexicon = comparison.expected, comparison.lexicon
    for term in filter(_says_what_it_means, comparison.words):
        ruled_out = {*lexicon.opposites.get(term.concept, ()), *expected.prefixed.get(term.concept, ())}
        concepts = sorted((ruled_out | {lexicon.root(term.text)}) & expected.spread.keys() - {term.concept})
        rivals = [use for concept in concepts for use in comparison.uses(concept, term) if _says_what_it_means(use)]
        rivals = [use for use in rivals if not (use.is_implied and use.concept == lexicon.price)]
        is_slight = term.concept in lexicon.slight
        if not rivals or (term.is_name and is_slight) or (term.is_implied and term.concept == lexicon.price):
            continue
        conflict = comparison.conflict(term, rivals, comparison.uses(term.concept, term))
        if conflict and conflict.is_plain:
            if conflict.fit >= _SAME_PLACE or expected.is_usual(expected.spread[conflict.rival.concept]):
                yield conflict.graded(comparison.reported(Sign.FLIPPED, term, conflict.rival))
        elif not (is_slight or expected.never_varied) and expected.is_new(term.concept):
            # One that every wording had is gone, so where the new one stands matters little.
            lost = (use for use in rivals if use.concept in comparison.lost)
            fit, rival = comparison.alignment.best(term, lost)
            yield from [comparison.reported(Sign.FLIPPED, term, rival)] if rival and fit else []


def concessions(comparison: Comparison) -> Iterator[Difference]:
    """ "Whether or not you ask" for "only if you ask", or the reverse."""
    moods = {Mood.CONDITION: Sign.NARROWED, Mood.CONCESSION: Sign.WIDENED}
    for term in (term for term in comparison.words if term.clause.mood in moods):
        clause, uses = term.clause, comparison.uses(term.concept, term)
        rivals = (use for use in uses if use.clause.mood in moods and use.clause.mood is not clause.mood)
        if conflict := comparison.conflict(term, rivals, (use for use in uses if use.clause.mood is clause.mood)):
            yield conflict.graded(comparison.reported(moods[clause.mood], term, conflict.rival))


def softened_denials(comparison: Comparison) -> Iterator[Difference]:
    """ "Rarely" for "never"."""
    rarities, slight = comparison.lexicon.rarities, comparison.lexicon.slight
    for term in (term for term in comparison.words if term.is_negated and term.follows(rarities)):
        denied = [use for use in comparison.uses(term.concept, term) if use.clause.is_negative]
        rivals = [use for use in denied if not use.sentence.has(rarities) and slight.isdisjoint(use.clause.concepts)]
        if conflict := comparison.conflict(term, rivals, (use for use in denied if use not in rivals)):
            yield conflict.graded(comparison.reported(Sign.WIDENED, term, conflict.rival))


def verdicts(comparison: Comparison) -> Iterator[Difference]:
    """A "yes" where the wordings open with a "no", or the reverse."""
    expected, (polarity, word) = comparison.expected, comparison.answer.verdict
    approved = [wording.verdict for wording in expected.wordings if wording.verdict.polarity]
    if polarity and approved and all(each.polarity != polarity for each in approved):
        turned = became(Sign.FLIPPED, frozenset({"verdict"}), approved[0].word, word)
        yield turned._replace(proof=Proof.OFTEN) if expected.is_usual(len(approved)) else turned


def _says_what_it_means(term: Term) -> bool:
    return not (term.clause.is_negative or term.is_opposite)


def _agrees(term: Term, use: Term) -> bool:
    return use.polarity == term.polarity if use.polarity else use.clause.is_negative == (term.polarity < 0)


def _may_be_reworded(comparison: Comparison, term: Term, rival: Term) -> bool:
    """Whether the side that seems to affirm may deny in a way of its own, as "too weak" does for "not strong"."""
    lexicon = comparison.lexicon
    affirmed, denied = (term, rival) if rival.polarity < 0 else (rival, term)
    is_direct = denied.is_negated or denied.is_opposite
    negatives = [
        sum(_is_negative(comparison, each, side) for each in side.sentence.clauses) for side in (affirmed, denied)
    ]
    if (not is_direct or denied.concept in lexicon.light_verbs) and negatives[0] >= negatives[1]:
        return True
    own = _own_words(comparison, affirmed, denied, is_answer=affirmed is term)
    close = [each for each in own if each.clause is affirmed.clause or abs(each.first - affirmed.first) <= _BESIDE]
    theirs, before = denied.sentence.concepts, affirmed.sentence.stems[affirmed.first - 1]
    objects = (each for each in term.clause.terms if each.first == term.after)
    if denied is term and any(_is_denied_as_approved(comparison, each, rival) for each in objects):
        return True
    leaning = {each.concept for each in close} | {before}.difference(denied.sentence.stems)
    if leaning & lexicon.negative_leaning or any(
        each.is_opposite or lexicon.root(each.text) in theirs for each in close
    ):
        return True
    unknown = sum(each.concept not in lexicon.slight | lexicon.light_verbs for each in close)
    return unknown > (_UNKNOWN_BESIDE_A_DENIAL if is_direct else 0) or _moves_the_denial(affirmed, denied, own)


def _is_denied_as_approved(comparison: Comparison, term: Term, rival: Term) -> bool:
    """ "We can't take glass" does not go against "it takes paper", where the wordings deny the glass too."""
    is_its_own = term.concept not in rival.clause.concepts | comparison.lexicon.light_verbs
    denied = sum(use.clause.is_negative for use in comparison.expected.uses.get(term.concept, ()))
    return is_its_own and comparison.expected.is_usual(denied)


def _is_negative(comparison: Comparison, clause: Clause, side: Term) -> bool:
    others = (each for each in clause.terms if each is not side or side.polarity < 0)
    price = comparison.lexicon.price
    return clause.is_negative or any(
        each.polarity < 0 or (each.is_opposite and each.concept != price) for each in others
    )


def _own_words(comparison: Comparison, affirmed: Term, denied: Term, *, is_answer: bool) -> list[Term]:
    """The words of the affirming sentence that the other side has nowhere."""
    expected, theirs = comparison.expected, denied.sentence.concepts
    words = (
        each for each in affirmed.sentence.terms if each.is_word and not each.is_name and each.concept not in theirs
    )
    if is_answer:
        return [each for each in words if expected.is_unheard_of(each.concept)]
    return [each for each in words if each.concept in comparison.lost]


def _moves_the_denial(affirmed: Term, denied: Term, own: list[Term]) -> bool:
    """Whether the affirming sentence has other words, and denies something that the other one does not."""
    theirs = {each.concept for each in denied.sentence.terms if each.polarity < 1}
    return any(
        (own or not clause.terms) and theirs.isdisjoint(each.concept for each in clause.terms if each.polarity < 0)
        for clause in affirmed.sentence.clauses
        if clause.is_negative and not clause.is_manners
    )
