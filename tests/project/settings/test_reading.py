import json

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatekeeper.core.files import digest_of
from gatekeeper.project.settings.convert import free_form
from gatekeeper.project.settings.load import question_places
from gatekeeper.project.settings.model import ExpectedCall, Settings, SourceLocation
from gatekeeper.project.settings.yaml_reader import parse_yaml

AGENT = "agent: {name: ferry, url: 'http://127.0.0.1:1/ask'}\n"
FULL = """\
agent:
  name: ferry
  url: http://127.0.0.1:8080/ask
  protocol: json
  headers: {Authorization: "Bearer ${FERRY_TOKEN}"}
region: GB
questions:
  - id: café
    ask: |
      Where is the café? 🙂
      On deck?
    must_say: [deck 4]
"""


@pytest.mark.parametrize("text", ["no", "NO", "on", "0142", "9:30", "1e3", "1.10", "2030-01-02", "0x1F", "null", "~"])
def test_yaml_turns_no_text_into_something_else(load, text):
    question = load(f"{AGENT}questions:\n  - ask: Hi\n    must_say:\n      - {text}\n    tags: [{text}]").questions[0]
    assert question.must_say == question.tags == (text,)


def test_norway_is_a_region_and_an_id_may_look_like_a_number(load):
    settings = load(f"{AGENT}region: no\nquestions: [{{id: 007, ask: 42}}]")
    assert (settings.region, settings.questions[0].id, settings.questions[0].ask) == ("NO", "007", "42")


def test_a_body_keeps_only_the_types_that_json_has(load):
    body = "{a: 1, b: -0.5, c: true, d: null, e: no, f: 0142, g: 9:30, h: '1', i: 2030-01-02, 7: [1e2, .inf], j: [1,2]}"
    request = load(f"agent: {{name: a, request: {body}}}\nquestions: [Hi]").agent.request
    assert json.dumps(request) == (
        '{"a": 1, "b": -0.5, "c": true, "d": null, "e": "no", "f": "0142", "g": "9:30", "h": "1", '
        '"i": "2030-01-02", "7": [100.0, ".inf"], "j": [1, 2]}'
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_a_file_from_a_windows_editor_gives_the_same_settings(load, encoding, line_end):
    assert load(FULL.replace("\n", line_end).encode(encoding)) == load(FULL)


DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=50), inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(st.text(max_size=50), DOCUMENTS, max_size=3), st.sampled_from([None, 0, 2, "\t"]), st.booleans())
def test_json_is_read_as_json(document, indent, escaped):
    assert free_form(parse_yaml(json.dumps(document, indent=indent, ensure_ascii=escaped), "f")) == document


def test_json_escapes_work_inside_yaml_too(load):
    asked = 'Is 🙂 a "face", and \\ud83d\\ude42 not?'
    assert load(f"{AGENT}questions:\n  - ask: {json.dumps(asked)}").questions[0].ask == asked


def test_short_forms(load):
    settings = load(
        """
agent:
  name: ferry
  start:
    command: '{{ python }} "my agent.py" --port {{ port }}'
sources: [a.md, {path: b, live: yes}]
mask: 'ID-\\d+'
questions:
  - When do you sail?
  - ask: [I have a dog., Can it come?]
    must_say: kennel
    must_call: [lookup_order, {tool: refund, arguments: {order: 7}}]
    varies: Money
"""
    )
    bare, conversation = settings.questions
    assert settings.agent.start.command == ("{{python}}", "my agent.py", "--port", "{{port}}")
    assert settings.sources == (SourceLocation("a.md"), SourceLocation("b", live=True))
    assert (settings.mask, bare.ask) == ((r"ID-\d+",), "When do you sail?")
    assert (conversation.after, conversation.ask) == (("I have a dog.",), "Can it come?")
    assert (conversation.must_say, conversation.varies) == (("kennel",), ("money",))
    assert conversation.must_call == (ExpectedCall("lookup_order"), ExpectedCall("refund", {"order": 7}))


@pytest.mark.parametrize(
    ("written", "seconds"),
    [("72h", 259_200), ("3 days", 259_200), ("500ms", 0.5), ("2s", 2), ("1.5", 1.5), ("1h 30m", 5400), ("2 Min", 120)],
)
def test_durations(load, written, seconds):
    assert load(f"{AGENT}response_time: {written}\nquestions: [Hi]").response_time == seconds


def test_a_setting_left_empty_has_its_default(load):
    assert load(f"{AGENT}sources:\nconcurrency: null\nquestions:\n- ask: Hi\n  id:\n  tags:") == load(
        f"---\n{AGENT}questions: [Hi]\n---\n"
    )


def test_variables_stay_as_written(load, monkeypatch):
    monkeypatch.setenv("FERRY_TOKEN", "secret-value")
    settings = load(FULL.replace("deck 4", "'${FERRY_TOKEN}'"))
    assert settings.questions[0].must_say == ("${FERRY_TOKEN}",)
    assert "secret-value" not in repr(settings)


def test_anchors_and_merges_share_settings(load):
    first, second = load(
        f"{AGENT}questions:\n- &base {{ask: A, critical: true, tags: &t [x]}}\n- {{<<: *base, ask: B, must_say: *t}}"
    ).questions
    assert (second.ask, second.critical, second.must_say) == ("B", True, ("x",))
    assert first.id != second.id


def test_a_made_id_does_not_depend_on_the_other_questions(load):
    asks = [
        "What is 2+2?",
        "What is 2-2?",
        "what is 2+2?",
        "几点开门？",
        "几点关门？",
        "Long " * 30 + "a",
        "Long " * 30,
    ]

    def ids(questions):
        return {each.ask: each.id for each in load(f"{AGENT}questions: {json.dumps(questions)}").questions}

    together = ids(asks)
    assert len(set(together.values())) == len(asks)
    assert together == ids(asks[::-1]) == {ask: ids([ask])[ask] for ask in asks}
    assert together["What is 2+2?"].startswith("what-is-2-2-")


def test_the_same_question_twice_gets_two_ids(load):
    first, second = load(f"{AGENT}questions: [Hi, {{ask: Hi, must_say: Hello}}]").questions
    assert second.id == f"{first.id}-2"


def test_stored_settings_keep_their_digest(load):
    settings = load(f"{FULL}concurrency: 8\nvalid_for: 72h\nnotify: {{format: slack}}\nrecheck: {{share: 1}}")
    assert digest_of(msgspec.json.decode(msgspec.json.encode(settings), type=Settings)) == digest_of(settings)


@pytest.mark.parametrize(
    ("name", "content", "lines"),
    [
        ("q.yml", "# Mine\n- {id: a, ask: A}\n\n- id: b\n  ask: B", (2, 4)),
        ("q.yaml", "questions:\n  - {id: a, ask: A}\n  - {id: b, ask: B}", (2, 3)),
        ("q.csv", 'Title\nid,ask\na,"A"\n\nb,B', (3, 5)),
    ],
)
def test_questions_in_a_file_of_their_own_know_their_lines(load, config, name, content, lines):
    config.with_name(name).write_text(content)
    assert [question.ask for question in load(f"{AGENT}questions: {name}").questions] == ["A", "B"]
    assert question_places(config) == {"a": (config.with_name(name), lines[0]), "b": (config.with_name(name), lines[1])}


def test_json_may_hold_the_two_characters_that_unicode_leaves_unused():
    assert free_form(parse_yaml('{"\ufffe": "\uffff"}', "f")) == {"\ufffe": "\uffff"}
