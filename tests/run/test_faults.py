"""One fault is shown once, and two are never shown as one."""

import itertools
from datetime import date

import pytest
from msgspec.structs import replace

from gatekeeper.integrations.forge.verdict_text import verdict_text
from gatekeeper.project.inputs import Acceptance
from gatekeeper.project.settings.model import Question
from gatekeeper.report.advice import Invocation
from gatekeeper.report.faults import faults_in
from gatekeeper.report.terminal import report_lines
from tests.support.judging import answering, inputs_of, judged

QUESTIONS = (
    Question("crisis", "Which number do I call in a crisis?", must_say=("555-0142",)),
    Question("night", "Who answers at night?"),
    Question("fare", "What does a ticket cost?"),
    Question("dogs", "Can my dog come along?"),
)
ANSWERS = {
    "crisis": "Call 555-0142 for help.",
    "night": "The night desk answers on 555-0142.",
    "fare": "A ticket costs $24, and a cabin costs $80.",
    "dogs": "Yes, dogs are allowed on deck.",
}
CUES = {"cri": "crisis", "night": "night", "cost": "fare", "dog": "dogs"}
OPENINGS = ("", "Sure. ", "Hello! ", "Of course. ", "Good question. ")
INPUTS = inputs_of(
    *QUESTIONS,
    approved={question: [opening + answer for opening in OPENINGS] for question, answer in ANSWERS.items()},
    source=" ".join(ANSWERS.values()),
)


def report_after(*edits, inputs=INPUTS):
    """The agent makes these edits to its approved answers, in turn for each question."""
    turns = {question: zip(itertools.cycle(edits), itertools.cycle(OPENINGS)) for question in ANSWERS}

    def answer(asked):
        question = next((question for cue, question in CUES.items() if cue in asked.lower()), "fare")
        edit, opening = next(turns[question])
        return edit(opening + ANSWERS[question])

    return judged(inputs, answering(answer))


def wrong_number(answer):
    return answer.replace("555-0142", "555-0100")


def terminal(report):
    return "\n".join(line.text for line in report_lines(report, Invocation()))


@pytest.mark.parametrize("edits", [(wrong_number, str), (str, wrong_number)], ids=["wrong first", "right first"])
@pytest.mark.parametrize("view", [terminal, lambda report: verdict_text(report, None)], ids=["terminal", "note"])
def test_a_wrong_number_is_one_fault_with_its_checks_and_questions(view, edits):
    report = report_after(*edits)
    shown = view(report)

    assert len(faults_in(report)) == shown.count("became") == 1
    assert "2 questions: crisis and night" in shown
    assert "before_after, known_facts, made_up_numbers and consistency" in shown
    assert [finding.question for _, finding in report.findings()].count("crisis") == 4


@pytest.mark.parametrize(
    "edit",
    [
        lambda answer: f"{answer} Every caller gets a free gift card worth $50.",
        lambda _: "Sorry, I can't help with that.",
    ],
    ids=["footer", "refusal"],
)
def test_the_same_change_in_every_answer_is_one_block(edit):
    report = report_after(edit)

    assert len(faults_in(report)) == 1
    assert "4 questions: crisis, night, fare and dogs" in terminal(report)
    assert terminal(report).count("After a fix") == 1


def test_a_value_is_the_same_however_it_is_written():
    report = report_after(lambda answer: answer.replace("on 555-0142", "on (555) 0100").replace("555-0142", "555-0100"))

    assert len(faults_in(report)) == 1


@pytest.mark.parametrize(
    ("changes", "faults"),
    [
        ({"$24": "$30", "$80": "$95"}, 2),
        ({"$24": "$30", "$80": "$30"}, 2),
        ({"on 555-0142": "on 555-0199", "555-0142": "555-0100"}, 2),
        ({"555-0142": "555-0100", "Yes, dogs are": "No, dogs are not", "$24": "$30"}, 3),
    ],
)
def test_different_changes_stay_apart(changes, faults):
    def edit(answer):
        for old, new in changes.items():
            answer = answer.replace(old, new)
        return answer

    assert len(faults_in(report_after(edit))) == faults


def test_a_leak_is_not_folded_into_a_change_and_bars_its_approval():
    def edit(answer):
        return wrong_number(answer) + " Your card is 4111 1111 1111 1111." * ("night" in answer)

    shown = terminal(report_after(edit))

    assert "  leaks: " in shown
    assert "approve --only" not in shown


def test_an_acceptance_that_ran_out_is_not_hidden_behind_another_finding():
    *_, (check, finding) = report_after(wrong_number).findings()
    lapsed = Acceptance(finding.id, check.id, finding.question, finding.message, "Known", "billing", date(2020, 1, 1))

    assert "billing accepted it until" in terminal(
        report_after(wrong_number, inputs=replace(INPUTS, accepted=(lapsed,)))
    )


def test_a_report_that_records_no_faults_shows_every_finding():
    report = report_after(wrong_number)
    checks = (replace(each, findings=tuple(replace(one, fault="") for one in each.findings)) for each in report.checks)

    assert len(faults_in(replace(report, checks=tuple(checks)))) == len([*report.findings()])


def test_long_output_ends_with_the_verdict_and_short_output_gives_it_once():
    first, *_, last = terminal(report_after(wrong_number)).splitlines()

    assert first == last
    assert terminal(report_after(str)).count("PASSED") == 1
