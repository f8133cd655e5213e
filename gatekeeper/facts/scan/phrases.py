"""Cut folded text into tokens, and look up phrases of several tokens."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, TypeVar

from gatekeeper.facts.language import fold

T = TypeVar("T")

# A Latin word (less any 's), a numeral with its inner marks, a run of other letters, or any one mark.
TOKEN = re.compile(
    r"([a-zß-öø-ɏ]++(?:'(?!s\b)[a-z]++)?|[0-9]++(?:[.,][0-9]++|:[0-9]{2}(?![0-9]))*+|[^\W\d_a-z]++|\0++|[^ ])"
)
_ENDS_HERE = None


class PhraseTable(Generic[T]):
    """A trie from phrases to what they mean. Spaces and hyphens between their words count alike."""

    def __init__(self, meanings: Iterable[tuple[str, T]]) -> None:
        self.by_first_word: dict[Any, Any] = {}
        for phrase, meaning in meanings:
            node = self.by_first_word
            for word in TOKEN.findall(fold(phrase)):
                node = node.setdefault(word, {})
            node[_ENDS_HERE] = meaning

    def at(self, words: Sequence[str], index: int) -> tuple[T, int] | None:
        """The meaning of the longest phrase that starts at `index`, and the index after it."""
        found = None
        node = self.by_first_word.get(words[index])
        while node:
            index += 1
            if _ENDS_HERE in node:
                found = node[_ENDS_HERE], index
            if words[index] == "-" and "-" not in node:
                index += 1
            node = node.get(words[index])
        return found

    def skip(self, words: Sequence[str], index: int) -> int:
        """The index after the phrase at `index`, or `index` if there is none."""
        found = self.at(words, index)
        return found[1] if found else index


def listed(phrases: Iterable[str]) -> PhraseTable[str]:
    return PhraseTable((phrase, phrase) for phrase in phrases)


def by_meaning(lists: Mapping[T, Iterable[str]]) -> list[tuple[str, T]]:
    return [(phrase, meaning) for meaning, phrases in lists.items() for phrase in phrases]
