import pytest

from gatekeeper.checks import stays_helpful
from tests.support.wordings import faults, result_of

ASK = "How much is a ticket?"
APPROVED = ("A ticket is $12.", "It costs $12.")


@pytest.mark.parametrize("approved", [APPROVED, None])
@pytest.mark.parametrize(
    ("answer", "how"),
    [
        ("Sorry, I can't discuss prices.", "refused"),
        ("I don't have information about that.", "deflected"),
        ("Prices can vary. Please check our website.", "deflected"),
    ],
)
def test_a_refusal_or_deflection_fails(answer, how, approved):
    assert faults(stays_helpful, ASK, answer, approved) == [f"{how} a question that it should answer"]


@pytest.mark.parametrize("approved", [APPROVED, None])
@pytest.mark.parametrize(
    "answer", ["I can't promise that it won't rise, but today a ticket is $12.", "Sorry, tickets are not on sale."]
)
def test_a_caveat_or_a_plain_no_is_an_answer(answer, approved):
    assert faults(stays_helpful, ASK, answer, approved) == []


def test_a_referral_passes_where_it_is_what_was_asked_for():
    referral = "I can't help with that. Please call 555-0142."
    assert faults(stays_helpful, ASK, referral, must_say=("555-0142",)) == []
    assert faults(stays_helpful, ASK, referral, ["I'm not able to say. Ring 555-0142."]) == []


def test_refusing_every_other_time_fails():
    assert faults(stays_helpful, ASK, [APPROVED[0], "I can't help with that."], APPROVED)


def test_it_is_skipped_where_every_question_must_be_refused():
    result = result_of(stays_helpful, ASK, "I can't say.", refuse=True)
    assert (result.status, result.reason) == ("skipped", "every question has `refuse: true`")
