import itertools
from datetime import UTC, datetime

import msgspec
import pytest
import yaml
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from gatekeeper.core.errors import UsageError
from gatekeeper.project.baseline import baseline_path, read_baseline, write_baseline
from gatekeeper.project.inputs import Approved, ApprovedRun, Step, ToolCall
from gatekeeper.project.settings.model import Question
from tests.support.git import git

QUESTIONS = [Question(name, f"What is {name}?") for name in "abcd"]


@pytest.fixture
def config(tmp_path):
    return tmp_path / "ferry.yml"


def approved(name, fare="£5"):
    return Approved((f"What is {name}?",), (f"It is {fare}.", f"{fare}\n\nAnything else?"), facts=(fare,))


def test_the_file_reads_as_facts_then_wordings(config):
    write_baseline(config, QUESTIONS[:2], {"a": approved("a"), "removed": approved("removed")})

    assert baseline_path(config).name == "ferry.baseline.yml"
    assert baseline_path(config).read_text(encoding="utf-8").split("\n", 3)[3] == (
        """\
version: 1
questions:

  a:
    asked: What is a?
    facts:
      - £5
    wordings:
      - It is £5.
      - |-
        £5

        Anything else?

  b:
    asked: What is b?
    # Not approved yet.
"""
    )
    assert read_baseline(config) == {"a": approved("a")}


AWKWARD = [
    "\n",
    " ",
    "\t",
    "\r",
    "#",
    ": ",
    '"',
    "'",
    "- ",
    "---",
    "<<",
    "<<<<<<< ",
    "no",
    "null",
    "1",
    "a",
    "🙂",
    "\\",
]
TEXTS = st.text() | st.lists(st.sampled_from([*AWKWARD, "\\ud83d\\ude42", "\x85", "\xa0", "\u2028", "$", "£"])).map(
    "".join
)
SOME = st.lists(TEXTS, min_size=1, max_size=3).map(tuple)
KEYS = TEXTS.filter(lambda text: len(text) < 100)
ARGUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)
CALLS = st.lists(st.builds(ToolCall, TEXTS, ARGUMENTS), max_size=2).map(tuple)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow], deadline=None)
@given(KEYS, st.builds(Approved, SOME, SOME, SOME, st.dictionaries(KEYS, SOME, max_size=2), SOME, CALLS))
def test_any_text_comes_back_exactly(config, name, entry):
    write_baseline(config, [Question(name, "Hi")], {name: entry})

    assert read_baseline(config) == {name: entry}
    assert yaml.safe_load(baseline_path(config).read_bytes())["questions"][name]["wordings"] == list(entry.wordings)


@pytest.mark.parametrize("before", [{}, {name: approved(name) for name in "abcd"}], ids=["new", "again"])
@pytest.mark.parametrize(("ours", "theirs"), [*itertools.pairwise("abcd"), ("ac", "bd")])
def test_branches_that_approve_different_questions_merge(config, before, ours, theirs):
    def commit(names):
        write_baseline(config, QUESTIONS, before | {name: approved(name, "£6") for name in names})
        git(config.parent, "add", ".")
        git(config.parent, "commit", "-m", "Approve")

    git(config.parent, "init", "-b", "main")
    commit("")
    git(config.parent, "switch", "-c", "theirs")
    commit(theirs)
    git(config.parent, "switch", "main")
    commit(ours)
    git(config.parent, "merge", "theirs", "--no-edit")

    assert read_baseline(config) == before | {name: approved(name, "£6") for name in ours + theirs}


def test_a_checkout_with_windows_line_ends_reads_the_same(config):
    write_baseline(config, QUESTIONS, {"a": approved("a")})
    baseline_path(config).write_bytes(baseline_path(config).read_bytes().replace(b"\n", b"\r\n"))
    assert read_baseline(config) == {"a": approved("a")}


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("      - £5\n", "<<<<<<< HEAD\n      - £5\n=======\n      - £6\n>>>>>>> b\n", "line 10: a git merge left"),
        ("version: 1", "version: 2", "line 4: .*version 1.\nUpgrade"),
        ("version: 1", "", "must hold `version`"),
        ("wordings:", "wording:", "line 11: .*\nDid you mean `wordings`"),
        ("  b:", "  a:", "`a` is repeated"),
    ],
)
def test_a_damaged_file_is_never_read_as_fewer_approvals(config, old, new, message):
    write_baseline(config, QUESTIONS, {"a": approved("a")})
    path = baseline_path(config)
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    with pytest.raises(UsageError, match=message):
        read_baseline(config)


TEXTS = st.text(st.characters(codec="utf-8"), max_size=12)
ARGUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers(-(2**63), 2**63) | st.floats(allow_nan=False, allow_infinity=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)


@given(tool=TEXTS, arguments=st.dictionaries(TEXTS, ARGUMENTS, max_size=3) | TEXTS)
@settings(max_examples=100, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
def test_every_turn_and_call_comes_back_as_it_was(config, tool, arguments):
    question = Question("a", "Yes.", ("Hello.", "A refund, please."))
    earlier = tuple(Approved(turn.turns, ("", "Go on."), ("£5",)) for turn in question.each_turn[:-1])
    at = datetime(2027, 3, 1, 6, tzinfo=UTC)
    runs = (ApprovedRun(7, (Step("find", {}), Step(tool, arguments, 3)), at), ApprovedRun(1, ()))
    entries = {"a": Approved(question.turns, ("Done.",), earlier=earlier, runs=runs)}
    write_baseline(config, [question], entries)
    assert read_baseline(config) == entries


def test_an_entry_with_only_its_last_turn_opens_whole_and_keeps_its_digest(config):
    baseline_path(config).write_text(
        "version: 1\nquestions:\n\n  a:\n    asked:\n      - A refund, please.\n      - Yes.\n"
        "    wordings:\n      - Done.\n    calls:\n      - tool: refund\n        arguments:\n          amount: 122.05\n"
    )
    assert msgspec.json.encode(read_baseline(config)) == (
        b'{"a":{"turns":["A refund, please.","Yes."],"wordings":["Done."],'
        b'"calls":[{"tool":"refund","arguments":{"amount":122.05}}]}}'
    )
