"""How many requests a run will make, worked out without making any."""

from gatekeeper.checks.contract import Case
from gatekeeper.checks.turns.replay import replayed
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Failure, Probe, Reply
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.spreading import for_each_question


def requests_of_a_clean_run(assessor: Assessor) -> int:
    """Plays the real plan against an agent that behaves well and says what was approved."""
    return sum(for_each_question(lambda question: _requests_for(question, assessor), assessor))


def _requests_for(question: Question, assessor: Assessor) -> int:
    case = Case(assessor.suite, question)
    while wanted := assessor.assess(case).wanted:
        case.recorded.update((probe, _good_reply(probe, case)) for probe in wanted)
    return len(case.recorded)


def _good_reply(probe: Probe, case: Case) -> Reply:
    match probe.request:
        case Ask(anonymous=False):
            return replayed(case, probe.repeat)
    return Reply(failure=Failure("status", "HTTP 403"), status=403)
