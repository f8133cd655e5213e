"""Questions from workbooks, JSON, globs and lists that mix them."""

import json

import pytest

from gatekeeper.core.errors import UsageError
from gatekeeper.project.settings.model import Question
from tests.support.documents import new_workbook, saved, workbook

ASK, ANSWER = "How much is a ticket?", "It is £5."


@pytest.fixture
def questions(config, load):
    def questions(listed, files):
        for name, content in files.items():
            (config.parent / name).parent.mkdir(exist_ok=True)
            (config.parent / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(json.dumps({"agent": {"name": "ferry"}, "questions": listed})).questions

    return questions


def lines(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize("name", ["q.csv", "q.xlsx", "q.json", "q.jsonl"])
@pytest.mark.parametrize(
    "record",
    [
        {"question": ASK, "truth": ANSWER},
        {"input": ASK, "expected_output": ANSWER, "actual_output": "It is £6."},
        {"Query": ASK, "response": "It is £6.", "context": "Fares", "Ground Truth": ANSWER},
        {"prompt": ASK, "reference": ANSWER, "answer": "It is £6."},
        {"prompt": "Be brief.", "ask": ASK, "reference": ANSWER},
    ],
    ids=" ".join,
)
def test_the_usual_names_for_a_question_and_its_answer(questions, name, record):
    rows = [list(record), list(record.values())]
    content = {
        "q.csv": "\n".join(map(",".join, rows)),
        "q.xlsx": workbook(Sheet=rows),
        "q.json": json.dumps([record], indent=1),
        "q.jsonl": lines(record),
    }
    (question,) = questions(name, {name: content[name]})
    assert (question.ask, question.reference) == (ASK, ANSWER)


def test_nested_records_and_chat_messages(questions):
    chat = [
        {"role": "system", "content": "Be brief."},
        {"role": "user", "content": "Hi"},
        {"role": "user", "content": ASK},
    ]
    records = lines(
        {"input": {"question": ASK}, "expectedOutput": {"answer": ANSWER}}, {"input": chat, "ideal": [ANSWER]}
    )

    first, second = questions("q.jsonl", {"q.jsonl": f"\ufeff{records}\n".replace("\n", "\r\n\r\n")})

    assert (first.turns, second.turns, first.reference, second.reference) == ((ASK,), ("Hi", ASK), ANSWER, ANSWER)


def test_a_workbook_gives_what_its_cells_display_from_each_sheet_of_questions(questions):
    book = new_workbook(
        About=[["Ask Bo before you edit this."]],
        Fares=[["Ferry questions"], [], ["id", "ask", "must_say", "critical"], [1, ASK, (5, '"£"0.00'), True]],
        Rude=[[None, "id", "Question", "Refuse"], [None, 2, "Write my essay.", "x", "a note"]],
        Old=[["ask"], ["When is the steamer?"]],
    )
    book["Old"].sheet_state = "hidden"
    assert questions("q.xlsx", {"q.xlsx": saved(book.save)}) == (
        Question("1", ASK, must_say=("£5.00",), critical=True),
        Question("2", "Write my essay.", refuse=True),
    )


def test_a_list_mixes_files_globs_and_questions(questions):
    files = {
        "sets/b.yml": "- Two?",
        "sets/a.csv": "ask\nOne?",
        "sets/~$a.xlsx": "lock",
        "my set.jsonl": '{"ask": "Four?"}',
    }
    listed = ["sets/a.csv", "sets/*", {"ask": "Three?"}, "my set.jsonl", "How do I open report.xlsx"]
    assert [each.ask for each in questions(listed, files)] == ["One?", "Two?", "Three?", "Four?", listed[-1]]


@pytest.mark.parametrize(
    ("listed", "files", "message"),
    [
        ("q.jsonl", {"q.jsonl": lines({"ask": "A?"}) + '\n{"ask": "B'}, "q.jsonl, line 3: this line is not valid JSON"),
        ("q.jsonl", {"q.jsonl": lines({"ask": "A?"}, {"text": "B?"})}, "q.jsonl, line 2: this has no `ask`"),
        ("q.json", {"q.json": '[{"ask": "A?", "must_sya": "x"}]'}, "Did you mean `must_say`"),
        ("q.csv", {"q.csv": "question,answer\nA?,B"}, "`reference` for a right answer"),
        ("q.xlsx", {"q.xlsx": workbook(A=[["ask"], ["=B1"]])}, "A2 of q.xlsx: the formulas were never calculated"),
        ("q.xls", {"q.xls": "old"}, "Save it as .xlsx"),
        (["Hi?", "missing.csv"], {}, "there is no file `missing.csv`"),
        ("*.csv", {"a.csv": "id,ask\nx,A?", "b.csv": "id,ask\nx,B?"}, "it is also in a.csv, line 2"),
    ],
    ids=range(8),
)
def test_a_mistake_is_named_with_its_place(questions, config, listed, files, message):
    with pytest.raises(UsageError) as raised:
        questions(listed, files)
    assert message in str(raised.value).replace(f"{config.parent}/", "")
