"""An approved sentence with something put into it or changed. Where all else is the same, that is no paraphrase."""

from collections.abc import Iterator
from itertools import product

from gatekeeper.facts.meaning.comparison import Comparison
from gatekeeper.facts.meaning.difference import Difference, Sign, added, became, topics
from gatekeeper.facts.meaning.terms import Mood, ParsedSentence, Term

# A sentence that keeps so many terms of an approved one, and this share of them, is an edit of it.
_KEPT, _KEPT_SHARE = 3, 0.75
_WORDS_IN_A_CLAIM = 3
_MOST_LOST, _MOST_NEW, _SAME_PLACE = 2, 3, 0.8


def edits(comparison: Comparison) -> Iterator[Difference]:
    expected = comparison.expected
    for sentence in comparison.reworded:
        original = sentence.closest(expected.sentences)
        if original and _keeps(sentence, original) and (found := [*_edit(comparison, original, sentence)]):
            # An agent that puts this in new words every time shows nothing by doing so again.
            alike = sum(any(_keeps(each, original) for each in wording.sentences) for wording in expected.wordings)
            yield from found if expected.is_usual(alike) else ()


def replaced_words(comparison: Comparison) -> Iterator[Difference]:
    """Most words in another's place are synonyms that no list has, so it takes an answer with little else new."""
    expected, lost, gained = comparison.expected, comparison.lost, comparison.gained
    is_close = len(lost) <= _MOST_LOST and len(gained) <= _MOST_NEW
    for old, new in product(sorted(lost), sorted(gained)) if is_close else ():
        uses, heir = expected.uses[old], comparison.answer.by_concept[new][0]
        fit, use = comparison.alignment.best(heir, (each for each in uses if each.place == heir.place))
        # Verbs have more synonyms than the things that they act on, and what is quoted, such as a button, has none.
        is_verb = any(each.sentence.words[each.after] in comparison.lexicon.determiners for each in uses)
        is_quoted = heir.sentence.words[: heir.first].count('"') % 2
        is_steady = len(expected.wordings) > 2 and not (is_verb or expected.has_sources)
        is_fixed = expected.never_varied and expected.is_sourced_word(old)
        if use and fit >= _SAME_PLACE and (is_quoted or is_steady or is_fixed):
            yield became(Sign.CHANGED, frozenset({old}), use.text, heir.text)


def _keeps(sentence: ParsedSentence, original: ParsedSentence) -> bool:
    return len(original.concepts & sentence.concepts) >= max(_KEPT, _KEPT_SHARE * len(original.concepts))


def _edit(comparison: Comparison, original: ParsedSentence, sentence: ParsedSentence) -> Iterator[Difference]:
    expected, answer = comparison.expected, comparison.answer
    gone = [term for term in original.terms if term.concept not in answer.by_concept]
    new = [term for term in comparison.new_words(sentence) if not term.clause.is_manners]
    unheard = [term for term in new if expected.is_unheard_of(term.concept)]
    is_named = len(gone) <= 1 and _has_a_name(unheard, sentence)
    if expected.has_sources and (is_named or len(unheard) - len(gone) >= _WORDS_IN_A_CLAIM):
        yield added(Sign.ADDED, sentence, unheard)
    if expected.has_sources and len(gone) <= 1 and any(term.concept in comparison.lexicon.restrictions for term in new):
        yield added(Sign.NARROWED, sentence, new)
    denies_more = not gone or all(len(answer.denials) > len(each.denials) for each in expected.wordings)
    if expected.is_ample and comparison.is_brief and sentence.denials > original.denials and denies_more:
        yield became(Sign.FLIPPED, topics(original.terms), original.text, sentence.text)


def _has_a_name(new: list[Term], sentence: ParsedSentence) -> bool:
    """The "Time" of "Central Time" only lengthens a known name."""
    known_ends = {term.after for term in sentence.terms if term.is_name and term not in new}
    return any(term.is_name and term.clause.mood is Mood.PLAIN and term.first not in known_ends for term in new)
