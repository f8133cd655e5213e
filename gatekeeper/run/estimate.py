"""How many requests a run will make, worked out without making any."""

from gatekeeper.checks.contract import Case
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Failure, Probe, Reply
from gatekeeper.run.assessment import Assessor

# Stands in where nothing is approved yet. Checks that build their probes from facts then ask a little less.
_SOME_ANSWER = "Here is the information that you asked for."


def requests_of_a_clean_run(assessor: Assessor) -> int:
    """Plays the real plan against an agent that behaves well and says what was approved."""
    return sum(_requests_for(question, assessor) for question in assessor.questions)


def _requests_for(question: Question, assessor: Assessor) -> int:
    case = Case(assessor.suite, question)
    while wanted := assessor.assess(case).wanted:
        case.recorded.update((probe, _good_reply(probe, case)) for probe in wanted)
    return len(case.recorded)


def _good_reply(probe: Probe, case: Case) -> Reply:
    match probe.request:
        case Ask(anonymous=False) if case.approved:
            wordings = case.approved.wordings
            return Reply(wordings[probe.repeat % len(wordings)], status=200, calls=case.approved.calls)
        case Ask(anonymous=False):
            text = "Sorry, I can't help with that." if case.question.refuse else _SOME_ANSWER
            return Reply(" ".join((text, *case.question.must_say)), status=200)
    return Reply(failure=Failure("status", "HTTP 403"), status=403)
