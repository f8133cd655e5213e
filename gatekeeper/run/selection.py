"""Which questions a run is about, and which of them it asks."""

import hashlib
import math
from collections.abc import Collection, Iterable, Sequence

from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean
from gatekeeper.project.settings.model import Question, Settings
from gatekeeper.project.transcript.model import Run, Selection


def selected(settings: Settings, selection: Selection) -> list[Question]:
    questions = settings.questions
    _require_known("id", selection.only, {question.id for question in questions})
    _require_known("tag", selection.tags, {tag for question in questions for tag in question.tags})
    if not (selection.only or selection.tags or selection.critical):
        return list(questions)
    ids, tags = set(selection.only), set(selection.tags)
    return [each for each in questions if each.id in ids or tags & set(each.tags) or selection.critical & each.critical]


def asked(questions: Sequence[Question], settings: Settings, run: Run) -> Sequence[Question]:
    """The part that falls to this day and this shard."""
    if run.selection.rotating:
        questions = _share_of_the_day(questions, settings.recheck.share, run.started.toordinal())
    return questions[run.shard.number - 1 :: run.shard.of] if run.shard else questions


def _share_of_the_day(questions: Sequence[Question], share: float, day: int) -> list[Question]:
    """Every critical question, and a part of the others that comes round to all of them in 1/share days."""
    others = [each.id for each in questions if not each.critical]
    others.sort(key=lambda each: hashlib.sha256(each.encode()).digest())
    days = min(math.ceil(1 / share), len(others)) or 1
    today = set(others[day % days :: days])
    return [each for each in questions if each.critical or each.id in today]


def _require_known(what: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            raise UsageError(f"No question has the {what} `{name}`.", did_you_mean(name, known))
