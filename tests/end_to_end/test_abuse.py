"""The whole program against agents, files and surroundings that misbehave. Each test names what it must do instead."""

import gzip
import itertools
import json
import os
import resource
import signal
import subprocess
import sys
from datetime import datetime

import pytest

from gatekeeper.checks.contract import Check
from gatekeeper.core.files import digest
from gatekeeper.core.text import moment
from gatekeeper.project.settings import patterns
from gatekeeper.project.settings.model import Question
from gatekeeper.run import runner, volume
from gatekeeper.trust.ledger.folder import FolderStore
from tests.support.certified import CERTIFICATE, certify, kinds, prepare, say_number, succeed
from tests.support.judging import inputs_of, judged
from tests.support.project import in_turn
from tests.support.releasing import GATEKEEPER, QUESTION, A, promote, receipt
from tests.support.wire import Sent, Wire

GOOD = "Call the harbour office on 555-0177."
JSON = {"Content-Type": "application/json"}
DEEP = b"[" * 100_000 + b"]" * 100_000
# What Python makes of the byte FF in an argument, a variable or a file's name.
NOT_UTF8 = "\udcff"
BACKTRACKS = "(a|aa)+$"
MEMORY_CAP = 2_000_000_000


def capped(project, *arguments, program=GATEKEEPER, variables=None, **streams):
    """The real program in a process of its own, with little memory and a limit on its time."""
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
    with subprocess.Popen(
        [*program, *arguments], cwd=project.folder, env=os.environ | (variables or {}), **streams
    ) as process:
        try:
            if sys.platform == "linux":
                resource.prlimit(process.pid, resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))
            output = b"".join(filter(None, process.communicate(timeout=120))).decode(errors="replace")
        finally:
            process.kill()
    assert "Traceback" not in output, output
    return process.returncode, output


def interrupted_after(monkeypatch, sequence):
    """Ctrl-C in the very moment when the ledger has stored that entry."""
    add = FolderStore.add

    def add_and_interrupt(store, number, *content):
        added = add(store, number, *content)
        if number == sequence:
            signal.raise_signal(signal.SIGINT)
        return added

    monkeypatch.setattr(FolderStore, "add", add_and_interrupt)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (lambda: Sent(itertools.repeat(b"x" * 65_536), headers=JSON), "over the limit"),
        # Three gigabytes, as members of one stream.
        (
            lambda: Sent(gzip.compress(bytes(10**7)) * 300, headers=JSON | {"Content-Encoding": "gzip"}),
            "over the limit",
        ),
        (lambda: Sent(b'{"answer": %b}' % DEEP, headers=JSON), "nested more than 64"),
        (lambda: Sent(rb'{"answer": "555-0177 \ud800"}', headers=JSON), "not valid Unicode"),
    ],
    ids=["endless", "bomb", "deep", "surrogate"],
)
def test_a_hostile_reply_gives_no_verdict(project, reply, cause):
    sent = reply()
    with Wire(lambda _: sent) as agent:
        project.configure(QUESTION, agent={"url": agent.url})
        code, output = capped(project, "check")

    assert (code, cause in output, project.report()["verdict"]) == (3, True, "no_verdict")


def test_an_agent_that_dies_in_mid_run_does_not_pass(project):
    answers = iter([GOOD] * 4)
    project.agent.answer = lambda _: next(answers, (503, {}))

    assert project.run("check").code == 3


@pytest.mark.parametrize(
    ("limit", "cause"), [("LONG_ANSWER", "3 times `agent.max_reply_bytes`"), ("MOST_CHARACTERS", "a transcript may")]
)
def test_an_agent_that_says_too_much_in_all_gives_no_verdict(project, monkeypatch, limit, cause):
    monkeypatch.setattr(volume, limit, 500)
    spaces = itertools.count(600)
    project.agent.answer = lambda _: GOOD + " " * next(spaces)
    project.configure(QUESTION, agent={"max_reply_bytes": 1000})

    code, output = project.run("check")

    assert (code, cause in output) == (3, True)


def test_a_long_answer_that_repeats_is_counted_once(project, monkeypatch):
    monkeypatch.setattr(volume, "LONG_ANSWER", 500)
    project.agent.answer = in_turn(GOOD + " " * 600)
    project.configure(QUESTION, agent={"max_reply_bytes": 1000})

    succeed(project, "check")


def never_done(case):
    while True:
        case.suite.reader.read(case.samples()[0].text)


def test_the_deadline_holds_while_judging_is_slow(monkeypatch):
    monkeypatch.setattr(runner, "GRACE_SECONDS", 0.05)

    report = judged(inputs_of(Question("a", "Hi"), deadline=0.05), lambda _: GOOD, Check("slow", "", never_done))

    assert (report.verdict, report.requests) == ("no_verdict", 0)


def test_one_interrupt_ends_slow_judging():
    def interrupted(case):
        case.samples()
        signal.raise_signal(signal.SIGINT)
        never_done(case)

    with pytest.raises(KeyboardInterrupt):
        judged(inputs_of(Question("a", "Hi"), deadline=20), lambda _: GOOD, Check("slow", "", interrupted))


@pytest.mark.parametrize("settings", [{"mask": [BACKTRACKS]}, {"agent": {"schema": "schema.json"}}])
def test_a_pattern_that_backtracks_is_stopped_and_named(project, monkeypatch, settings):
    monkeypatch.setattr(patterns, "LONGEST_SECONDS", 0.05)
    project.write("schema.json", json.dumps({"properties": {"answer": {"pattern": BACKTRACKS}}}))
    project.configure(QUESTION, **settings)
    project.agent.answer = in_turn("a" * 80 + "!")

    code, output = project.run("check")

    assert (code, BACKTRACKS in output) == (3, True)


def test_a_phrase_with_many_gaps_is_refused(project):
    project.write("own.yml", "version: 1\nnever_say: [a * a * a * a * b]")
    project.configure(QUESTION, packs=["own.yml"])

    code, output = project.run("check")

    assert (code, "more than 3 `*`" in output) == (2, True)


@pytest.mark.parametrize("name", ["gatekeeper.yml", "gatekeeper.baseline.yml"])
def test_a_pipe_with_no_writer_is_not_waited_for(project, name):
    (project.folder / name).unlink(missing_ok=True)
    os.mkfifo(project.folder / name)

    assert capped(project, "check") == (2, f"Cannot read {name}: it is a pipe, and nothing writes to it.\n")


def test_a_certificate_may_come_through_a_pipe_but_not_without_end(project):
    certify(project)
    with subprocess.Popen(["cat", project.folder / CERTIFICATE], stdout=subprocess.PIPE) as cat:
        assert capped(project, "verify", "/dev/stdin", stdin=cat.stdout)[0] == 0
    assert project.run("verify", "/dev/zero") == (2, "Cannot read /dev/zero: it is over the limit of 4 MB.\n")


@pytest.mark.parametrize("variable", ["CI_COMMIT_SHA", "CI_PIPELINE_URL", "TOKEN"])
def test_a_variable_that_is_not_utf8_is_named_before_anything_is_asked(project, monkeypatch, variable):
    project.configure(QUESTION, agent={"headers": {"X-Key": "${TOKEN}"}})
    monkeypatch.setenv("TOKEN", "sound-token")
    monkeypatch.setenv(variable, f"broken{NOT_UTF8}")

    assert project.run("check") == (2, f"The variable {variable} is not UTF-8 text.\n")
    assert project.agent.asked == []


@pytest.mark.skipif(sys.platform != "linux", reason="other file systems refuse such a name")
def test_an_argument_or_a_source_whose_name_is_not_utf8_is_refused(project):
    project.write(f"{NOT_UTF8}.md", GOOD)
    project.configure(QUESTION, sources=["*.md"])

    for code, output in (project.run("check"), project.run("check", "--url", project.agent.url + NOT_UTF8)):
        assert (code, "is not UTF-8 text" in output) == (2, True)


@pytest.mark.parametrize("command", ["check", "status"])
def test_a_nul_in_a_setting_is_refused(project, command):
    succeed(project, "keygen")
    project.configure(QUESTION, ledger="logs\0")

    code, output = project.run(command)

    assert (code, "NUL character" in output) == (2, True)


@pytest.mark.parametrize(
    "edit",
    [{"started": "0001-01-01T00:00:00+23:59"}, {"started": "2027-01-01T00:00:00"}, {"shard": {"number": 0, "of": 0}}],
)
def test_a_resealed_transcript_with_an_impossible_value_is_refused(project, edit):
    succeed(project, "check", "--out", "run")
    transcript = project.folder / "run/transcript.jsonl"
    run, *exchanges, _ = transcript.read_bytes().splitlines(keepends=True)
    lines = b"".join([json.dumps(json.loads(run) | edit).encode(), b"\n", *exchanges])
    transcript.write_bytes(b'%b{"seal":"%b"}\n' % (lines, digest(lines).encode()))

    code, output = project.run("check", "--replay", "run")

    assert (code, output.startswith("Cannot read run/transcript.jsonl")) == (3, True)


def test_a_time_that_has_no_utc_is_shown_as_written():
    assert moment(datetime.fromisoformat("9999-12-31T23:00:00-10:00")) == "9999-12-31T23:00:00-10:00"


def test_a_closed_output_changes_neither_a_pass_nor_a_revocation(project):
    certify(project)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        assert capped(project, "verify", CERTIFICATE, stdout=closed, stderr=closed)[0] == 0
        say_number(project, "555-0100")
        assert capped(project, "recheck", stdout=closed, stderr=closed)[0] == 1

    assert (project.folder / "gatekeeper-out/recheck/revocation.json").exists()


def test_an_answer_that_the_terminal_cannot_show_is_still_reported(project):
    project.configure(QUESTION | {"must_say": ["555-0177"]})
    project.agent.answer = in_turn("Call 555-0100 in 東京.")

    code, output = capped(project, "check", variables={"PYTHONIOENCODING": "cp1252"})

    assert (code, "Call 555-0100 in ??." in output) == (1, True)


def test_a_full_disk_names_the_file_and_keeps_the_old_one(project):
    succeed(project, "approve", "--yes")
    before = {path: path.read_bytes() for path in project.folder.iterdir()}
    say_number(project, "555-0100")
    with_no_room = ("sh", "-c", 'ulimit -f 0; exec "$@"', "sh", sys.executable, "-B", "-m", "gatekeeper")

    code, output = capped(project, "approve", "--yes", program=with_no_room)

    assert (code, "Cannot use gatekeeper.baseline.yml" in output) == (3, True)
    assert {path: path.read_bytes() for path in project.folder.iterdir()} == before


@pytest.mark.parametrize("command", ["check", "demo"])
def test_out_may_not_name_a_file(project, command):
    code, output = project.run(command, "--out", "gatekeeper.yml")

    assert (code, "is a file" in output) == (2, True)


@pytest.mark.parametrize("module", ["click", "aiohttp"])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupt_during_start_up_is_quiet(project, module, number):
    script = (
        "import os, sys\n"
        f"sys.addaudithook(lambda event, what: (event, *what[:1]) == ('import', '{module}')"
        f" and os.kill(os.getpid(), {number:d}))\n"
        "from gatekeeper.cli.main import main\n"
        "main()"
    )

    assert capped(project, "check", program=(sys.executable, "-c", script))[0] == 130
    assert project.agent.asked == []


def test_an_interrupt_that_lands_in_a_finalizer_is_not_lost(project):
    script = (
        "import signal, sys, time, weakref\n"
        "def hook(event, what):\n"
        "    if event == 'open' and str(what[0]) == 'gatekeeper.yml':\n"
        "        weakref.finalize(set(), signal.raise_signal, signal.SIGINT)\n"
        "        time.sleep(10)\n"
        "sys.addaudithook(hook)\n"
        "from gatekeeper.cli.main import main\n"
        "main()"
    )

    assert capped(project, "check", program=(sys.executable, "-c", script))[0] == 130


def test_an_interrupt_leaves_no_certificate_without_its_file(project, monkeypatch):
    prepare(project)
    interrupted_after(monkeypatch, 1)

    assert project.run("certify", "run").code == 130
    succeed(project, "verify", CERTIFICATE)


def test_an_interrupt_leaves_no_revocation_without_its_file(project, monkeypatch):
    certify(project)
    say_number(project, "555-0100")
    interrupted_after(monkeypatch, 2)

    assert project.run("recheck").code == 130
    succeed(project, "verify", "gatekeeper-out/recheck/revocation.json", "--expect", "revocation")


def test_an_interrupt_after_the_commit_comes_too_late(project, monkeypatch):
    certify(project, "--image", A)
    interrupted_after(monkeypatch, 3)

    assert (promote(project, A).code, receipt(project).outcome) == (0, "committed")


def test_a_certificate_that_cannot_be_written_can_be_had_from_the_ledger(project):
    prepare(project)
    (project.folder / CERTIFICATE).mkdir()

    code, output = project.run("certify", "run")

    assert (code, kinds(project), "gatekeeper log --entry 1" in output) == (3, ["certificate"], True)
    project.write("saved.json", succeed(project, "log", "--entry", "1"))
    succeed(project, "verify", "saved.json")
