from itertools import cycle

from gatekeeper.checks import clean_output
from gatekeeper.project.settings.model import Question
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
