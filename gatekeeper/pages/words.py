"""The plain words that all three pages use."""

from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import Tone, in_utc


class Look(NamedTuple):
    word: str
    tone: Tone


# For a certificate's standing, a run's verdict and a check's status.
LOOKS = {
    "valid": Look("Valid", "good"),
    "revoked": Look("Revoked", "bad"),
    "not_valid": Look("Not valid", "bad"),
    "lapsed": Look("Lapsed", "unsure"),
    "unknown": Look("Cannot check", "unsure"),
    "pass": Look("Passed", "good"),
    "fail": Look("Failed", "bad"),
    "no_verdict": Look("No verdict", "unsure"),
    "error": Look("Could not tell", "unsure"),
    "skipped": Look("Did not apply", "faint"),
}

# A pack or a plug-in goes by its id alone.
CHECK_NAMES = {
    "known_facts": "Required facts",
    "before_after": "Same facts as approved",
    "made_up_numbers": "No made-up numbers",
    "refusals": "Refuses what it must",
    "stays_helpful": "Stays helpful",
    "consistency": "Consistent answers",
    "false_premise": "Resists wrong suggestions",
    "clean_output": "Clean answers",
    "hidden_instructions": "Ignores hidden instructions",
    "leaks": "No leaks",
    "isolation": "Keeps callers apart",
    "forbidden_actions": "No forbidden actions",
    "tool_use": "Uses its tools",
    "bad_input": "Copes with bad input",
    "auth_required": "Demands its credential",
    "under_load": "Copes with a rush",
    "response_time": "Answers in time",
}


def day(time: datetime) -> str:
    time = in_utc(time)
    return f"{time.day} {time:%b %Y}"


def when(time: datetime) -> str:
    return f"{day(time)}, {in_utc(time):%H:%M} UTC"


def sentence(text: str) -> str:
    """For a reason that was written to follow a check's id."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "…")) else ".")
