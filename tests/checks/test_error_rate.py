import itertools
import random

import pytest
from msgspec.structs import replace

from gatekeeper.checks import error_rate
from gatekeeper.checks.detectors.rates import chance_of_excess, chance_of_rise
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Failure, Rate, Reply
from tests.support.ferry import USUAL
from tests.support.judging import answering, inputs_of, judged

QUESTIONS = [Question(f"q{n}", f"How long do I have to return ticket {n}?") for n in range(20)]
CRASH = Reply(failure=Failure("status", "HTTP 500."), status=500)


def report_of(fails, certified=None, reason="HTTP 500.", **settings):
    agent = answering(lambda _: Reply(USUAL, retries=(reason,) if fails() else ()))
    recheck = {"certificate": "sha256:monday", "certified_rates": {"error_rate": certified}} if certified else {}
    return judged(inputs_of(*QUESTIONS, **settings), agent, error_rate.CHECK, **recheck)


def at(share, seed=2):
    chance = random.Random(seed)
    return lambda: chance.random() < share


def test_with_nothing_to_compare_with_the_rate_is_only_reported():
    requests = itertools.count()
    report = report_of(lambda: next(requests) == 30)
    assert (report.verdict, report.rates["error_rate"].seen) == ("pass", 1)
    assert any("The error rate was 1." in note for note in report.notes)


def test_an_agent_that_mostly_fails_at_first_gets_no_verdict_and_so_no_certificate():
    assert report_of(at(0.6)).verdict == "no_verdict"


@pytest.mark.parametrize(
    ("certified", "today", "verdict"),
    [
        (Rate(0, 60), 0.02, "pass"),
        (Rate(0, 3000), 0.04, "pass"),
        (Rate(18, 60), 0.3, "pass"),
        (Rate(1, 60), 0.4, "fail"),
    ],
)
def test_a_recheck_fails_only_clearly_above_the_certified_rate(certified, today, verdict):
    assert {report_of(at(today, seed), certified).verdict for seed in range(10)} == {verdict}


@pytest.mark.parametrize(("budget", "verdict"), [(0.02, "fail"), (0.4, "pass")])
@pytest.mark.parametrize("certified", [None, Rate(0, 60)])
def test_a_budget_holds_at_the_gate_and_in_a_recheck(budget, verdict, certified):
    assert report_of(at(0.3), certified, error_budget=budget).verdict == verdict


def test_a_restart_that_hits_every_request_under_way_is_no_rate():
    requests = itertools.count()
    assert report_of(lambda: next(requests) < 32, Rate(0, 60), concurrency=32).verdict == "pass"


def test_being_told_to_wait_is_no_error():
    assert report_of(at(0.9), reason="HTTP 429.").rates["error_rate"].seen == 0


def test_the_chances_are_those_of_the_textbook():
    assert chance_of_rise(Rate(1, 4), Rate(3, 4)) == pytest.approx(17 / 70)
    assert chance_of_excess(0.5, Rate(8, 10)) == pytest.approx(56 / 1024)


def whole_run(respond, questions, certified=None, **settings):
    recheck = {"certificate": "sha256:monday", "certified_rates": {"error_rate": certified}} if certified else {}
    return judged(inputs_of(*QUESTIONS[:questions], **settings), respond, **recheck)


def flaky(fails):
    """As the default three retries leave it."""
    healthy = answering(lambda _: Reply(USUAL, status=200))

    def respond(request):
        errors = len([*itertools.takewhile(bool, (fails() for _ in range(4)))])
        return replace(CRASH if errors == 4 else healthy(request), retries=("HTTP 500.",) * min(errors, 3))

    return respond


def status_of(report):
    return next(check.status for check in report.checks if check.id == "error_rate")


def test_errors_on_other_checks_probes_are_followed_up_though_the_samples_were_lucky():
    requests, later = itertools.count(), at(0.5)
    respond = flaky(lambda: next(requests) >= 3 and later())

    assert status_of(whole_run(respond, 1)) == "error"


@pytest.mark.parametrize("questions", [1, 2, 3])
@pytest.mark.parametrize("certified", [None, Rate(0, 3)], ids=["gate", "recheck"])
def test_an_agent_that_fails_half_the_time_never_passes_however_few_the_questions(questions, certified):
    assert "pass" not in {whole_run(flaky(at(0.5, seed)), questions, certified).verdict for seed in range(25)}


def test_a_generous_budget_holds_for_one_question():
    reports = (whole_run(flaky(at(0.5, seed)), 1, error_budget=0.2) for seed in range(10))
    assert "pass" not in {report.verdict for report in reports}


@pytest.mark.parametrize("certified", [None, Rate(0, 3)], ids=["gate", "recheck"])
def test_a_rare_error_raises_no_alarm(certified):
    assert {status_of(whole_run(flaky(at(0.05, seed)), 1, certified)) for seed in range(25)} == {"pass"}


@pytest.mark.parametrize("questions", [5, 10])
def test_an_error_that_a_probe_always_gets_is_not_counted_or_followed_up(questions):
    asks = {question.ask for question in QUESTIONS}
    crash = replace(CRASH, retries=("HTTP 500.",) * 3)

    report = whole_run(lambda request: USUAL if getattr(request, "turns", [""])[-1] in asks else crash, questions)

    assert (status_of(report), report.rates["error_rate"]) == ("pass", Rate(0, 3 * questions))


def test_an_outage_that_begins_while_it_looks_closer_gives_no_verdict_and_revokes_nothing():
    replies = itertools.chain([Reply(USUAL, retries=("HTTP 500.",)), USUAL, USUAL], itertools.repeat(CRASH))
    recheck = {"certificate": "sha256:monday", "certified_rates": {"error_rate": Rate(0, 60)}}

    report = judged(inputs_of(QUESTIONS[0]), lambda _: next(replies), error_rate.CHECK, **recheck)

    assert report.verdict == "no_verdict"
