"""How alike two questions are: the cosine of their words and word pairs, each weighted by its rarity (TF-IDF)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from gatekeeper.facts.language import basics, likeliest_language, stemmer, words

# Of length 1, so that the cosine is a sum of products.
Vector = dict[str, float]

# A pair, a word of grammar, or a word from an earlier turn says less than the question's own words of content.
_MINOR_WEIGHT = 0.7
# The prefixes of the last two kinds.
_OPENING = ">"
_GRAMMAR = "~"
# Chinese, Japanese and Thai put no spaces between words, so each character stands for one.
_UNSPACED = ((0x0E00, 0x0E7F), (0x3040, 0x9FFF))


@cache
def _stop_words() -> frozenset[str]:
    return basics("en").stop_words | basics("es").stop_words


def content_words(text: str) -> list[str]:
    return [word for word in _words(text) if word not in _stop_words()]


def _words(text: str) -> list[str]:
    """A word with a digit is an id or an amount, which differs among people who ask the same thing."""
    found = [word for word in words(text.replace("’", "'")) if word.isalpha() or "'" in word]
    if text.isascii():
        return found
    return [piece for word in found for piece in (word if any(map(_is_unspaced, word)) else [word])]


def _is_unspaced(character: str) -> bool:
    return any(first <= ord(character) <= last for first, last in _UNSPACED)


class Vectorizer:
    """A question is its turns: itself, after any earlier ones that it needs."""

    def __init__(self, questions: Sequence[Sequence[str]]) -> None:
        language = likeliest_language(" ".join(turns[-1] for turns in questions[:100]), "en")
        self._stem = stemmer(language)
        self._grammar = basics(language).stop_words if language else frozenset()
        counts = Counter(term for turns in questions for term in self._terms(turns))
        self._rarity = {term: math.log(1 + len(questions) / count) for term, count in counts.items() if count > 1}
        self._rarest = math.log(1 + len(questions))

    def vector(self, turns: Sequence[str]) -> Vector:
        return unit({term: weight * self._rarity_of(term) for term, weight in self._terms(turns).items()})

    def _rarity_of(self, term: str) -> float:
        # A pair that only one question has would count the difference in its words twice.
        return self._rarity.get(term, 0 if " " in term else self._rarest)

    def _terms(self, turns: Sequence[str]) -> dict[str, float]:
        found = _words(turns[-1])
        # "And for a child?" takes its topic from the turn that opened it, and yet is another question than that one.
        opening = self._stems(_words(turns[0])) if len(turns) > 1 else []
        minor = [_OPENING + stem for stem in opening]
        if content := self._stems(found):
            minor += (_GRAMMAR + word for word in found if word in self._grammar)
            minor += (" ".join(sorted(pair)) for pair in pairwise(content))
        return dict.fromkeys(minor, _MINOR_WEIGHT) | dict.fromkeys(
            content or found or ["".join(turns[-1].split())], 1.0
        )

    def _stems(self, found: list[str]) -> list[str]:
        return [self._stem(word) for word in found if word not in self._grammar]


def unit(weights: dict[str, float]) -> Vector:
    length = math.hypot(*weights.values())
    return {term: weight / length for term, weight in weights.items() if weight}


class VectorIndex:
    def __init__(self, vectors: Iterable[Vector]) -> None:
        self._postings: defaultdict[str, list[tuple[int, float]]] = defaultdict(list)
        for position, vector in enumerate(vectors):
            for term, weight in vector.items():
                self._postings[term].append((position, weight))

    def similarities(self, vector: Vector) -> dict[int, float]:
        """By position. Questions that share only their grammar, as in "How do I …", are not alike at all."""
        found: dict[int, float] = {}
        for term, weight in sorted(vector.items(), key=lambda item: item[0][:1] == _GRAMMAR):
            is_content = term[:1] != _GRAMMAR
            for position, other in self._postings.get(term, ()):
                if position in found:
                    found[position] += weight * other
                elif is_content:
                    found[position] = weight * other
        return found
