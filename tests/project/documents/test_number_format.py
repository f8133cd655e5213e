from datetime import UTC, datetime, time, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as some

from gatekeeper.project.documents.number_format import displayed

ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
PHONE = "[<=9999999]###\\-####;\\(###\\)\\ ###\\-####"
MOMENT = datetime(2027, 3, 4, 17, 5, tzinfo=UTC)


@pytest.mark.parametrize(
    ("value", "code", "shown"),
    [
        (0.1 + 0.2, "General", "0.3"),
        (5550177.0, "General", "5550177"),
        (1200, "General", "1200"),
        (-3.5, "@", "-3.5"),
        (0.15, "0%", "15%"),
        (0.02499, "0.0%", "2.5%"),
        (2.675, "0.00", "2.68"),
        (2.5, "0", "3"),
        (0.5, "#.##", "0.5"),
        (4.5, "[$£-809]#,##0.00", "£4.50"),
        (1234.5, '#,##0.00\\ "€"', "1,234.50 €"),
        (-5, "$#,##0", "-$5"),
        (-5, "#,##0;[Red]\\(#,##0\\)", "(5)"),
        (1234.5, ACCOUNTING, "$1,234.50"),
        (0, ACCOUNTING, "$0"),
        (0, '"$"0;-"$"0;"Free"', "Free"),
        (1500000, '0.0,," million"', "1.5 million"),
        (23, '0" kg"', "23 kg"),
        (30, 'General" days"', "30 days"),
        (142, "0000", "0142"),
        (5550177, PHONE, "555-0177"),
        (4155550177, PHONE, "(415) 555-0177"),
        (1.5, "# ?/?", "1.5"),
        (MOMENT, "mm-dd-yy", "4 March 2027"),
        (MOMENT, "mmm-yy", "March 2027"),
        (MOMENT, "d-mmm", "4 March"),
        (MOMENT, "[$-F800]dddd\\,\\ mmmm\\ dd\\,\\ yyyy", "Thursday 4 March 2027"),
        (MOMENT, "yyyy-mm-dd h:mm:ss", "4 March 2027 17:05"),
        (MOMENT, "h:mm AM/PM", "5:05 PM"),
        (time(9, 30), "h:mm", "09:30"),
        (timedelta(hours=26, minutes=30), "[h]:mm", "26:30"),
        (True, "General", "TRUE"),
    ],
)
def test_a_value_reads_as_its_sheet_displays_it(value, code, shown):
    assert displayed(value, code) == shown


@settings(max_examples=300, derandomize=True, database=None)
@given(
    some.floats() | some.integers() | some.datetimes(),
    some.lists(some.sampled_from([*'0#?.,;%"\\_*/@dmyh', "[<5]", "[$€]", "E+0", "General"])).map("".join),
)
def test_no_format_is_so_odd_that_it_raises(value, code):
    assert isinstance(displayed(value, code), str)
