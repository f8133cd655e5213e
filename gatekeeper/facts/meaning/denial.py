"""Which words of a clause are affirmed, and which denied."""

from collections.abc import Sequence
from enum import IntEnum

from gatekeeper.facts.meaning.lexicon import Lexicon, Part
from gatekeeper.facts.meaning.tokens import Token
from gatekeeper.facts.value import Kind

# How many words a denial surely covers: in "not a child-friendly coffee shop", it is still a coffee shop.
_REACH = 2
_NEUTRAL = frozenset({Part.FILLER, Part.JOINT, Part.LINK, Part.MARK})


class Polarity(IntEnum):
    """A word that may or may not be denied is UNCLEAR, and is evidence of nothing."""

    DENIED = -1
    UNCLEAR = 0
    AFFIRMED = 1


def negations_in(clause: Sequence[Token], lexicon: Lexicon) -> list[int]:
    """Where the clause is negated. A bare "No," answers the question, and denies nothing in its own sentence."""
    found = [at for at, token in enumerate(clause) if token.part not in _NEUTRAL and _negates(token, lexicon)]
    if not found:
        return []
    # In "check it for unauthorised use", the negative word only describes.
    found = [at for at in found if not (at and _is_word(clause[at]) and clause[at - 1].part is Part.PREPOSITION)]
    return found if found and any(token.senses for token in clause) else []


def polarities(clause: Sequence[Token], negations: Sequence[int], lexicon: Lexicon) -> list[Polarity]:
    """One for each token, before its own sense is inverted: "free" is affirmed in "it is free"."""
    if not negations:
        return [Polarity.AFFIRMED] * len(clause)
    result = [Polarity.UNCLEAR] * len(clause)
    first, *later = negations
    # "No fee and no deposit" denies both. "No entry without a ticket" is anyone's guess.
    if not (lexicon.negatives_agree or all(clause[at - 1].part is Part.LINK for at in later)):
        return result
    # The main verb stands in "we guarantee there will be no delay".
    if first > 2 and (clause[0].word,) in lexicon.undertakings:
        result[1] = Polarity.AFFIRMED
    # So does all that is given "at no cost".
    if first and not later and _is_for_free(clause, first, lexicon):
        result[:first] = [Polarity.AFFIRMED] * first
    if clause[first].senses:
        result[first] = Polarity.AFFIRMED
    denied = [each for at in negations for each in _following(clause, at, lexicon)]
    for at in denied + _preceding(clause, first, lexicon, alone=not denied):
        result[at] = Polarity.DENIED
    return result


def _is_word(token: Token) -> bool:
    return bool(token.senses) and not token.value


def _negates(token: Token, lexicon: Lexicon) -> bool:
    """A negator, a zero ("0% interest"), or the opposite of a light verb ("excluded")."""
    if token.value:
        return token.value.figure == "0" and token.value.kind in (Kind.NUMBER, Kind.MONEY, Kind.PERCENT)
    if token.senses:
        return token.senses[0].inverted and token.senses[0].concept in lexicon.light_verbs
    return token.part in (Part.NEGATOR, Part.NOTHING)


def _is_charge(token: Token, lexicon: Lexicon) -> bool:
    """Whether to deny it is to do a favour."""
    return any((concept, True) in lexicon.favours for concept, _ in token.senses)


def _is_for_free(clause: Sequence[Token], negation: int, lexicon: Lexicon) -> bool:
    denied = _following(clause, negation, lexicon)
    return clause[negation - 1].part is Part.PREPOSITION and any(_is_charge(clause[at], lexicon) for at in denied)


def _following(clause: Sequence[Token], negation: int, lexicon: Lexicon) -> list[int]:
    denied: list[int] = []
    # "It costs nothing up to 5 p.m." is complete in itself.
    is_complete = clause[negation].part is Part.NOTHING and any(
        _is_charge(each, lexicon) for each in clause[:negation][-2:]
    )
    reach = 0 if is_complete else _REACH
    for at in range(negation + 1, len(clause)):
        token = clause[at]
        has_object = bool(denied) or clause[negation].part is not Part.NEGATOR
        if _negates(token, lexicon) or (has_object and token.part in (Part.PREPOSITION, Part.MARK)):
            break
        if token.part is Part.LINK:
            if has_object and token.word not in lexicon.alternatives:
                break
            reach = _REACH
        is_limit = token.value and clause[at - 1].part is Part.PREPOSITION
        if token.senses and reach and not is_limit:
            denied.append(at)
            reach -= token.senses[0].concept not in lexicon.light_verbs
            # "No charge to chat" makes the chat free, and does not rule it out.
            reach *= not _is_charge(token, lexicon)
    return denied


def _preceding(clause: Sequence[Token], negation: int, lexicon: Lexicon, *, alone: bool) -> list[int]:
    """The subject falls in "hotels are not covered", but not in "hotels do not charge" or "not allowed in cars"."""
    if alone and clause[negation].part is Part.NOTHING:
        return [at for at in range(negation) if clause[at].senses][-1:]
    if any(token.senses[0].concept not in lexicon.light_verbs for token in clause[negation + 1 :] if token.senses):
        return []
    subject: list[int] = []
    for at, token in enumerate(clause[:negation]):
        if token.part is Part.PREPOSITION and subject:
            break
        if token.part is Part.LINK:
            subject = []
        elif token.senses:
            subject.append(at)
    return subject
