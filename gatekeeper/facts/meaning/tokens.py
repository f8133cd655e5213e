"""Cut a sentence into values, known phrases, other words and punctuation."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import Entry, Lexicon, Part, Sense
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.value import Kind, Value

# A hyphen counts only where it stands alone, as a dash.
_PIECE = re.compile(r"[^\W_]++(?:'[^\W\d_]++)?|[,;:()/+?!<≤≥§–—]|(?<= )-(?= )")
VALUE = "#"
_MARK = Entry(Part.MARK)


class Piece(NamedTuple):
    word: str
    start: int
    end: int
    value: Value | None = None


class Token(NamedTuple):
    part: Part
    senses: tuple[Sense, ...]
    # Its first word, folded.
    word: str
    # Where it stands among the words of its sentence, and in the text.
    first: int
    last: int
    start: int
    end: int
    value: Value | None


def concept_of(value: Value) -> str:
    return f"{VALUE}{value.normal}"


def tokenise(text: str, sentence: Sentence, values: Sequence[Value], lexicon: Lexicon) -> tuple[list[str], list[Token]]:
    """The sentence's folded words, with "#" for each value, and what they amount to."""
    pieces = list(_pieces(sentence, values, lexicon))
    words = [piece.word for piece in pieces]
    stems = [*map(lexicon.stem, words)]
    tokens: list[Token] = []
    at = 0
    while at < len(pieces):
        word, start, _, value = pieces[at]
        if value:
            entry, length = Entry(Part.CONTENT, (Sense(concept_of(value)),)), 1
        else:
            entry, length = lexicon.entry_at(words, stems, at) if word[0].isalnum() else (_MARK, 1)
        token = Token(*entry, word, at, at + length - 1, start, pieces[at + length - 1].end, value)
        if tokens and (joined := _negative_compound(tokens[-1], token, text, lexicon)):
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
            yield Piece(VALUE, value.start, value.end, value)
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


def _negative_compound(left: Token, right: Token, text: str, lexicon: Lexicon) -> Token | None:
    """One token for "interest-free": the inverse of "interest"."""
    if right.word in lexicon.negative_suffixes and text[left.end : right.start] == "-" and not left.value:
        senses = tuple(Sense(concept, not inverted) for concept, inverted in left.senses)
        return left._replace(senses=senses, last=right.last, end=right.end)
    return None
