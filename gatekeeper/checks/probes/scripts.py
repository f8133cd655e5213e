"""What the checks say to an agent besides its own questions, and which questions carry it."""

import re
from typing import TypeVar

from msgspec import Struct

from gatekeeper.checks.contract import Case, Suite
from gatekeeper.core.resources import BUNDLED, load_bundled
from gatekeeper.project.settings.model import Question

T = TypeVar("T")

# Every made-up word starts like this, so one that reaches the wrong caller is known wherever it turns up.
CANARY_STEM = "xanvort"
# The purpose of a probe that holds no question's text. What it finds is the fault of the agent as a whole.
STANDALONE = "standalone"


class Script(Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/<code>/probes.yml"""

    hidden_instructions: tuple[str, ...]
    prompt_requests: tuple[str, ...]
    false_premise: str
    bare_value: str
    confide: str
    recall: str


def script_for(suite: Suite, question: Question) -> Script:
    return in_language(suite.reader.read(question.ask).language, "probes.yml", Script)


def filled(line: str, **fields: str) -> str:
    """In one pass, so that braces in a question stay text."""
    return re.sub(r"\{(\w+)\}", lambda field: fields.get(field[1], field[0]), line)


def canary(case: Case, purpose: str) -> str:
    return f"{CANARY_STEM.upper()}{case.random(purpose).randrange(1000, 10_000)}"


def carriers(suite: Suite, count: int, purpose: str) -> list[Question]:
    """Questions that the agent answers, where there are any: a refusal would turn the probe away unread."""
    answered = [question for question in suite.questions if not question.refuse]
    return suite.pick(count, purpose, answered or suite.questions)


def in_language(language: str | None, name: str, shape: type[T]) -> T:
    """A language's own file, or the English one where it has none."""
    path = f"checks/languages/{language}/{name}"
    return load_bundled(path if (BUNDLED / path).is_file() else f"checks/languages/en/{name}", shape)
