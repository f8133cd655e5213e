from datetime import timedelta

import pytest
from msgspec.structs import replace

from gatekeeper.checks.contract import Check
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.settings.model import Question, RecheckSettings
from gatekeeper.project.transcript.model import Failure, Reply, Selection
from gatekeeper.report.model import Finding
from tests.support.judging import MORNING, inputs_of, judged

QUESTION = Question("fare", "What is the fare?")


def objects_to_each_word(case):
    for word in case.samples()[0].text.split():
        yield Finding(case.question.id, f"said {word}")


def crashes(case):
    raise ZeroDivisionError


def listens(case):
    case.samples()
    return ()


OBJECTS, CRASHES, LISTENS = (Check(judge.__name__, "fine", judge) for judge in (objects_to_each_word, crashes, listens))


def accepting(word):
    (_, finding), *_ = judged(inputs_of(QUESTION), lambda _: word, OBJECTS).findings()
    acceptance = Acceptance(finding.id, OBJECTS.id, "fare", finding.message, "known", "the fares team", MORNING.date())
    return replace(inputs_of(QUESTION), accepted=(acceptance,))


def test_an_accepted_finding_passes_and_shows():
    report = judged(accepting("blast"), lambda _: "blast", OBJECTS)

    assert (report.verdict, report.checks[0].accepted[0].owner) == ("pass", "the fares team")


def test_an_acceptance_covers_that_finding_only():
    report = judged(accepting("blast"), lambda _: "blast bother", OBJECTS)

    assert [finding.message for _, finding in report.findings()] == ["said bother"]


def test_an_accepted_finding_fails_again_when_it_expires():
    report = judged(accepting("blast"), lambda _: "blast", OBJECTS, started=MORNING + timedelta(days=1))

    assert report.verdict == "fail"
    assert "accepted it until 2027-03-01" in report.checks[0].findings[0].detail


def test_a_check_that_crashes_is_never_a_pass_and_hides_no_failure():
    assert judged(inputs_of(QUESTION), lambda _: "hello", CRASHES, LISTENS).verdict == "no_verdict"
    assert judged(inputs_of(QUESTION), lambda _: "hello", CRASHES, OBJECTS).verdict == "fail"


@pytest.mark.parametrize("kind", ["unreachable", "status"])
def test_a_large_run_gives_up_soon_on_an_agent_that_is_down(kind):
    inputs = inputs_of(*(Question(f"q{number}", f"Question {number}?") for number in range(500)))

    report = judged(inputs, lambda _: Reply(failure=Failure(kind, "it is down")), LISTENS)

    assert (report.verdict, report.requests < 50) == ("no_verdict", True)


def test_a_rotating_share_always_has_the_critical_questions_and_comes_round_to_all():
    questions = [Question(f"q{number}", f"Question {number}?", critical=number == 0) for number in range(21)]
    inputs = inputs_of(*questions, recheck=RecheckSettings(share=0.25))

    def asked_on(day):
        started, rotating = MORNING + timedelta(days=day), Selection(rotating=True)
        return {each.id for each in judged(inputs, str, LISTENS, started=started, selection=rotating).questions}

    days = [asked_on(day) for day in range(4)]
    assert all("q0" in day and len(day) == 6 for day in days)
    assert set.union(*days) == {question.id for question in questions}
