"""Which tools only read. Any other is taken to write, that is, to change something."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase

from gatekeeper.checks.calls.words import ends_in, name_words, word_list
from gatekeeper.project.settings.model import Settings
from gatekeeper.project.transcript.model import Reply


def is_read_only(tool: str, settings: Settings) -> bool:
    return any(tool == name or fnmatchcase(tool, name) for name in settings.read_only_tools)


def writing(tools: Iterable[str], settings: Settings) -> list[str]:
    return sorted({tool for tool in tools if not is_read_only(tool, settings)})


def tools_in(reply: Reply) -> list[str]:
    """Of the whole conversation."""
    return [call.tool for turn in reply.each_turn for call in turn.calls]


def is_look_up(tool: str, settings: Settings) -> bool:
    """A model looks things up as it pleases, so such calls are held less tightly."""
    return is_read_only(tool, settings) or looks_read_only(tool)


def looks_read_only(tool: str) -> bool:
    """A guess from the name, as of `get_order` but not `get_or_create_order`. Nothing's safety may rest on it."""
    words = name_words(re.split(r"__|[./:]", tool)[-1])
    reads = not word_list("reading_verbs").isdisjoint(words[:1]) or ends_in(tool, "reading_nouns")
    return reads and word_list("more_than_reading").isdisjoint(words)
