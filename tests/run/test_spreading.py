"""A run that is judged by several workers gives what one process gives, and stops as promptly."""

import asyncio
import os
import signal
import sys
from collections import Counter

import pytest
from msgspec.structs import replace

from gatekeeper.checks.contract import SAMPLES, Check, Note
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import digest
from gatekeeper.flows.drill.bench import drill
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.evidence import read_evidence, transcript_digest
from gatekeeper.project.transcript.model import Failure, Reply, Run
from gatekeeper.run import runner, spreading
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.judges import judging_workers
from tests.support.certified import succeed
from tests.support.judging import MORNING, answering, inputs_of, judged

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux"),
    pytest.mark.filterwarnings("ignore:.*use of fork"),
]

ROUTES = range(101, 125)
QUESTIONS = [Question(f"route-{route}", f"What is the fare on route {route}?") for route in ROUTES]


def fare(route, price=None):
    return f"Route {route} costs ${price or route - 90}. Call 555-0{route} to book."


def ferry(**settings):
    approved = {f"route-{route}": [fare(route)] for route in ROUTES}
    return inputs_of(*QUESTIONS, approved=approved, source="\n".join(map(fare, [*ROUTES, 199])), **settings)


def with_wrong_fares():
    """Some fares are always wrong, and some only in their first answer."""
    times = Counter()

    def answer(asked):
        route = next((route for route in ROUTES if str(route) in asked), ROUTES[0])
        times[asked] += 1
        return fare(route, 77 if route % 5 == 0 or (route % 7 == 0 and times[asked] == 1) else None)

    return answering(answer)


@pytest.fixture
def cores(monkeypatch):
    def use(count):
        monkeypatch.setattr(spreading, "usable_cores", lambda: count)

    use(2)
    return use


def where(case):
    case.samples()
    yield Note(f"process {os.getpid()}")


def never_done(case):
    case.samples()
    while True:
        pass


def test_the_questions_are_shared_out(cores):
    report = judged(ferry(), with_wrong_fares(), Check("where", "", where))

    assert len({note for note in report.notes if note.startswith("process")} - {f"process {os.getpid()}"}) == 2


def test_plug_ins_stay_in_one_process(cores):
    inputs = ferry()
    assessor = Assessor(
        replace(inputs, settings=replace(inputs.settings, plugins=("ours",))),
        judged(inputs, with_wrong_fares()).run,
        [],
    )

    assert spreading.for_each_question(lambda _: os.getpid(), assessor) == [os.getpid()] * len(QUESTIONS)


def test_the_report_is_the_same(cores):
    spread = judged(ferry(), with_wrong_fares())
    cores(1)

    assert spread == judged(ferry(), with_wrong_fares())
    assert {finding.question for _, finding in spread.findings()} == {f"route-{n}" for n in (105, 110, 115, 120)}


def test_the_transcript_is_read_back_to_the_same_digest(cores, project):
    project.agent.answer = lambda *_: fare(101)
    project.configure(*({"id": each.id, "ask": each.ask} for each in QUESTIONS))

    succeed(project, "approve", "--yes")
    succeed(project, "check", "--out", "run")

    folder = project.folder / "run"
    assert transcript_digest(read_evidence(folder)) == digest((folder / "transcript.jsonl").read_bytes())


def test_the_drill_is_the_same(cores):
    run = judged(ferry(), with_wrong_fares()).run
    spread = drill(ferry(), run, ())
    cores(1)

    assert spread == drill(ferry(), run, ())


@pytest.mark.parametrize("concurrency", [1, 3])
def test_no_more_requests_are_under_way_than_the_concurrency(cores, concurrency):
    inputs, under_way, seen = ferry(concurrency=concurrency), [], []
    assessor = Assessor(inputs, Run(1, "run", MORNING, inputs.digests()), [Check("where", "", where)])

    async def send(sent):
        under_way.append(sent)
        seen.append((len(under_way), sent.question))
        await asyncio.sleep(0.002)
        under_way.remove(sent)
        return Reply("Hello.")

    with judging_workers(assessor) as workers:
        asyncio.run(runner.probe(assessor, send, workers=workers))

    assert (len(workers), max(seen)[0]) == (2, concurrency)
    assert concurrency > 1 or [question for _, question in seen] == sorted(question for _, question in seen)


def test_an_outage_ends_the_run(cores):
    report = judged(ferry(), lambda _: Reply(failure=Failure("unreachable", "Cannot connect.")))

    assert report.verdict == "no_verdict"
    assert 0 < report.requests < SAMPLES * len(QUESTIONS)


def test_the_replies_before_max_requests_are_judged(cores):
    report = judged(ferry(max_requests=40), with_wrong_fares())

    assert report.requests == 40


def test_long_replies_in_both_directions_block_nothing(cores):
    report = judged(ferry(), answering(lambda _: "Hello. " * 14_000), Check("where", "", where))

    assert report.verdict == "pass"


def test_the_deadline_holds_while_a_worker_is_stuck(cores, monkeypatch):
    monkeypatch.setattr(runner, "GRACE_SECONDS", 0.05)

    report = judged(ferry(deadline=0.2), with_wrong_fares(), Check("slow", "", never_done))

    assert (report.verdict, report.requests) == ("no_verdict", 0)


def test_one_interrupt_ends_the_run(cores):
    parent = os.getpid()

    def interrupting(case):
        if case.samples() and case.question == QUESTIONS[0]:
            os.kill(parent, signal.SIGINT)
        never_done(case)

    with pytest.raises(KeyboardInterrupt):
        judged(ferry(deadline=20), with_wrong_fares(), Check("slow", "", interrupting))


def test_a_worker_that_is_killed_gives_no_verdict(cores):
    parent = os.getpid()

    def killed(case):
        assert case.samples() and os.getpid() != parent
        os.kill(os.getpid(), signal.SIGKILL)

    with pytest.raises(NoVerdictError, match="ended early"):
        judged(ferry(), with_wrong_fares(), Check("killed", "", killed))
