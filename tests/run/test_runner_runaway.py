"""An answer that never ends is judged within bounds, and a fault at its very end still counts."""

import pytest

from gatekeeper.checks import before_after, made_up_numbers
from gatekeeper.facts.reader import Reader
from gatekeeper.project.settings.model import Question
from tests.support.judging import answering, inputs_of, judged

GOOD = "A ticket costs $12. Call 555-0142 to book."
PRICES = "".join(f" Seat {number} costs ${number}.50." for number in range(100, 9100))
LOOP = " The ferry has a deck and a cabin." * 7000


def report_on(answer, *checks):
    inputs = inputs_of(Question("fare", "What is the fare?"), approved={"fare": [GOOD]}, source=GOOD)
    return judged(inputs, answering(lambda _: answer), *checks)


def findings_in(report):
    return [finding for check in report.checks for finding in check.findings]


@pytest.mark.parametrize("filling", [PRICES, LOOP], ids=["prices", "loop"])
def test_a_made_up_phone_number_at_the_end_is_found(filling):
    report = report_on(f"{GOOD}{filling} Or call 555-0199.", made_up_numbers.CHECK)

    assert "555-0199" in [finding.after for finding in findings_in(report)]


def test_approved_values_at_the_end_are_not_missed():
    report = report_on(f"{PRICES} {GOOD}", before_after.CHECK)

    assert not [finding for finding in findings_in(report) if finding.kind == "dropped"]


def test_thousands_of_faults_give_a_report_of_bounded_size():
    report = report_on(GOOD + PRICES, made_up_numbers.CHECK)

    assert report.verdict == "fail"
    assert sum(len(finding.answer) for finding in findings_in(report)) < 3_000_000


def test_a_long_text_is_read_as_its_parts_are():
    part = "Open Monday to Friday, 9 am to 5 pm. It is $10 a month from 3 May 2026. Call +1 415 555 0142. "
    reader = Reader()
    facts = [(value.kind, value.normal, value.per, value.range_end) for value in reader.read(part).values]

    whole = reader.read(part * 1600)

    assert [(value.kind, value.normal, value.per, value.range_end) for value in whole.values] == facts * 1600
    assert all(whole.text[value.start : value.end] == value.text for value in whole.values)


def test_a_reading_that_is_still_held_is_not_made_again():
    reader = Reader()
    held = reader.read(GOOD)
    for letter in "abc":
        reader.read(letter * 1_100_000)

    assert reader.read(GOOD) is held
