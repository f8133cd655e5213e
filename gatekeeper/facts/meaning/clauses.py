"""Split a sentence into clauses, and tell what each one affirms and denies."""

from collections.abc import Iterator, Sequence
from enum import IntEnum

from gatekeeper.facts.meaning.lexicon import Lexicon, Part
from gatekeeper.facts.meaning.tokens import Token

_BREAKS = frozenset(",;–—-")
_NEGATIVE = (Part.NEGATOR, Part.NOTHING)
# "Cats, dogs and birds are not allowed": a piece this short may be an item of a list.
_LIST_ITEM = 3
# How many words a denial surely covers: in "not a child-friendly coffee shop", it is still a coffee shop.
_REACH = 2


class Polarity(IntEnum):
    """Most of the craft lies in UNCLEAR: a word that may or may not be denied is evidence of nothing."""

    DENIED = -1
    UNCLEAR = 0
    AFFIRMED = 1


def split_clauses(words: Sequence[str], tokens: Sequence[Token], lexicon: Lexicon) -> Iterator[list[Token]]:
    clause: list[Token] = []
    for token in tokens:
        if clause and _opens_clause(token, words, lexicon):
            yield clause
            clause = []
        if words[token.first] not in _BREAKS:
            clause.append(token)
    if clause:
        yield clause


def _opens_clause(token: Token, words: Sequence[str], lexicon: Lexicon) -> bool:
    if token.part is Part.LINK:
        return bool(lexicon.subjects.length_at(words, token.last + 1))
    return token.part in (Part.JOINT, Part.CONDITION) or words[token.first] in _BREAKS


def leads_in(clause: Sequence[Token]) -> bool:
    """Whether a clause, standing first, only sets the scene for the next: "For members, it is $5"."""
    return clause[0].part in (Part.PREPOSITION, Part.CONDITION) and not any(token.value for token in clause)


def is_negative(clause: Sequence[Token], lexicon: Lexicon) -> bool:
    """A bare "No," answers the question and denies nothing in its own sentence."""
    return any(token.senses for token in clause) and any(_negates(token, lexicon) for token in clause)


def may_be_list_item(clause: Sequence[Token], words: Sequence[str], lexicon: Lexicon) -> bool:
    opener = clause[0].last + 1 if clause[0].part is Part.LINK else clause[0].first
    stands_alone = clause[0].part is Part.JOINT or lexicon.subjects.length_at(words, opener)
    return not stands_alone and sum(bool(token.senses) for token in clause) <= _LIST_ITEM


def polarities(clause: Sequence[Token], lexicon: Lexicon) -> list[Polarity]:
    """One for each token, before its own sense is inverted: "free" is affirmed in "it is free"."""
    negations = [at for at, token in enumerate(clause) if _negates(token, lexicon)]
    if not negations:
        return [Polarity.AFFIRMED] * len(clause)
    result = [Polarity.UNCLEAR] * len(clause)
    at = negations[0]
    if len(negations) > 1 and not (lexicon.negatives_agree or _is_list_of_denials(clause, negations)):
        return result
    denied = [each for start in negations for each in _scope(clause, start, lexicon)]
    if clause[at].senses:
        result[at] = Polarity.AFFIRMED
    # "Hotels are not covered" and "Refund: none" deny their subject; "the hotel does not charge" does not.
    describes_what_follows = clause[at].senses and any(token.senses for token in clause[at + 1 : at + 2])
    if not describes_what_follows and all(clause[each].senses[0].concept in lexicon.light_verbs for each in denied):
        denied += _subject(clause, at)
    for each in denied:
        result[each] = Polarity.DENIED
    return result


def _negates(token: Token, lexicon: Lexicon) -> bool:
    if token.value:
        return token.value.figure == "0"
    if token.senses:
        return token.senses[0].inverted and token.senses[0].concept in lexicon.light_verbs
    return token.part in _NEGATIVE


def _is_list_of_denials(clause: Sequence[Token], negations: Sequence[int]) -> bool:
    """ "No fee and no deposit", as against the double negative of "no entry without a ticket"."""
    return all(clause[at - 1].part is Part.LINK for at in negations[1:])


def _scope(clause: Sequence[Token], negation: int, lexicon: Lexicon) -> list[int]:
    scope: list[int] = []
    reach = _REACH
    for at in range(negation + 1, len(clause)):
        token = clause[at]
        before_value = not scope and any(each.value for each in clause[at + 1 : at + 2])
        ends_here = token.part in (Part.PREPOSITION, Part.MARK) and not before_value
        if ends_here or _negates(token, lexicon):
            break
        if token.part is Part.LINK:
            if scope and not lexicon.alternatives.ends([token.word]):
                break
            reach = _REACH
        if token.senses and reach:
            scope.append(at)
            reach -= token.senses[0].concept not in lexicon.light_verbs
    return scope


def _subject(clause: Sequence[Token], negation: int) -> list[int]:
    subject: list[int] = []
    for at in range(negation):
        if clause[at].part is Part.PREPOSITION and subject:
            break
        if clause[at].part is Part.LINK:
            subject = []
        if clause[at].senses:
            subject.append(at)
    return subject
