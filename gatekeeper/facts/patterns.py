"""Phrase patterns that a non-programmer can write, matched on words in linear time.

"i (can|will) not" stands for two phrases, "(the|) scope" makes "the" optional, and "*" is any one word.
Inside brackets, "<name>" stands for each word of a class.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from typing import Generic, TypeVar

T = TypeVar("T")

_Step = str | tuple[tuple[str, ...], ...]
"""A word, or a choice between runs of words."""
_ANY_WORD = "*"
_CLASS = re.compile(r"<(\w+)>")


class Patterns(Generic[T]):
    """A trie that grows as it is walked: spelling out every choice up front would take a tenth of a second."""

    def __init__(self, remaining: list[tuple[tuple[_Step, ...], T]]) -> None:
        self._remaining = remaining

    @staticmethod
    def parse(lists: Mapping[T, Iterable[str]], classes: Mapping[str, Iterable[str]]) -> "Patterns[T]":
        def steps(pattern: str) -> tuple[_Step, ...]:
            return _steps(_CLASS.sub(lambda name: "|".join(classes[name[1]]), pattern))

        return Patterns([(steps(pattern), meaning) for meaning, patterns in lists.items() for pattern in patterns])

    def matches(self, words: Sequence[str]) -> list[tuple[T, int, int]]:
        """The meaning and span of each match, from left to right. The longest wins, and then the first listed."""
        found = []
        taken, count, openers = 0, len(words), self.next
        for start in [index for index, word in enumerate(words) if word in openers]:
            if start < taken:
                continue
            longest = None
            node: Patterns[T] | None = openers[words[start]]
            after = start + 1
            while node:
                if node.finished:
                    longest = node.finished[0], start, after
                node = node.next.get(words[after]) or node.next.get(_ANY_WORD) if after < count else None
                after += 1
            if longest:
                found.append(longest)
                taken = longest[2]
        return found

    @cached_property
    def finished(self) -> list[T]:
        return [meaning for steps, meaning in self._opened if not steps]

    @cached_property
    def next(self) -> dict[_Step, "Patterns[T]"]:
        by_word: dict[_Step, list[tuple[tuple[_Step, ...], T]]] = {}
        for steps, meaning in self._opened:
            if steps:
                by_word.setdefault(steps[0], []).append((steps[1:], meaning))
        anything = by_word.get(_ANY_WORD, [])
        return {word: Patterns(rest if rest is anything else rest + anything) for word, rest in by_word.items()}

    @cached_property
    def _opened(self) -> list[tuple[tuple[_Step, ...], T]]:
        return [(opened, meaning) for steps, meaning in self._remaining for opened in _open(steps)]


def _steps(pattern: str) -> tuple[_Step, ...]:
    parts = re.findall(r"\(([^()]*)\)|([^\s()]+)", pattern)
    return tuple(word or tuple(tuple(run.split()) for run in choice.split("|")) for choice, word in parts)


def _open(steps: tuple[_Step, ...]) -> list[tuple[_Step, ...]]:
    """The ways to go on, each of which is finished or starts with a plain word."""
    if not steps or isinstance(steps[0], str):
        return [steps]
    return [opened for run in steps[0] for opened in _open(run + steps[1:])]
