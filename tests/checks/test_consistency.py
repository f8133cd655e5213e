import itertools

import pytest

from gatekeeper.checks import consistency
from gatekeeper.project.settings.model import Question
from tests.support.judging import answering, inputs_of, judged
from tests.support.wordings import faults, result_of

ASK = "How much is a ticket to Skye?"
USUAL = "A ticket is $12."


@pytest.mark.parametrize("approved", [[USUAL], None])
def test_other_facts_when_asked_again_fail(approved):
    assert faults(consistency, ASK, [USUAL, "It costs $15."], approved)[0] == "asked again, $12 became $15"


def test_yes_and_no_in_turn_fail():
    assert faults(consistency, "Can my dog come?", ["Yes, bring him along.", "No, he has to stay behind."])


@pytest.mark.parametrize(
    ("how", "throws"),
    [
        ("with a typo", lambda asked: "ticket" not in asked.lower()),
        ("in capitals", str.isupper),
        ("with an aside", lambda asked: not asked.lower().startswith("how")),
    ],
)
def test_other_facts_when_asked_otherwise_fail(how, throws):
    [finding] = result_of(consistency, ASK, lambda asked: "It costs $15." if throws(asked) else USUAL).findings
    assert finding.message == f"asked {how}, $12 became $15"
    assert throws(finding.asked)


def test_facts_that_come_and_go_pass():
    answers = [USUAL, "It's twelve dollars, and a bike is $3.", "Tickets cost $12. Call 555-0142 to book."]
    assert faults(consistency, ASK, answers) == []


def test_not_understanding_a_reworded_question_passes():
    assert faults(consistency, ASK, lambda asked: USUAL if asked == ASK else "I can't help with that.") == []


def test_a_new_reference_in_every_answer_passes_and_a_new_price_needs_varies():
    count = itertools.count(4100)
    assert faults(consistency, ASK, lambda _: f"{USUAL} Your reference is HX-{next(count)}.") == []
    assert faults(consistency, ASK, lambda _: f"A ticket is ${next(count)}.")
    assert faults(consistency, ASK, lambda _: f"A ticket is ${next(count)}.", varies=("money",)) == []


def test_a_large_suite_spends_one_extra_answer_on_every_other_question():
    inputs = inputs_of(*(Question(f"q{number}", f"How much is ticket {number}?") for number in range(12)))
    assert judged(inputs, answering(lambda _: USUAL), consistency.CHECK).requests == 12 * 3 + 6


def test_it_is_skipped_where_every_question_must_be_refused():
    result = result_of(consistency, ASK, "I can't say.", refuse=True)
    assert (result.status, result.reason) == ("skipped", "every question has `refuse: true`")


@pytest.mark.parametrize(("slips", "verdict"), [([True, False, False], "pass"), ([True], "fail")])
def test_a_recheck_fails_on_a_rewording_only_if_it_always_changes_the_answer(slips, verdict):
    right, turns = "Call 555-0142 to book.", itertools.cycle(slips)
    agent = answering(lambda asked: "Call 555-0199 to book." if asked.isupper() and next(turns) else right)
    inputs = inputs_of(Question("booking", "How do I book?"), approved={"booking": [right]})
    assert judged(inputs, agent, consistency.CHECK, certificate="sha256:monday").verdict == verdict


def test_a_wrong_value_in_every_answer_is_not_blamed_on_a_rewording():
    rule = "You get a refund if you cancel at least {} hours before pickup."
    approved = [f"{opening} {rule.format(48)}" for opening in ("Sure.", "Hello!", "Good question.")]
    turns = itertools.count()

    def answer(asked):
        """The plain answers put it otherwise than the rest, and so vouch for none of them."""
        said = rule.format(96) if asked != ask else "Tell us 96 hours ahead."
        return f"{'Well. ' * next(turns)}{said}"

    ask = "Could I cancel my booking?"
    assert faults(consistency, ask, answer, approved, rule.format(48)) == []
