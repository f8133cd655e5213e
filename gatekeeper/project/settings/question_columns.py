"""Which setting a column of questions holds, going by its heading. The keys of a JSON record are read the same way."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import lru_cache

from gatekeeper.core.text import one_line
from gatekeeper.project.settings.model import Question
from gatekeeper.project.settings.nodes import Place

# What other tools call two of the settings, in letters alone. Of several in one file, the earliest here counts.
QUESTION_NAMES = ("ask", "question", "userinput", "query", "input", "inputs", "prompt")
REFERENCE_NAMES = (
    *("groundtruth", "groundtruths", "truth", "expectedoutput", "expectedanswer", "referenceanswer", "ideal"),
    "reference",
)

_SETTINGS = {name.replace("_", ""): name for name in Question.__struct_fields__ if name not in ("ask", "reference")}
_SETTINGS["tag"] = "tags"
_MISSPELT = _SETTINGS | {"ask": "ask", "question": "ask", "groundtruth": "reference", "expectedoutput": "reference"}
_EXPECTATION = re.compile(r"must|should|expect|answer|say|contain|includ|forbid|requir|refus|assert|fact")
# What the agent once said, which evaluation sets keep beside each question.
_RECORDED = ("response", "actualoutput", "actualanswer", "generatedanswer")


def letters(heading: str) -> str:
    """`Must say`, `must_say` and `mustSay 2` are one heading."""
    return re.sub(r"[\W\d_]", "", heading.lower())


def settings_in(header: Sequence[str]) -> list[str | None]:
    """For each heading its setting, or None for a team's own column."""
    headings = ["" if heading.lstrip().startswith("#") else letters(heading) for heading in header]
    chosen = {
        next((name for name in names if name in headings), "?"): setting
        for setting, names in (("ask", QUESTION_NAMES), ("reference", REFERENCE_NAMES))
    }
    return [chosen.get(heading) or _SETTINGS.get(heading) for heading in headings]


def checked_settings(header: Sequence[str], place: Place) -> list[str | None]:
    """A team's own columns, such as an owner, are ignored. One that its author thinks is checked must not be."""
    settings = settings_in(header)
    harmless = {*QUESTION_NAMES, *REFERENCE_NAMES, *_RECORDED, *(["answer"] if "reference" in settings else [])}
    for heading, setting in zip(header, settings, strict=True):
        if setting or heading.lstrip().startswith("#") or (name := letters(heading)) in harmless:
            continue
        if advice := _advice_for(name):
            raise place.error(
                f"`{one_line(heading, 60)}` is not a column that questions have.",
                f"{advice} To have it ignored, put # before the heading.",
            )
    return settings


@lru_cache
def _advice_for(name: str) -> str:
    for match in get_close_matches(name, _MISSPELT, 1, 0.7):
        return f"Did you mean `{_MISSPELT[match]}`?"
    return "Use `must_say` or `must_not_say`, or `reference` for a right answer." if _EXPECTATION.search(name) else ""
