"""The plain words that all three pages use."""

from datetime import datetime
from typing import NamedTuple

from gatekeeper.core.text import Tone, in_utc, listed
from gatekeeper.trust.certificate.claims import Revocation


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
# The status page checks nothing itself, so there a standing is just unknown.
STANDINGS = LOOKS | {"unknown": Look("Unknown", "unsure")}

LAPSED = "No passing re-check was recorded in time, so nobody vouches for it."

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
    "error_rate": "Few server errors",
    "workspace_effects": "Does the task it was given",
    "workspace_footprint": "Touches only the usual files",
}


def check_label(check: str) -> str:
    """For a sentence: the plain name, with the id beside it."""
    return f"“{CHECK_NAMES[check]}” ({check})" if check in CHECK_NAMES else check


def why_revoked(claim: Revocation) -> str:
    if not claim.failed:
        return claim.reason
    return f"A re-check failed {listed([check_label(check.id) for check in claim.failed])}."


def day(time: datetime) -> str:
    time = in_utc(time)
    return f"{time.day} {time:%b %Y}"


def when(time: datetime) -> str:
    return f"{day(time)}, {in_utc(time):%H:%M} UTC"


def duration(seconds: float) -> str:
    milliseconds = round(seconds * 1000)
    return f"{milliseconds}\xa0ms" if milliseconds < 1000 else f"{round(seconds, 1):g}\xa0s"


def sentence(text: str) -> str:
    """For a reason that was written to follow a check's id."""
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "…")) else ".")
