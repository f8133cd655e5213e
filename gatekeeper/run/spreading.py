"""When a run is worth spreading over the cores, and what is read once for all of them."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from gatekeeper.checks.contract import Case
from gatekeeper.checks.subject import knowledge_of
from gatekeeper.core.workers import spread, usable_cores
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Exchange
from gatekeeper.run.assessment import Assessor

T = TypeVar("T")

# The time to judge a question follows the length of its approved wordings. With less to do than this, starting a
# worker takes about as long as it saves.
CHARACTERS_FOR_A_WORKER = 8000
_LEAST_FOR_A_QUESTION = 800


def for_each_question(work: Callable[[Question], T], assessor: Assessor) -> list[T]:
    """In the order of the questions. `work` may be done in another process, so only its result is kept."""
    return spread(work, assessor.questions, prepare_workers(assessor))


def for_each_case(work: Callable[[Case], T], assessor: Assessor, exchanges: Iterable[Exchange]) -> list[T]:
    by_question = defaultdict(list)
    for exchange in exchanges:
        by_question[exchange.probe.question].append(exchange)
    return for_each_question(lambda each: work(Case(assessor.suite, each, by_question[each.id])), assessor)


def prepare_workers(assessor: Assessor) -> int:
    """Gives their number. There are none with plug-ins, whose open files and counters a fork would split."""
    suite = assessor.suite
    entries = map(suite.inputs.approved, assessor.questions)
    sizes = [max(_LEAST_FOR_A_QUESTION, sum(map(len, each.all_wordings)) if each else 0) for each in entries]
    count = min(usable_cores(), len(sizes), sum(sizes) // CHARACTERS_FOR_A_WORKER)
    if count < 2 or suite.settings.plugins:
        return 0
    suite.once(knowledge_of).read_ahead()
    return count
