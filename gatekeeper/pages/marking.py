"""Pointing out a fact, or a setting's name, in somebody else's text."""

import re

from markupsafe import Markup, escape

from gatekeeper.core.text import printable

# With thousands of findings, whole answers of any length would make a page that no browser opens.
EXCERPT_LENGTH = 2000
_INSIDE_A_WORD = re.compile(r"(?<=[0-9])(?=[.,:]?[0-9])|(?<=[0-9][.,:])(?=[0-9])|(?<=[A-Za-z])(?=[A-Za-z])")


def marked(text: str, facts: list[str]) -> Markup:
    """The text, or its part around the first fact, with each fact in a <mark>."""
    text = printable(text)
    places = sorted(place for fact in set(facts) if fact for place in _places(text, printable(fact)))
    first = places[0][0] if places else 0
    done = max(0, min(first - EXCERPT_LENGTH // 2, len(text) - EXCERPT_LENGTH))
    last = done + EXCERPT_LENGTH
    parts = ["…" if done else ""]
    for start, end in places:
        start, end = max(start, done), min(end, last)
        if start < end:
            parts += [text[done:start], Markup("<mark>%s</mark>") % text[start:end]]
            done = end
    return Markup().join([*parts, text[done:last], "…" if last < len(text) else ""])


def with_facts(text: str, facts: list[str]) -> Markup:
    """As `marked`. A fact that is no part of the text, such as a tool call, follows it on a line of its own."""
    apart = [marked(fact, [fact]) for fact in dict.fromkeys(facts) if fact not in text]
    return Markup("\n").join(filter(None, [marked(text, facts), *apart]))


def with_code(text: str) -> Markup:
    """Our own messages put the names of settings in backticks."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", str(escape(printable(text)))))


def _places(text: str, fact: str) -> list[tuple[int, int]]:
    """Where it stands by itself: a changed 5 is not the one in 15 or 5.50."""
    places, start = [], text.find(fact)
    while start >= 0:
        end = start + len(fact)
        if not (_INSIDE_A_WORD.match(text, start) or _INSIDE_A_WORD.match(text, end)):
            places.append((start, end))
        start = text.find(fact, end)
    return places
