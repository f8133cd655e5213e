"""A name that every wording has is gone, or another stands in its place."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign
from gatekeeper.facts.meaning.terms import Mood, Term

# How well a newcomer must fit: a name where several wordings show the place, and any capitalised word.
_NAME, _CAPITAL = 0.25, 0.6


def replaced_names(comparison: Comparison) -> Iterator[Difference]:
    expected = comparison.expected
    newcomers = [term for term in comparison.words if term.is_word and term.concept in comparison.gained][:MOST_VALUES]
    for uses in filter(_is_a_name, (expected.uses[concept] for concept in sorted(comparison.lost)[:MOST_VALUES])):
        if any(_is_same_name(term, uses[0]) for term in newcomers):
            continue
        fits = {term: comparison.alignment.best(term, uses) for term in newcomers if term.text[0].isupper()}
        heir, about = (
            max(fits, key=lambda term: (term.is_name, fits[term].fit), default=None),
            frozenset({uses[0].concept}),
        )
        is_named = heir and heir.is_name and not expected.never_varied
        old = fits[heir].term if heir and fits[heir].fit >= (_NAME if is_named else _CAPITAL) else None
        is_a_stranger = heir and _is_a_name([heir]) and expected.is_unheard_of(heir.concept)
        # With one wording and no source, a name that has moved as well may be another word for the same thing.
        if heir and old and (expected.has_sources or not expected.never_varied or heir.place == old.place):
            message = f"{old.text} became {heir.text}"
            yield Difference(Sign.CHANGED, about | {heir.concept}, message, old.text, heir.text, Proof.OFTEN)
        elif not expected.never_varied and (not expected.has_sources or is_a_stranger):
            yield Difference(Sign.DROPPED, about, f"{uses[0].text} is no longer named", uses[0].text)


def _is_a_name(uses: list[Term]) -> bool:
    """The capitals of a heading or a label are only style."""
    is_capitalised = 2 * sum(use.text[0].isupper() for use in uses) > len(uses)
    return is_capitalised and any(use.is_name and use.clause.mood is not Mood.LABEL for use in uses)


def _is_same_name(one: Term, other: Term) -> bool:
    """ "Russian" for "Russia", or "USA" for "United States"."""
    short, long = sorted((one.text, other.text), key=len)
    if sum(each.isupper() and len(each) > 1 for each in (short, long)) == 1:
        return short[0] in long or long[0] in short
    return len(short) > 3 and long.startswith(short[:-1])
