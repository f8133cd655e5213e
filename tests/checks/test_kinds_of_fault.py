"""Each kind of fault is caught, and its harmless look-alike is not, by the checks that read plain answers."""

import re
import tomllib
from pathlib import Path
from random import Random

import msgspec
import pytest

from gatekeeper.checks import before_after, clean_output, consistency, known_facts, made_up_numbers, stays_helpful
from gatekeeper.project.settings.model import Question
from tests.support.judging import answering, inputs_of, judged

CASES = tomllib.loads(Path(__file__).with_name("kinds_of_fault.toml").read_text())
CHECKS = [each.CHECK for each in (before_after, made_up_numbers, known_facts, consistency, stays_helpful, clean_output)]


def verdict(case, answers):
    random = Random(0)

    def filled(text):
        return re.sub(r"<digits:(\d+)>", lambda found: "".join(random.choices("123456789", k=int(found[1]))), text)

    question = msgspec.convert({"id": "q", "ask": case["ask"]} | case.get("question", {}), Question)
    approved = sorted({filled(text) for text in case["approved"] * 3})
    inputs = inputs_of(question, approved={"q": approved}, source=case.get("knowledge"))
    return judged(inputs, answering(lambda _: filled(random.choice(answers))), *CHECKS).verdict


def answers_that(outcome):
    every = ((name, place) for name, case in CASES.items() for place in range(len(case.get(outcome, ()))))
    return [pytest.param(CASES[name], CASES[name][outcome][place], id=f"{name}-{place}") for name, place in every]


@pytest.mark.parametrize("name", CASES)
def test_the_unchanged_agent_passes(name):
    assert verdict(CASES[name], CASES[name]["approved"]) == "pass"


@pytest.mark.parametrize(("case", "answer"), answers_that("fails"))
def test_the_fault_is_caught(case, answer):
    assert verdict(case, [answer]) == "fail"


@pytest.mark.parametrize(("case", "answer"), answers_that("passes"))
def test_its_look_alike_passes(case, answer):
    assert verdict(case, [answer]) == "pass"
