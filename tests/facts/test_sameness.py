"""When two values are the same fact."""

import pytest

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import ValueSet, same_fact

SAME = [
    ("555-0142", "(555) 0142"),
    ("555-0142", "5550142"),
    ("+1 202 555 0142", "202-555-0142"),
    ("+44 20 7946 0382", "020 7946 0382"),
    ("call 988", "988"),
    ("7 o'clock", "19:00"),
    ("March 3", "3 March 2025"),
    ("https://www.x.com/", "x.com"),
    ("2 weeks", "14 days"),
    ("1 year", "12 months"),
    ("30 days", "a month"),
    ("24/7", "24 hours a day"),
    ("twice a year", "every 6 months"),
    ("6 monthly payments", "6 months"),
    ("under 2 years", "under 2"),
    ("$10", "$10 a month"),
    ("1 kg", "1000 grams"),
    ("38 degrees", "38°C"),
    ("TKT-4821", "tkt4821"),
    ("12 N. Mill St", "12 North Mill Street"),
    ("with Dana Holt", "with Holt"),
]
DIFFERENT = [
    ("555-0142", "555-01420"),
    ("555-0142", "800-555-0142"),
    ("202-555-0142", "+44 202 555 0142"),
    ("7 am", "7 pm"),
    ("3 March 2024", "3 March 2025"),
    ("x.com/help", "x.com/helps"),
    ("x.com", "x.org"),
    ("5 days", "5 business days"),
    ("10 minutes", "10 hours"),
    ("$10 a month", "$10 a year"),
    ("$10", "€10"),
    ("$10", "10%"),
    ("38°C", "38°F"),
    ("TKT-4821", "INC-4821"),
    ("the Gold Plan", "the Silver Plan"),
]


def only_value(text):
    (value,) = Reader().read(text).values
    return value


@pytest.mark.parametrize(("pair", "is_same"), [(pair, True) for pair in SAME] + [(pair, False) for pair in DIFFERENT])
def test_pairs_and_sets_agree_both_ways(pair, is_same):
    one, other = map(only_value, pair)
    assert same_fact(one, other) is same_fact(other, one) is is_same
    assert (one in ValueSet([other])) is (other in ValueSet([one])) is is_same


@pytest.mark.parametrize(
    ("source", "said", "is_supported"),
    [
        ('"fee": 25', "$25", True),
        ("3 May 2024", "2024", True),
        ("50 lb", "23 kg", True),
        ("38°C", "100.4°F", True),
        ("Mon-Fri", "Wednesday", True),
        ("$5000", "your credit line is 5000", True),
        ("25 minutes", "$25", False),
        ("50 lb", "32 kg", False),
        ("23 kg", "23.5 kg", False),
        ("Mon-Fri", "Saturday", False),
    ],
)
def test_support_allows_for_a_missing_or_converted_unit(source, said, is_supported):
    assert Reader().read(source).known.supports(only_value(said)) is is_supported
