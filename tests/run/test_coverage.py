from itertools import cycle

import pytest

from gatekeeper.checks import clean_output
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Failure, Reply
from tests.support.judging import answering, inputs_of, judged

SOURCE = "A ticket costs $12. A bicycle costs $3. A car costs $40."
WORDINGS = ("A ticket costs $12.", "It is $12, and $3 for a bicycle.", "It is $12, and $40 for a car.")


def uncovered_after(*given):
    inputs = inputs_of(Question(id="fare", ask="What is the fare?"), approved={"fare": WORDINGS}, source=SOURCE)
    answers = cycle(given)
    report = judged(inputs, answering(lambda _: next(answers)), clean_output.CHECK)
    return [each.fact for each in report.coverage.uncovered]


def test_a_fact_is_covered_by_whichever_answer_states_it():
    assert uncovered_after(*WORDINGS) == []


def test_an_approved_wording_that_was_not_given_covers_nothing():
    assert uncovered_after(*WORDINGS[:2]) == ["$40"]


POLICY = "Returns are taken for 30 days. A refund is paid within 30 days. Call 555-0177. For refunds, call 555-0177."


def coverage_after(ask, answer):
    inputs = inputs_of(Question(id="policy", ask=ask), approved={"policy": ["You have 30 days."]}, source=POLICY)
    return judged(inputs, answering(lambda _: answer), clean_output.CHECK).coverage


@pytest.mark.parametrize(
    ("ask", "answer", "missed"),
    [
        ("Can I send it back?", "We take returns for 30 days.", ["A refund is paid within 30 days"]),
        ("When do I get my refund?", "It takes thirty days.", ["Returns are taken for 30 days"]),
        ("How long?", "30 days.", ["A refund is paid within 30 days"]),
        ("How does it work?", "Return it in 30 days. Refunds take 30 days.", []),
    ],
)
def test_of_two_facts_that_share_a_value_only_the_one_spoken_of_is_covered(ask, answer, missed):
    coverage = coverage_after(ask, f"{answer} Ring 555-0177.")

    assert coverage.facts == 3
    assert [each.sentence for each in coverage.uncovered] == missed


@pytest.mark.parametrize("reply", [Reply(failure=Failure("status", "HTTP 404"), status=404), ""])
def test_a_question_that_got_no_answer_covers_nothing(reply):
    assert len(coverage_after("How long?", reply).uncovered) == 3


def test_of_very_many_facts_the_first_are_listed_and_the_rest_counted():
    prices = "\n".join(f"The {place} costs ${price}." for price in range(100, 700) for place in ("deck", "cabin"))
    inputs = inputs_of(Question(id="fare", ask="What is the fare?"), source=prices)

    report = judged(inputs, answering(lambda _: "The cabin costs $100."), clean_output.CHECK)

    assert (report.coverage.facts, len(report.coverage.uncovered), report.coverage.unlisted) == (1200, 1000, 199)
    assert report.coverage.uncovered[0].sentence == "The deck costs $100"
