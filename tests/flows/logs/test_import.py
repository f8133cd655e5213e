import csv
import gzip
import io
import json
import random

import pytest
import yaml

from gatekeeper.flows.logs.importing import import_logs
from gatekeeper.flows.logs.personal_details import Anonymizer
from tests.support.documents import workbook
from tests.support.project import gatekeeper

FARE, DOG, CHILD = "How much is a ticket, roughly?", "Can I bring a dog?", "And for a child?"
# Each log below holds this traffic: one conversation of two turns, and three of one.
CONVERSATIONS = [[FARE, CHILD], [FARE], [FARE], [DOG]]


@pytest.fixture
def imported(tmp_path):
    def imported(content, name="log.jsonl", top=50):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_logs([tmp_path / name], tmp_path / "asked.yml", top, tmp_path / "gatekeeper.yml")

    return imported


def lines(records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


def table(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def chat(turns, reply="Anything else?"):
    messages = [{"role": "system", "content": "What a good bot you are?"}]
    for turn in turns:
        messages += [{"role": "user", "content": turn}, {"role": "assistant", "content": reply}]
    return messages


def requests():
    """For each turn: its session, its number in the log, and the turns so far."""
    turns = [(f"s{session}", each[: end + 1]) for session, each in enumerate(CONVERSATIONS) for end in range(len(each))]
    return [(session, number, so_far) for number, (session, so_far) in enumerate(turns)]


def any_value(value):
    if isinstance(value, list):
        return {"arrayValue": {"values": list(map(any_value, value))}}
    return {"kvlistValue": {"values": attributes(value)}} if isinstance(value, dict) else {"stringValue": value}


def attributes(named):
    return [{"key": key, "value": any_value(value)} for key, value in named.items()]


def parts(turns):
    return [
        {"role": each["role"], "parts": [{"type": "text", "content": each["content"]}]} for each in chat(turns)[:-1]
    ]


def traces(recorded):
    """Each has a second call, whose prompt the agent's own code wrote."""
    spans = [
        {"traceId": f"t{number}", "parentSpanId": "root", "startTimeUnixNano": str(999 + number + 10 * step)}
        | recorded(turns if step == 0 else ["Rewrite this query for the search engine?"], session)
        for session, number, turns in requests()
        for step in (1, 0)
    ]
    return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}


def as_attribute(turns, session):
    named = {"gen_ai.input.messages": json.dumps(parts(turns[-1:])), "gen_ai.conversation.id": session}
    return {"attributes": attributes(named)}


def as_structure(turns, _):
    return {"attributes": attributes({"gen_ai.input.messages": parts(turns)})}


def as_spread(turns, _):
    named = {f"gen_ai.prompt.{n}.{key}": each[key] for n, each in enumerate(chat(turns)[:-1]) for key in each}
    return {"attributes": attributes(named)}


def log_records():
    records = [
        {"traceId": f"t{n}", "spanId": f"s{n}", "eventName": f"gen_ai.{each['role']}.message", "body": any_value(each)}
        for _, n, turns in requests()
        for each in chat(turns)[:-1]
    ]
    return {"resourceLogs": [{"scopeLogs": [{"logRecords": records}]}]}


LANGFUSE_TRACES = [
    {
        "id": f"t{n}",
        "timestamp": f"2026-05-01T10:00:0{n}Z",
        "sessionId": session,
        "input": {"args": turns[-1:], "kwargs": {}},
    }
    for session, n, turns in reversed(requests())
]
LANGFUSE_OBSERVATIONS = [
    ["id", "trace_id", "parent_observation_id", "session_id", "start_time", "type", "input"],
    *(
        [f"{kind}{n}", f"t{n}", "root", session, f"2026-05-01 10:00:0{n}.000", kind, json.dumps(given)]
        for session, n, turns in requests()
        for kind, given in (("TOOL", {"query": "fares"}), ("GENERATION", chat(turns)[:-1]))
    ),
]
TOOL_STEP = [{"role": "assistant", "content": None, "tool_calls": [{}]}, {"role": "tool", "content": "£5?"}]
ROWS = [[session, each["role"], each["content"]] for session, _, turns in requests() for each in chat(turns[-1:])]
WHOLE = lines({"messages": chat(turns, f"Reply {number}.")} for number, turns in enumerate(CONVERSATIONS))
LOGS = {
    "conversations.jsonl": WHOLE,
    "compressed.jsonl.gz": gzip.compress(WHOLE.encode()),
    "windows.jsonl": WHOLE.replace("\n", "\r\n").encode("utf-16"),
    "requests.jsonl": lines(
        {"request": {"messages": chat(turns)[:-1] + more}} for *_, turns in requests() for more in ([], TOOL_STEP)
    ),
    "otlp attribute.json": json.dumps(traces(as_attribute), indent=1),
    "otlp structure.jsonl": lines([traces(as_structure)]),
    "otlp spread.json": json.dumps(traces(as_spread)),
    "otlp logs.json": json.dumps(log_records()),
    "langfuse traces.json": json.dumps({"data": LANGFUSE_TRACES}, indent=2),
    "langfuse observations.csv": table(LANGFUSE_OBSERVATIONS),
    "messages.csv": table([["Chats in May"], [], ["Conversation ID", "Role", "Message"], *ROWS], delimiter=";"),
    "messages.xlsx": workbook(About=[["Exported in May"]], Chats=[["session", "speaker", "text"], *ROWS]),
}


@pytest.mark.parametrize("name", LOGS)
def test_each_kind_of_log_gives_each_question_once(imported, name):
    result = imported(LOGS[name], name)
    assert (result.total, result.notes) == (5, [])
    assert {group.typical: group.times_asked for group in result.groups} == {(FARE,): 3, (FARE, CHILD): 1, (DOG,): 1}


TOPICS = {
    "refund": [
        "How do I get a refund?",
        "I want a refund for my ticket",
        "Can I get a refund on my ticket?",
        "refund my ticket please",
    ],
    "luggage": ["I lost my luggage", "Where is lost luggage kept?", "Who do I call about lost luggage?"],
    "dog": ["Can I bring my dog?", "Can I bring a dog on board?"],
}
TRAFFIC = [ask for times, asks in zip((9, 6, 3), TOPICS.values(), strict=True) for ask in asks * times]


@pytest.mark.parametrize("top", [2, 3])
def test_rewordings_are_grouped_and_ordered_by_how_often_they_are_asked(imported, top):
    result = imported(table([["question"], *([ask] for ask in [*TRAFFIC, "Is there wifi?"])]), "log.csv", top)

    found = [
        (topic, group.times_asked) for group in result.groups for topic in TOPICS if group.typical[0] in TOPICS[topic]
    ]
    assert found == [("refund", 36), ("luggage", 18), ("dog", 6)][:top]


def test_the_order_of_a_log_does_not_change_the_file(imported, tmp_path):
    written = set()
    for seed in range(3):
        imported(lines({"query": ask} for ask in random.Random(seed).sample(TRAFFIC, len(TRAFFIC))))
        written.add((tmp_path / "asked.yml").read_text())
    assert len(written) == 1


def test_a_follow_up_keeps_the_turns_that_it_needs_and_a_reply_is_no_question(imported, tmp_path):
    booking = ["I need to move my crossing.", "It's the one on Friday.", "Does that cost extra, and is there a fee?"]
    imported(
        lines([{"messages": chat(["Hello!", DOG, "Where do cars queue?", "Thanks, bye"])}, {"messages": chat(booking)}])
    )

    asks = [item["ask"] for item in yaml.safe_load((tmp_path / "asked.yml").read_text())]

    assert sorted(asks, key=str) == [DOG, booking[0], "Where do cars queue?", booking]


@pytest.mark.parametrize(
    ("typed", "private"),
    [
        ("Mail me at jo.ray+boat@mail.example, please", "jo.ray"),
        ("Call me on (415) 555-0134.", "555-0134"),
        ("ring +44 7700 900123 now", "900123"),
        ("My card 4111 1111 1111 1111 failed", "4111"),
        ("my ssn is 123-45-6789", "6789"),
        ("Send it to 14 Harbour Road, EH6 6QH", "Harbour Road|EH6"),
        ("Pay GB33 BUKB 2020 1555 5555 55 back", "BUKB|5555"),
        ("Hi, my name is Siobhan O'Neill and I am late", "Siobhan|Neill"),
        ("my name is jo ray and i am late", "jo|ray"),
        ("This is Jo Ray. Book for my wife, Ana de la Cruz.", "Ray|Ana|Cruz"),
        ("Is it late? Thanks, Jo", "Jo"),
        ("I was born on 4 March 1980", "1980"),
        ("User mia_li_3668, booking UM3OG5, Visa ending in 6437", "mia|UM3OG5|6437"),
        ("My account number is 48213 and my PIN is 9921", "48213|9921"),
        ("What about 83920174?", "83920174"),
    ],
)
def test_personal_details_are_masked(typed, private):
    masked = Anonymizer((), "US").masked(typed)
    assert "[masked " in masked
    assert [detail for detail in private.split("|") if detail in masked] == []


@pytest.mark.parametrize(
    "typed",
    [
        "Is flight HAT136 from New York at 11:30 on 2026-05-20 still $1,200?",
        "I am unable to change my PIN, and my name is spelt wrong",
        "Where is order 4417? Can I send £1000000 by Apple Pay?",
    ],
)
def test_other_words_stay_as_they_were_typed(typed):
    assert Anonymizer((), "US").masked(typed) == typed


def test_from_a_log_to_a_verdict_with_the_projects_masks_and_what_its_suite_misses(project):
    project.write("log.jsonl", lines({"query": ask} for ask in [*TRAFFIC, "Is cabin X-77 free? I'm jo@mail.example"]))
    project.configure("Who has my lost luggage?", mask=[r"X-\d+"])

    outcome = project.run("import", "log.jsonl", "--out", "asked.yml")

    covered, missed = outcome.output.split("The present suite misses")
    assert "cover 100% of the 61 questions" in covered
    assert ("refund" in missed, "luggage" in missed) == (True, False)
    assert "Is cabin [masked text] free? I'm [masked email]" in (project.folder / "asked.yml").read_text()
    project.configure("asked.yml", mask=[r"X-\d+"])
    assert [project.run(*command).code for command in (["approve", "--yes"], ["check"])] == [0, 0]


def test_masks_apply_while_the_settings_name_the_file_that_is_to_be_written(project):
    project.write("log.csv", "Is cabin X-77 free?\n")
    project.configure("asked.yml", mask=[r"X-\d+"])
    assert project.run("import", "log.csv", "--out", "asked.yml").code == 0
    assert "ask: Is cabin [masked text] free?" in (project.folder / "asked.yml").read_text()


def test_a_file_that_was_edited_is_not_replaced(tmp_path):
    (tmp_path / "log.csv").write_text(f"question\n{DOG}")
    command, out = ("import", "log.csv", "--out", "asked.yml"), tmp_path / "asked.yml"
    assert [gatekeeper(*command, cwd=tmp_path).code for _ in range(2)] == [0, 0]

    out.write_text(edited := out.read_text() + "  must_say: on a lead\n")

    assert (gatekeeper(*command, cwd=tmp_path).code, out.read_text()) == (2, edited)


def test_broken_lines_are_named_and_the_rest_is_read(imported):
    result = imported('ry": "cut"}\n' + lines([{"query": DOG}]) + '\n{"query": "cu')
    assert (result.total, result.notes[0].endswith("for invalid JSON: 1 and 4.")) == (1, True)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("log.csv", b"when,who\n1,2\n", "which column"),
        ("log.csv", "question\nCafé?".encode("cp1252"), "not UTF-8"),
        ("log.json", b'[\n {"query": "A?"\n', "line 3: this is not valid JSON"),
        ("log.json", b"[" * 100_000, "nested too deeply"),
        ("log.jsonl", b'{"status": 200}\n', "There are no questions"),
        ("log.jsonl.gz", b"plain", "Not a gzipped file"),
    ],
    ids=range(6),
)
def test_a_log_that_cannot_be_read_says_why(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    outcome = gatekeeper("import", name, "--out", "asked.yml", cwd=tmp_path)
    assert (outcome.code, message in outcome.output, (tmp_path / "asked.yml").exists()) == (2, True, False)
