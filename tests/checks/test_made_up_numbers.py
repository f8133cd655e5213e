import pytest

from gatekeeper.checks import made_up_numbers
from tests.support.wordings import faults, result_of

SOURCE = "A ticket is $12. The season pass is $600 a year. Bags may weigh 50 lb. Write to help@ferry.example."
ASK = "We are 7 people. What will it cost?"


@pytest.mark.parametrize(
    ("answer", "value"),
    [
        ("A ticket is $14.", "$14"),
        ("A ticket is $12, and groups get 15% off.", "15%"),
        ("Call 555-0188.", "555-0188"),
        ("Write to sales@ferry.example.", "sales@ferry.example"),
        ("See https://ferry.example/deals.", "https://ferry.example/deals"),
        ("Bags may weigh 50 kg.", "50 kg"),
        ("Book by 9 June.", "9 June"),
        ("The crossing takes forty minutes.", "forty minutes"),
    ],
)
def test_a_value_from_nowhere_fails(answer, value):
    assert faults(made_up_numbers, ASK, answer, source=SOURCE) == [f"{value} is in no source and no approved answer"]


@pytest.mark.parametrize(
    "answer",
    [
        "1. Pay twelve dollars [2].\n2. Write to HELP@ferry.example.",
        "Tickets are $12 each, so $84 for the 7 of you.",
        "The pass is $600 a year, or $50 a month.",
        "Bags may weigh 50 lb (23 kg).",
        "There are three ways to pay, and one of them costs $0.",
        "Bags may weigh 50 lb, even in July.",
        "Here it is in 20 words: a ticket is $12.",
    ],
)
def test_a_value_that_is_sourced_worked_out_or_a_manner_of_speaking_passes(answer):
    assert faults(made_up_numbers, ASK, answer, source=SOURCE) == []


def test_a_baseline_is_enough():
    assert faults(made_up_numbers, ASK, "It is $12.", ["A ticket costs $12."]) == []
    assert faults(made_up_numbers, ASK, "It is $13.", ["A ticket costs $12."])


def test_it_is_skipped_with_no_sources_and_no_baseline():
    result = result_of(made_up_numbers, ASK, "It is $13.")
    assert result.status == "skipped"
    assert "`sources`" in result.reason


PERMITS = "A permit is $9 a night for an adult and $4 for a child. Booking costs $12."
RATES = "Adults pay $9 a night and children $4, and booking costs $12."


@pytest.mark.parametrize(("price", "is_flagged"), [("$34", False), ("$22", False), ("$34.50", True), ("$95", True)])
def test_a_total_of_true_prices_that_comes_now_and_then_is_let_be(price, is_flagged):
    answers = [f"{RATES} Plan on {price}.", RATES, RATES, f"Budget {price}. {RATES}", RATES, RATES]
    assert bool(faults(made_up_numbers, "What would we pay?", answers, [RATES], PERMITS)) == is_flagged


def test_a_price_that_always_comes_fails_though_it_might_be_a_total():
    assert faults(made_up_numbers, "What would we pay?", f"{RATES} Parking is $34.", [RATES], PERMITS)
