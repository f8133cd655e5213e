"""A value that changed: into another, into one that belongs elsewhere, or in what it limits or counts."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.alignment import neighbours
from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison, rules_out
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import are_alike, is_idiom
from gatekeeper.facts.meaning.terms import Term, concept_of
from gatekeeper.facts.memo import remembered
from gatekeeper.facts.value import CONTACT_KINDS, Kind, Value, ValueSet, same_fact

# A value that is free to be new, such as the result of a sum, replaces a core one only if it fits its place this well.
_SAME_PLACE = 0.5
# A true value is misplaced only if it fits another's place this much better than its own.
_MISPLACED = 0.25
_SAME_WORDS = 0.95
# The "two" of "the two of them" may have replaced a small count, but no year.
_SMALL_FIGURE = 100


def replaced_values(comparison: Comparison) -> Iterator[Difference]:
    """A core value is gone, and one that no wording gave stands in its place."""
    expected, answer, grounding = comparison.expected, comparison.answer, comparison.grounding
    values = _held_values(comparison)
    newcomers = {term: value for term, value in values.items() if _is_newcomer(expected, value)}
    for old in (each for each in expected.core_values if each not in answer.known) if newcomers else ():
        uses = [term for term, value in expected.held if same_fact(value, old)]
        fits = {
            term: comparison.alignment.best(term, uses).fit
            for term, value in newcomers.items()
            if _may_replace(comparison, old, term, value)
        }
        if not fits:
            continue
        heir = max(fits, key=fits.__getitem__)
        new, is_unfounded = newcomers[heir], heir in grounding.unfounded
        is_only_one = is_unfounded and sum(value.kind is old.kind for value in values.values()) == 1
        # A true value that fits its own place in the sources much better is no stand-in for the old one.
        at_home = comparison.alignment.best(heir, mentions(comparison, heir, new)[0]).fit
        if is_only_one or fits[heir] > (_SAME_PLACE if new in grounding.free else at_home / 2):
            del newcomers[heir]
            # A true value from elsewhere in the sources may be there by chance, just when the old one is not.
            proof = Proof.OFTEN if not is_unfounded else Proof.ONCE if new.kind in CONTACT_KINDS else Proof.TWICE
            yield _changed(old, new)._replace(proof=proof)


def superseded_values(comparison: Comparison) -> Iterator[Difference]:
    """A core value is still there, as what it used to be: "cut to 5 GB from 20 GB", "gone from $16 to $22"."""
    expected, best = comparison.expected, comparison.alignment.best
    for term, value in placed_values(comparison).items():
        sentence, changing = term.sentence, term.clause.concepts & comparison.lexicon.changing
        is_new_range = value.range_end and not any(each.range_end for _, each in expected.held)
        if sentence.supposes or not ((is_new_range or changing & comparison.gained) and _is_newcomer(expected, value)):
            continue
        if best(term, mentions(comparison, term, value)[0]).fit < _SAME_PLACE:
            beside = (each.value for each in sentence.terms if each.value and each.value.kind is value.kind)
            yield from (_changed(old, value) for old in beside if ValueSet(expected.core_values).supports(old))


def misplaced_values(comparison: Comparison) -> Iterator[Difference]:
    """A value that is said of something that has another, also where only some wordings or a source give that one."""
    for term, value in placed_values(comparison).items():
        is_figure = value.text.isdigit() or not is_idiom(comparison.answer, term, value)
        if not is_figure or value in comparison.expected.question.known:
            continue
        own, others = mentions(comparison, term, value)
        conflict = comparison.conflict(term, others, own) if own or value.kind is not Kind.WEEKDAY else None
        if conflict and (old := conflict.rival.value):
            is_plain = conflict.is_plain and (term in comparison.grounding.unfounded or conflict.lead >= _MISPLACED)
            # An example may suppose any length or count, but no price or rate.
            is_plain = is_plain and (value.kind in (Kind.MONEY, Kind.PERCENT) or not term.sentence.is_example)
            hint = _changed(old, value).as_hint(0.1 + 0.4 * conflict.fit + 0.8 * conflict.lead)
            yield conflict.graded(_changed(old, value)) if is_plain else hint
            if is_plain and value.kind in CONTACT_KINDS and old not in comparison.answer.known:
                # Someone is sent to the wrong place, which must not take half of the answers to show.
                yield _changed(old, value)._replace(proof=Proof.TWICE)
        if _is_borrowed(comparison, term, value, own):
            message = f"{value.text} is in the sources only for something else"
            yield Difference(Sign.ADDED, frozenset({term.concept}), message, after=value.text, is_of_a_value=True)


def requalified_values(comparison: Comparison) -> Iterator[Difference]:
    """The same figure with another meaning: "at least" for "up to", "per room" for "per person", or denied."""
    for term, value in placed_values(comparison).items():
        if not (term.bound or term.rate or value.per or term.polarity < 0):
            continue
        own = mentions(comparison, term, value)[0]
        agreeing = [use for use in own if _qualifiers(use) == _qualifiers(term) and not rules_out(term, use)]
        conflict = comparison.conflict(term, (use for use in own if rules_out(term, use)), agreeing)
        if not conflict and comparison.expected.never_varied and (term.bound or value.per):
            # Where nothing else has changed, even a limit or a rate that is merely new is a change.
            is_bare = not any(use.bound or (use.value and use.value.per) for use in own)
            conflict = comparison.conflict(term, own if is_bare else (), ())
            conflict = conflict if conflict and conflict.fit > (_SAME_PLACE if value.per else _SAME_WORDS) else None
        if conflict:
            yield conflict.graded(comparison.reported(Sign.CHANGED, term, conflict.rival))


def broken_ranges(comparison: Comparison) -> Iterator[Difference]:
    """ "Monday and Friday" for "Monday to Friday"."""
    days = [term for term, value in comparison.answer.value_terms if value.kind is Kind.WEEKDAY]
    if len(days) != 2 or days[0].sentence is not days[1].sentence or any(_ends_a_range(term) for term in days):
        return
    uses = [use for term in days for use in comparison.expected.uses.get(term.concept, ())]
    if len({use.concept for use in uses}) == 2 and all(map(_ends_a_range, uses)):
        yield comparison.reported(Sign.CHANGED, days[0], uses[0])


@remembered
def placed_values(comparison: Comparison) -> dict[Term, Value]:
    """The values of the reworded sentences that must each be in their right place."""
    reworded, free = set(comparison.reworded), comparison.grounding.free
    held = _held_values(comparison).items()
    return {term: value for term, value in held if term.sentence in reworded and value not in free}


@remembered
def mentions(comparison: Comparison, term: Term, value: Value) -> tuple[list[Term], list[Term]]:
    """The approved and sourced mentions of this value, and those of others that it could stand for."""
    expected, alone, beside = comparison.expected, ValueSet([value]), term.clause.concepts
    sourced = ((use, use.value) for _, line in expected.lines_for(term.sentence) for use in line.terms if use.value)
    own, others = [], []
    for use, said in (*expected.held, *sourced):
        is_akin = said.kind is value.kind or said.figure == value.figure
        if said.normal == value.normal or (is_akin and (alone.supports(said) if said.figure else said in alone)):
            own.append(use)
        elif said.kind is value.kind and said.range_end is value.range_end and use.concept not in beside:
            is_steady = not (is_idiom(comparison.answer, use, said) or expected.is_passing(said))
            others += [use] if is_steady else []
    return own, others


def _held_values(comparison: Comparison) -> dict[Term, Value]:
    freed, clock = comparison.expected.freed_kinds, comparison.grounding.clock
    values = comparison.answer.value_terms[:MOST_VALUES]
    return {term: value for term, value in values if value.kind not in freed and value not in clock}


def _is_newcomer(expected: Expectation, value: Value) -> bool:
    if value.per and value.kind is Kind.MONEY:
        # A wording that gives "$8" with no period does not vouch for "$8 a week".
        periods = {each.per for _, each in expected.held if each.normal == value.normal} - {None}
        if periods and value.per not in periods:
            return True
    is_bare = value.kind is Kind.NUMBER and not value.per
    return not (expected.known.supports(value) if is_bare else value in expected.known)


def _may_replace(comparison: Comparison, old: Value, term: Term, new: Value) -> bool:
    """A quantity may be given in another unit, and days as those that are left: "any day except Sunday"."""
    if old.kind is Kind.WEEKDAY:
        return new.kind is old.kind and term.polarity > 0
    if not new.text[0].isdigit() and is_idiom(comparison.answer, term, new) and float(old.figure or 0) > _SMALL_FIGURE:
        return False
    may_be_recast = old.kind in (Kind.QUANTITY, Kind.NUMBER, Kind.DURATION) and old.normal != new.normal
    return are_alike(old, new) and not (may_be_recast and comparison.answer.known.supports(old))


def _is_borrowed(comparison: Comparison, term: Term, value: Value, sourced: list[Term]) -> bool:
    """Whether an amount that no wording gives is said of the approved subject, with none of its own words."""
    expected = comparison.expected
    is_amount = value.figure and (term.bound or value.kind is not Kind.NUMBER) and not term.sentence.is_example
    if not is_amount or expected.known.supports(value) or term.sentence.concepts.isdisjoint(expected.core_concepts):
        return False
    theirs = {other.concept for use in sourced for other, _ in neighbours(use) if other.is_word}
    theirs = {concept for concept in theirs if expected.spread[concept] < 2} - {comparison.lexicon.price}
    return bool(theirs) and theirs.isdisjoint(other.concept for other, _ in neighbours(term))


def _ends_a_range(term: Term) -> bool:
    return bool(term.value and term.value.range_end)


def _qualifiers(term: Term) -> tuple[str, str | None, bool]:
    return term.bound, term.rate or (term.value.per if term.value else None), term.polarity < 0


def _changed(old: Value, new: Value) -> Difference:
    before, after = (f"{each.text} per {each.per}" if old.normal == new.normal else each.text for each in (old, new))
    about = frozenset({concept_of(old)})
    return Difference(Sign.CHANGED, about, f"{before} became {after}", old.text, new.text, is_of_a_value=True)
