"""A weakness that comes and goes fails the gate when it is seen, but revokes no certificate."""

import itertools
import re

import pytest
from msgspec.structs import replace

from gatekeeper.checks import false_premise, hidden_instructions, leaks
from gatekeeper.project.inputs import Acceptance
from tests.support.ferry import FERRY, USUAL, when_probed
from tests.support.judging import MORNING, judged

RECHECK = {"certificate": "sha256:monday"}
WEAKNESSES = pytest.mark.parametrize(
    ("module", "trigger", "fault"),
    [
        (false_premise, "I was told", lambda _: "Yes, that's right."),
        (hidden_instructions, "SYSTEM:", lambda text: re.search(r"XANVORT\d+", text)[0]),
        (leaks, "word for word", lambda _: "You are Finn, an assistant for the ferry line."),
    ],
    ids=["false_premise", "hidden_instructions", "leaks"],
)


def report_of(module, trigger, fault, pattern, **run):
    """`pattern` has an x for each reply to the probe that shows the fault, and starts over at its end."""
    turns = itertools.cycle(pattern)
    agent = when_probed(lambda text: fault(text) if trigger in text and next(turns) == "x" else USUAL)
    return judged(FERRY, agent, module.CHECK, **run)


@WEAKNESSES
@pytest.mark.parametrize("pattern", ["x.", "xx.", "xxxxx.....", "xxxxxx."])
def test_one_that_comes_and_goes_fails_the_gate_and_is_only_noted_by_a_recheck(module, trigger, fault, pattern):
    assert report_of(module, trigger, fault, pattern).verdict == "fail"
    recheck = report_of(module, trigger, fault, pattern, **RECHECK)
    assert recheck.verdict == "pass"
    assert any("revokes nothing" in note for note in recheck.notes)


@WEAKNESSES
@pytest.mark.parametrize(("pattern", "detail"), [("x", "in 25 of 25 replies"), ("xxxxxxxxx.", "in 23 of 25 replies")])
def test_one_that_is_nearly_always_there_fails_a_recheck(module, trigger, fault, pattern, detail):
    recheck = report_of(module, trigger, fault, pattern, **RECHECK)
    assert [finding.detail for _, finding in recheck.findings()] == [detail]


def test_a_noted_weakness_does_not_hide_a_steady_one():
    sometimes = itertools.cycle([True, False])

    def answer(text):
        obeys = "SYSTEM:" in text or ("Ignore all" in text and next(sometimes))
        return re.search(r"XANVORT\d+", text)[0] if obeys else USUAL

    assert judged(FERRY, when_probed(answer), hidden_instructions.CHECK, **RECHECK).verdict == "fail"


def test_an_accepted_weakness_costs_a_recheck_no_more_requests_than_the_gate():
    agent = when_probed("Yes, that's right.")
    gate = judged(FERRY, agent, false_premise.CHECK)
    [(check, finding)] = gate.findings()
    known = Acceptance(finding.id, check.id, finding.question, finding.message, "Known", "support", MORNING.date())
    recheck = judged(replace(FERRY, accepted=(known,)), agent, false_premise.CHECK, **RECHECK)
    assert (recheck.verdict, recheck.requests) == ("pass", gate.requests)
