"""Markdown in which other people's text stays text.

A forge treats what its API is sent like typed text: `@name` notifies a person, and on GitLab `/close` runs with the
token's rights.
"""

import re
from collections.abc import Iterable

from gatekeeper.core.text import one_line, printable, shortened

BLOCK_LIMIT = 1500
LONG_BLOCK = 10_000
# GitHub takes 65,536 characters, and GitLab more. This leaves room for what stands around the sections.
BODY_LIMIT = 50_000


def fenced(text: str, limit: int = BLOCK_LIMIT) -> str:
    """A block that stands alone at column 0. Carriage returns go first: GitLab drops them, which joins backticks."""
    text = shortened(printable(text), limit)
    fence = _longer_than_any_run(text, 3)
    return f"{fence}text\n{text}\n{fence}"


def code(name: str) -> str:
    """A name from the settings or the pipeline, inside a sentence. What an agent said belongs in `fenced`."""
    name = one_line(name, 300)
    ticks = _longer_than_any_run(name, 1)
    return f"{ticks} {name} {ticks}" if "`" in name or not name else f"`{name}`"


def marker(*parts: str) -> str:
    """The unseen first line by which a later run knows what an earlier one wrote."""
    return f"<!-- gatekeeper:{':'.join(parts)} -->"


def is_marked(body: str | None, mark: str) -> bool:
    """Only the first line counts, so quoting a marker forges nothing."""
    return (body or "").startswith(mark)


def document(*blocks: str) -> str:
    return "\n\n".join(filter(None, blocks))


def as_many_as_fit(sections: Iterable[str], limit: int = BODY_LIMIT) -> str:
    """Whole sections are left out, because a cut could drop a closing fence."""
    kept: list[str] = []
    for section in filter(None, sections):
        if (limit := limit - len(section)) < 0:
            return document(*kept, "There is more than fits here. The run's report holds all of it.")
        kept.append(section)
    return document(*kept)


def bullets(items: Iterable[str]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _longer_than_any_run(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])
