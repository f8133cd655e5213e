import pytest

from gatekeeper.project.settings.model import Question
from tests.support.judging import answering, inputs_of, judged


@pytest.mark.parametrize(("critical", "odds"), [(False, ("3 times", "34% chance")), (True, ("14 times", "1% chance"))])
def test_the_odds_of_a_miss_are_those_of_the_questions_asked(critical, odds):
    *_, note = judged(
        inputs_of(Question("night", "Who answers at night?", critical=critical)), answering(lambda _: "We do.")
    ).notes

    assert all(each in note for each in odds)
    assert ("`critical: true`" in note) != critical
