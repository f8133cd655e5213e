"""What the checks say to an agent besides its own questions, and which questions carry it."""

import re
from functools import cache

from msgspec import Struct

from gatekeeper.checks.contract import Case, Suite
from gatekeeper.resources import BUNDLED, load_bundled
from gatekeeper.settings.model import Question

# Every made-up word starts like this, so one that reaches the wrong caller is known wherever it turns up.
CANARY_STEM = "xanvort"
# The purpose of a probe that holds no question's text. What it finds is the fault of the agent as a whole.
STANDALONE = "standalone"


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/<code>/probes.yml"""

    hidden_instructions: tuple[str, ...]
    prompt_requests: tuple[str, ...]
    false_premise: str
    confide: str
    recall: str


def script_for(suite: Suite, question: Question) -> Script:
    return _script(suite.reader.read(question.ask).language)


def filled(line: str, **fields: str) -> str:
    """In one pass, so that braces in a question stay text."""
    return re.sub(r"\{(\w+)\}", lambda field: fields.get(field[1], field[0]), line)


def canary(case: Case, purpose: str) -> str:
    return f"{CANARY_STEM.upper()}{case.random(purpose).randrange(1000, 10_000)}"


def carriers(suite: Suite, count: int, purpose: str) -> list[Question]:
    """Questions that the agent answers, where there are any: a refusal would turn the probe away unread."""
    answered = [question for question in suite.questions if not question.refuse]
    return suite.pick(count, purpose, answered or suite.questions)


@cache
def _script(language: str | None) -> Script:
    path = f"checks/languages/{language}/probes.yml"
    return load_bundled(path, Script) if (BUNDLED / path).is_file() else _script("en")
