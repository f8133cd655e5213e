"""Cut a sentence into values, known phrases, other words and punctuation."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import Entry, Lexicon, Part, Sense
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.value import Kind, Value

# A hyphen counts only where it stands alone, as a dash.
_PIECE = re.compile(r"[^\W_]++(?:'[^\W\d_]++)?|[,;:()/+?!<≤≥–—]|(?<= )-(?= )")
_VALUE = "#"
_MARK = Entry(Part.MARK)


class Piece(NamedTuple):
    word: str
    start: int
    end: int
    value: Value | None = None


class Token(NamedTuple):
    part: Part
    senses: tuple[Sense, ...]
    # Where it stands among the words of its sentence, and in the text.
    first: int
    last: int
    start: int
    end: int
    value: Value | None


def tokenise(sentence: Sentence, values: Sequence[Value], lexicon: Lexicon) -> tuple[list[str], list[Token]]:
    """The sentence's folded words, with "#" for each value, and what they amount to."""
    pieces = list(_pieces(sentence, values, lexicon))
    words = [piece.word for piece in pieces]
    stems = [*map(lexicon.stem, words)]
    tokens: list[Token] = []
    at = 0
    while at < len(pieces):
        word, start, _, value = pieces[at]
        if value:
            entry, length = Entry(Part.CONTENT, (Sense(f"{_VALUE}{value.normal}"),)), 1
        else:
            entry, length = lexicon.entry_at(words, stems, at) if word[0].isalnum() else (_MARK, 1)
        token = Token(*entry, at, at + length - 1, start, pieces[at + length - 1].end, value)
        if tokens and (joined := _negative_compound(tokens[-1], token, words, sentence, lexicon)):
            tokens[-1] = joined
        else:
            tokens.append(token)
        at += length
    return words, tokens


def _pieces(sentence: Sentence, values: Sequence[Value], lexicon: Lexicon) -> Iterator[Piece]:
    folded, offset = fold(sentence.text), sentence.start
    done = 0
    for value in values:
        if value.kind is not Kind.NAME:
            yield from _words(folded, done, value.start - offset, offset, lexicon)
            yield Piece(_VALUE, value.start, value.end, value)
            done = value.end - offset
    yield from _words(folded, done, len(folded), offset, lexicon)


def _words(folded: str, start: int, end: int, offset: int, lexicon: Lexicon) -> Iterator[Piece]:
    for found in _PIECE.finditer(folded, start, end):
        word = found[0]
        for each in _uncontracted(word, lexicon).split() if "'" in word else (word,):
            yield Piece(each, found.start() + offset, found.end() + offset)


def _uncontracted(word: str, lexicon: Lexicon) -> str:
    for ending, spelt_out in lexicon.contractions.items():
        if word.endswith(ending):
            return word.removesuffix(ending) + spelt_out
    return word


def _negative_compound(
    left: Token, right: Token, words: list[str], sentence: Sentence, lexicon: Lexicon
) -> Token | None:
    """ "Non-refundable" and "interest-free" are one token, the inverse of their other half."""
    if words[left.last] in lexicon.negative_prefixes:
        denied = right
    elif words[right.first] in lexicon.negative_suffixes and sentence.text[left.end - sentence.start] == "-":
        denied = left
    else:
        return None
    if not denied.senses or denied.value:
        return None
    senses = tuple(Sense(concept, not inverted) for concept, inverted in denied.senses)
    return Token(Part.CONTENT, senses, left.first, right.last, left.start, right.end, None)
