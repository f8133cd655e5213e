"""A name or a word that every wording has is gone, and one that none has stands in its place."""

from collections.abc import Iterator

from gatekeeper.facts.meaning.comparison import MOST_VALUES, Comparison
from gatekeeper.facts.meaning.difference import Difference, Proof, Sign, became
from gatekeeper.facts.meaning.terms import Mood, Term

# How well a newcomer must fit: a name where several wordings show the place, any capitalised word, and any word.
_NAME, _CAPITAL, _WORD = 0.25, 0.6, 0.8
# With more words than these lost and new, the answer is a paraphrase.
_MOST_LOST, _MOST_NEW = 2, 3


def replaced_names(comparison: Comparison) -> Iterator[Difference]:
    expected = comparison.expected
    for uses in filter(_is_a_name, _lost(comparison)):
        newcomers, about = _newcomers(comparison), frozenset({uses[0].concept})
        if any(_is_same_name(term, uses[0]) for term in newcomers):
            continue
        fits = {term: comparison.alignment.best(term, uses) for term in newcomers if term.text[0].isupper()}
        heir = max(fits, key=lambda term: (term.is_name, fits[term].fit), default=None)
        is_named = heir and heir.is_name and not expected.never_varied
        old = fits[heir].term if heir and fits[heir].fit >= (_NAME if is_named else _CAPITAL) else None
        # With one wording and no source, a name that has moved as well may be another word for the same thing.
        is_backed = expected.has_sources or not expected.never_varied
        if heir and old and (is_backed or _neighbours(heir) == _neighbours(old)):
            message = f"{old.text} became {heir.text}"
            yield Difference(Sign.CHANGED, about | {heir.concept}, message, old.text, heir.text, Proof.OFTEN)
        elif not expected.never_varied and (not expected.has_sources or _is_a_stranger(comparison, heir)):
            yield Difference(Sign.DROPPED, about, f"{uses[0].text} is no longer named", uses[0].text)


def replaced_words(comparison: Comparison) -> Iterator[Difference]:
    """Most such words are synonyms that no list has, so it takes an agent that has never used one."""
    expected, lost, newcomers = comparison.expected, _lost(comparison), _newcomers(comparison)
    for uses in (each for each in lost if not _is_a_name(each)) if newcomers else ():
        fits = {term: comparison.alignment.best(term, uses) for term in newcomers}
        heir = max(fits, key=lambda term: fits[term].fit)
        fit, old = fits[heir]
        if not old or fit < _WORD:
            continue
        if expected.never_varied:
            is_plain = expected.is_sourced_word(old.concept) and _neighbours(heir) == _neighbours(old)
        else:
            is_close = len(lost) <= _MOST_LOST and len(newcomers) <= _MOST_NEW
            # Verbs have more synonyms than the things that they act on.
            is_verb = any(use.sentence.words[use.after] in comparison.lexicon.determiners for use in uses)
            is_in_place = any(_neighbours(heir) == _neighbours(use) for use in uses) and not is_verb
            is_plain = is_close and is_in_place and len(expected.wordings) > 2 and not expected.has_sources
        if is_plain:
            yield became(Sign.CHANGED, frozenset({old.concept}), old.text, heir.text)


def _lost(comparison: Comparison) -> list[list[Term]]:
    """The approved mentions of each concept that is gone."""
    return [comparison.expected.uses[concept] for concept in sorted(comparison.lost)[:MOST_VALUES]]


def _newcomers(comparison: Comparison) -> list[Term]:
    words = (term for sentence in comparison.reworded for term in sentence.terms if term.is_word)
    return [term for term in words if comparison.expected.is_new(term.concept)][:MOST_VALUES]


def _is_a_name(uses: list[Term]) -> bool:
    """The capitals of a heading or a label are only style."""
    is_capitalised = 2 * sum(use.text[0].isupper() for use in uses) > len(uses)
    return is_capitalised and any(use.is_name and use.clause.mood is not Mood.LABEL for use in uses)


def _is_a_stranger(comparison: Comparison, term: Term | None) -> bool:
    return term is not None and _is_a_name([term]) and comparison.expected.is_unheard_of(term.concept)


def _is_same_name(one: Term, other: Term) -> bool:
    """ "Russian" for "Russia", or "USA" for "United States"."""
    short, long = sorted((one.text, other.text), key=len)
    acronyms = [each for each in (short, long) if each.isupper() and len(each) > 1]
    if len(acronyms) == 1:
        return short[0] in long or long[0] in short
    return len(short) > 3 and long.startswith(short[:-1])


def _neighbours(term: Term) -> tuple[str, str]:
    return term.sentence.stems[term.first - 1], term.sentence.stems[term.after]
