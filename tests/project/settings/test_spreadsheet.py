import csv
import io
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import ExpectedCall, Question

SETTINGS = "agent: {name: ferry}\nquestions: q.csv"
CLEAN = """\
id,ask,must_say,refuse,varies
fare,"Hello, what is the fare?","£1,200|0142",,"money, date"
diet,"Is a 12"" café pizza a diet?",,true,
"""
EXPECTED = (
    Question("fare", "Hello, what is the fare?", must_say=("£1,200", "0142"), varies=("money", "date")),
    Question("diet", 'Is a 12" café pizza a diet?', refuse=True),
)
any_example = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], deadline=None)


def saved(rows=None, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows or csv.reader(io.StringIO(CLEAN)))
    return file.getvalue()


@pytest.fixture
def sheet(config, load):
    def sheet(content):
        config.with_name("q.csv").write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(SETTINGS).questions

    return sheet


SAVED = {
    "clean": CLEAN,
    "byte-order mark": CLEAN.encode("utf-8-sig"),
    "Unicode text": saved(delimiter="\t").encode("utf-16"),
    "semicolons": saved(delimiter=";"),
    "tabs": saved(delimiter="\t"),
    "all quoted": saved(quoting=csv.QUOTE_ALL),
    "sep line": "sep=;\r\n" + saved(delimiter=";"),
    "letter case": CLEAN.replace("id,ask,must_say,refuse", " ID ,Question,Must Say,Refuse?"),
    "empty rows": "\n,,,,\n" + CLEAN.replace("\n", "\n\n,,,,\n"),
    "empty columns": CLEAN.replace("\n", ",,\n"),
    "title": 'Questions; for the "ferry,,,,\nAsk, then listen\n\n' + CLEAN,
    "bare quote": CLEAN.replace('"Is a 12"" café pizza a diet?"', 'Is a 12" café pizza a diet?'),
    "spaces": CLEAN.replace(',"', ', "'),
    "no-break spaces": CLEAN.replace(" ", "\xa0"),
    "short rows": CLEAN.replace("true,", "true"),
    "repeated header": CLEAN + CLEAN.partition("\n")[0],
    "comment": CLEAN + "# Add more, please\n",
    "notes": CLEAN.replace("varies", "varies,Owner,# expected").replace("true,", "true,,ask support,support"),
    "lines in a cell": CLEAN.replace("|", "\n"),
    "list in a cell": CLEAN.replace("£1,200|0142", '[""£1,200"", ""0142""]'),
    "two columns": CLEAN.replace("must_say", "must_say 1,must_say 2")
    .replace('|0142"', '",="0142"')
    .replace(",true", ",,true"),
    **{mark: CLEAN.replace("true", mark).replace(',,"money', ',FALSE,"money') for mark in ("TRUE", "Yes", "x", "1")},
}


@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_a_sheet_as_people_save_it_reads_like_a_clean_one(sheet, content):
    assert sheet(content) == EXPECTED


@pytest.mark.parametrize("ask", ['"Standby" means what?', '"What does it mean?', 'What is "standby"'])
def test_a_bare_quote_is_kept_and_swallows_nothing(sheet, ask):
    first, second = sheet(f'id,ask,must_say\na,{ask},"wait, then board"\nb,Next?,\n')
    assert (first.ask, first.must_say, second.id) == (ask, ("wait, then board",), "b")


def test_in_a_single_column_a_comma_is_text(sheet):
    assert [question.ask for question in sheet('ask\nHi, when?\n"Hi, where?"\n')] == ["Hi, when?", "Hi, where?"]


def test_every_setting_of_a_question_has_a_column(sheet):
    (question,) = sheet('ask,after,must_call,response_time\nAnd?,Hi|Order 7,"[{tool: find, arguments: {id: 7}}]","1,5"')
    assert question.turns == ("Hi", "Order 7", "And?")
    assert (question.must_call, question.response_time) == ((ExpectedCall("find", {"id": 7}),), 1.5)


@pytest.mark.parametrize(
    ("content", "line", "cause"),
    [
        (CLEAN.encode("cp1252"), 2, "not UTF-8"),
        (CLEAN.replace("must_say", "must_sya"), 1, "Did you mean `must_say`"),
        (CLEAN.replace("must_say", "Expected words"), 1, "Use `must_say`"),
        (CLEAN.replace("ask", "text"), 1, "no row has a column named `ask`"),
        (CLEAN.replace("refuse", "id"), 1, "`id` is repeated"),
        (CLEAN.replace("true", "perhaps"), 3, "true or false"),
        (CLEAN.replace("diet,", "fare,"), 3, "also on line 2"),
        (CLEAN + 'a,"Two\nlines"\nb,,x', 6, "nothing under `ask`"),
        ("id,ask\na,Hi,there", 2, "under no heading"),
        ("id,ask,must_say\na,Hi, there?,", 2, "under no heading"),
        ('ask,must_say\nHi,["a"', 2, "cannot be read"),
        ("id,ask\n", 1, "no questions"),
    ],
)
def test_a_sheet_that_cannot_be_read_says_where_and_why(sheet, content, line, cause):
    with pytest.raises(UsageError, match=rf"(?s)q\.csv, line {line}: .*{cause}"):
        sheet(content)


@any_example
@given(st.lists(st.text('ab ,;"\n\té', min_size=1).map(lambda text: f"Q{text}?"), min_size=1), st.sampled_from(",;\t"))
def test_whatever_the_csv_module_writes_comes_back(sheet, asks, delimiter):
    questions = sheet(saved([("id", "ask"), *enumerate(asks)], delimiter=delimiter))
    assert [question.ask for question in questions] == asks


@any_example
@given(st.lists(st.sampled_from(["ask", "id", "must_call", "sep=", "[{", *',;"\n\t []^\\-#x'])))
def test_any_sheet_gives_questions_or_a_usage_error(sheet, pieces):
    with suppress(UsageError):
        assert sheet("".join(pieces))
