from types import SimpleNamespace

import pytest

from gatekeeper.facts.reader import Reader
from gatekeeper.flows.fix.causes import hunks_between, plain_causes
from gatekeeper.flows.fix.model import edited
from gatekeeper.report.model import CheckResult, Finding


def causes(old, new, *findings):
    report = SimpleNamespace(findings=lambda: [(CheckResult("before_after", "fail", ""), each) for each in findings])
    return plain_causes(report, list(hunks_between("file", old, new)), Reader("US"))


def fixed(old, new, before, after, answer=""):
    fixes = causes(old, new, Finding("question", "changed", before, after, answer=answer))
    return edited(new.encode(), "file", fixes[0].edits).decode() if fixes else None


@pytest.mark.parametrize(
    ("old", "new", "before", "after"),
    [
        ('PHONE = "555-0142"\n', 'PHONE = "555-0100"\n', "555-0142", "555-0100"),
        ("a\r\nCall 555-0142.\r\nb", "a\r\nCall 555-0100.\r\nb", "(555) 0142", "555 0100"),
        ("\ufeffLlámenos: 555-0142", "\ufeffLlámenos: 555-0100", "555-0142", "555-0100"),
        ("FEE = 10\n", "FEE = 12\n", "$10", "$12"),
        ("Replies take ten minutes.", "Replies take 30 minutes.", "10 minutes", "30 minutes"),
        ("Basic is $10 and Plus is $12.", "Basic is $12 and Plus is $12.", "$10", "$12"),
        ("basic: $10\nplus: $12\n", "basic: $12\nplus: $12\n", "$10", "$12"),
        ("Open on Monday.", "Open on Tuesday.", "monday", "tuesday"),
    ],
)
def test_the_approved_value_goes_back_as_it_was_written(old, new, before, after):
    assert fixed(old, new, before, after) == old


def test_the_rest_of_the_change_stays():
    old, new = "Basic costs $10 a month.\nPlus costs $12.", "Basic now costs $12 a month.\nPlus costs $12!"

    assert fixed(old, new, "$10", "$12") == "Basic now costs $10 a month.\nPlus costs $12!"


def test_two_values_in_a_line_and_two_questions_are_one_cause():
    old, new = "Open from 9 am to 5 pm.", "Open from 10 am to 4 pm."
    opens, closes = ("9 am", "10 am"), ("5 pm", "4 pm")

    [fix] = causes(old, new, Finding("hours", "", *opens), Finding("hours", "", *closes), Finding("early", "", *opens))
    assert edited(new.encode(), "file", fix.edits).decode() == old
    assert fix.questions == ("hours", "early")


def test_with_no_baseline_the_answer_shows_the_new_value():
    assert fixed("n = '555-0142'", "n = '555-0100'", "555-0142", "", "Call 555-0100.") == "n = '555-0142'"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("model = 'a'", "model = 'b'"),
        ("a\n", "a\nFEE = 12\n"),
        ("FEE = 100", "FEE = 120"),
        ("version = 3.10", "version = 3.12"),
        ("retries = 10", "The lounge has twelve seats, and 12 lamps."),
    ],
)
def test_a_cause_that_is_not_plain_gets_no_fix(old, new):
    assert fixed(old, new, "$10", "$12") is None
