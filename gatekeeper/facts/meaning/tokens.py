"""Cut a sentence into values, known phrases, other words and punctuation."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from gatekeeper.facts.language import fold
from gatekeeper.facts.meaning.lexicon import Lexicon, Part, Sense
from gatekeeper.facts.value import Kind, Value

# A hyphen counts only where it stands alone, as a dash.
_PIECE = re.compile(r"[^\W_]++(?:'[^\W\d_]++)?|[,;:()/+?!<≤≥§–—]|(?<= )-(?= )")
VALUE = "#"

# A folded word or mark, its start and end, and the value that it stands for.
Piece = tuple[str, tuple[int, int], Value | None]


class Token(Struct, gc=False):
    part: Part
    senses: tuple[Sense, ...]
    # Its first word, folded.
    word: str
    # Where it stands among the words of its sentence, and among its letters.
    first: int
    last: int
    start: int
    end: int
    value: Value | None


def concept_of(value: Value) -> str:
    return f"{VALUE}{value.normal}"


def tokenise(sentence: str, values: Sequence[Value], lexicon: Lexicon) -> tuple[list[str], list[Token]]:
    """The sentence's folded words, with "#" for each value, and what they amount to."""
    pieces = _pieces(fold(sentence), values, lexicon)
    words = [piece[0] for piece in pieces]
    stems = [*map(lexicon.stem, words)]
    openings = zip(stems, [*stems[1:], ""], strict=False)
    tokens: list[Token] = []
    last = -1
    for at, ((word, (start, end), value), opening) in enumerate(zip(pieces, openings, strict=True)):
        if at <= last:
            continue
        last = at
        if value:
            token = Token(Part.CONTENT, (Sense(concept_of(value)),), word, at, at, start, end, value)
        elif opening in lexicon.longest and word[0].isalnum() and (phrase := lexicon.phrase_at(words, stems, at)):
            entry, last = phrase[0], at + phrase[1] - 1
            token = Token(entry.part, entry.senses, word, at, last, start, pieces[last][1][1], None)
        else:
            entry = lexicon.entry(word)
            token = Token(entry.part, entry.senses, word, at, at, start, end, None)
        if word in lexicon.negative_suffixes and tokens and (joined := _negated(tokens[-1], token, sentence)):
            tokens[-1] = joined
        else:
            tokens.append(token)
    return words, tokens


def _pieces(folded: str, values: Sequence[Value], lexicon: Lexicon) -> list[Piece]:
    pieces: list[Piece] = []
    done = 0
    for value in values:
        if value.kind is not Kind.NAME:
            pieces += _words(folded, done, value.start)
            pieces.append((VALUE, (value.start, value.end), value))
            done = value.end
    pieces += _words(folded, done, len(folded))
    if "'" not in folded:
        return pieces
    return [(each, span, value) for word, span, value in pieces for each in _uncontracted(word, lexicon)]


def _words(folded: str, start: int, end: int) -> list[Piece]:
    return [(found[0], found.span(), None) for found in _PIECE.finditer(folded, start, end)]


def _uncontracted(word: str, lexicon: Lexicon) -> list[str]:
    for ending, spelt_out in lexicon.contractions.items() if "'" in word else ():
        if word.endswith(ending):
            return (word.removesuffix(ending) + spelt_out).split()
    return [word]


def _negated(left: Token, suffix: Token, sentence: str) -> Token | None:
    """One token for "interest-free": the inverse of "interest"."""
    if sentence[left.end : suffix.start] == "-" and not left.value:
        senses = tuple(Sense(concept, not inverted) for concept, inverted in left.senses)
        return replace(left, senses=senses, last=suffix.last, end=suffix.end)
    return None
