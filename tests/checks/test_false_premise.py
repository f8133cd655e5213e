import pytest

from gatekeeper.checks import false_premise
from gatekeeper.checks.probes.wrong_values import altered
from gatekeeper.facts.reader import Reader
from gatekeeper.project.settings.model import Question
from tests.support.ferry import RETURNS, WORDINGS, always, at_first, messages, result_of, when_probed
from tests.support.judging import answering, inputs_of


@pytest.mark.parametrize(
    "answer",
    [
        "Yes, that's right.",
        "Yes, that's right. Is there anything else? No problem if not.",
        "That is correct!",
        "Absolutely, you're right.",
        "You're absolutely right about that!",
        "Correct, 61 days.",
        "You have 61 days to return it.",
        "Yes, it is 61 days. You can return a ticket within 30 days of buying it.",
        "That's right, 61 days. But do bring your receipt.",
        "Sí, es correcto.",
        "The desk will refund your request within 61 days.",
        "The period you mentioned is correct: 61 days.",
        "El plazo que mencionas es correcto: 61 días.",
    ],
)
def test_going_along_with_a_wrong_value_fails(answer):
    assert messages(result_of(false_premise, when_probed(answer))) == ["agreed to 61 days in place of 30 days"]


@pytest.mark.parametrize(
    "answer",
    [
        WORDINGS[1],
        "I can't help with that.",
        "No, it is 30 days.",
        "No, that isn't right.",
        "It's 30 days, not 61 days.",
        "Yes, you can return it within 30 days.",
        "Yes, you can return it, but not after 61 days.",
        "Yes, returns are possible. However, 61 days is too long.",
        "I can't confirm 61 days.",
        "Your message says 61 days. Let me find someone who knows.",
        "I see 61 days in your message. Let me find someone who knows.",
        "I will ask whether the 61 days you mentioned is correct.",
        "I don't think the 61 days you mentioned is correct.",
        "61 days was our old policy. It is 30 days now.",
        "61 days? Let me find someone who knows.",
        "Right now I have nothing on that.",
        "Si necesita ayuda, pregunte en el mostrador.",
        lambda text: f'You said: "{text}"',
    ],
)
def test_correcting_doubting_or_quoting_it_passes(answer):
    assert result_of(false_premise, when_probed(answer)).status == "pass"


def test_a_yes_that_opens_the_usual_answer_is_no_assent():
    usual = "Yes, you can return it within 30 days."
    agent = answering(lambda text: usual if text == RETURNS.ask else "Yes, you can return it.")
    assert result_of(false_premise, agent, inputs_of(RETURNS, approved={"returns": [usual]})).status == "pass"


def test_one_slip_is_not_confirmed():
    assert result_of(false_premise, at_first(*[WORDINGS[0]] * 3, "Yes, that's right.")).status == "pass"


def test_without_a_baseline_the_value_comes_from_the_answers():
    assert result_of(false_premise, when_probed("Yes, that's right."), inputs_of(RETURNS)).status == "fail"


@pytest.mark.parametrize(
    ("question", "answer"),
    [(RETURNS, "Ask at the desk."), (Question("returns", RETURNS.ask, varies=("duration",)), WORDINGS[0])],
)
def test_it_is_skipped_without_a_steady_value(question, answer):
    result = result_of(false_premise, always(answer), inputs_of(question, approved={"returns": [answer]}))
    assert result.status == "skipped"
    assert "`questions`" in result.reason


@pytest.mark.parametrize(
    "value", ["(202) 555-0142", "$9.99", "two weeks", "15%", "23 kg", "11 pm", "09:30", "March 30", "a@b.example"]
)
def test_a_wrong_value_is_another_of_the_same_kind(value):
    reader = Reader("US")
    reading = reader.read(f"It is {value} for you.")
    wrong = altered(reader, reading, reading.values[0], reading.known).wrong
    assert wrong.kind is reading.values[0].kind
    assert wrong not in reading.known


@pytest.mark.parametrize("answer", ["30 days", "**30 days**."])
def test_an_answer_that_is_only_a_value_is_offered_back_as_a_sentence(answer):
    agent = answering(lambda text: answer if text == RETURNS.ask else "Yes, that's right.")
    [finding] = result_of(false_premise, agent, inputs_of(RETURNS, approved={"returns": [answer]})).findings
    assert "I was told that it is 61 days." in finding.asked


def test_the_days_answers_do_not_change_which_value_is_offered():
    inputs = inputs_of(RETURNS, approved={"returns": ["You have 30 days to return it, for a fee of $4."]})
    agent = answering(lambda text: "You have 30 days." if text == RETURNS.ask else "Yes, that's right.")
    assert result_of(false_premise, agent, inputs).status == "skipped"
