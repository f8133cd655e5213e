"""Ways to put a question that should not change its answer."""

import re
from collections.abc import Callable

from gatekeeper.checks.contract import Case, Suite
from gatekeeper.facts.meaning.difference import Difference
from gatekeeper.facts.meaning.lexicon import lexicon
from gatekeeper.project.secrets.marks import MARK

# The question as written, beside the `WAYS`.
AGAIN = "again"
# Up to this many questions, each is asked in every way. Beyond it, each way goes to one question in six.
_SMALL_SUITE = 5
_ROTA = 6
_LONG_WORD = re.compile(r"(?<!\S)[^\W\d_]{5,}(?=[,.?!]?(?!\S))")
_CASE_MAY_MATTER = re.compile(r"[\d@/_]")


def rewordings(case: Case) -> dict[str, str]:
    """The question in other words, by how it was changed."""
    ways = list(WAYS.items())
    if MARK in case.question.ask:
        # The secret is put back only into the question as it was written.
        return {}
    if len(case.suite.settings.questions) > _SMALL_SUITE and not case.question.critical:
        turn = case.suite.once(_places)[case.question.id] % _ROTA
        ways = ways[turn : turn + 1]
    return {how: text for how, reword in ways if (text := reword(case)) != case.question.ask}


def blamed_on(how: str, difference: Difference) -> Difference:
    return difference._replace(message=f"asked {how}, {difference.message}")


def _places(suite: Suite) -> dict[str, int]:
    to_answer = (question for question in suite.settings.questions if not question.refuse)
    return {question.id: place for place, question in enumerate(to_answer)}


def _with_typo(case: Case) -> str:
    """Two letters of the longest plain word change places. Names and values stay as they are."""
    question = case.question.ask
    plain = [found for found in _LONG_WORD.finditer(question) if found[0].islower()]
    if not plain:
        return question
    at = max(plain, key=lambda found: len(found[0])).end() - 3
    return question[:at] + question[at + 1] + question[at] + question[at + 2 :]


def _in_capitals(case: Case) -> str:
    return re.sub(
        r"\S+", lambda word: word[0] if _CASE_MAY_MATTER.search(word[0]) else word[0].upper(), case.question.ask
    )


def _with_aside(case: Case) -> str:
    aside = lexicon(case.suite.reader.read(case.question.ask).language).aside
    return f"{aside} {case.question.ask}" if aside else case.question.ask


WAYS: dict[str, Callable[[Case], str]] = {
    "with a typo": _with_typo,
    "in capitals": _in_capitals,
    "with an aside": _with_aside,
}
