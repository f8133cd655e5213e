"""Signals, kills and races, against the real program in processes of its own."""

import json
import os
import shlex
import signal
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
import time_machine

from gatekeeper.trust.certificate.releases import Permit, Receipt
from gatekeeper.trust.ledger.folder import FolderStore
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.deployments import open_permits
from tests.support.certified import append, history, succeed
from tests.support.git import git
from tests.support.releasing import (
    GATEKEEPER,
    QUESTION,
    A,
    B,
    C,
    deployed,
    promote,
    receipt,
    script,
    start,
    trusted_state,
    wait_until,
)

# Notes the id of a child, which waits for the file `go`.
HOLD = "(while [ ! -e go ]; do sleep 0.05; done) & echo $! > draft; mv draft child; wait"


@contextmanager
def in_flight(project, image):
    with start(project, "promote", "production", "--image", image, "--", "sh", "-c", HOLD) as process:
        try:
            wait_until((project.folder / "child").exists)
            yield process
        finally:
            project.write("go", "")
            process.communicate()


def child_is_gone(project):
    child = (project.folder / "child").read_text().strip()
    try:
        return ") Z " in Path(f"/proc/{child}/stat").read_text()
    except OSError:
        return True


def outcomes(project):
    return [(each.claim.image, each.claim.outcome, each.claim.command_ran) for each in history(project).of(Receipt)]


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_cancelled_promotion_stops_its_command_and_signs_an_aborted_receipt(certified, number):
    with in_flight(certified, A) as process:
        process.send_signal(number)
        assert process.wait() == 130
        wait_until(lambda: child_is_gone(certified))

    assert (receipt(certified).outcome, receipt(certified).command_ran) == ("aborted", True)


def test_cancelled_before_the_command_the_receipt_says_that_it_never_ran(certified):
    certified.configure(QUESTION, environments={"production": {"hooks": [script(certified, "slow", HOLD)]}})

    with in_flight(certified, A) as process:
        process.terminate()
        assert process.wait() == 130

    assert (receipt(certified).command_ran, trusted_state(certified)) == (False, (None, 0))


def test_after_a_kill_the_next_command_says_what_is_unfinished_and_then_recovers(certified):
    with in_flight(certified, A) as process:
        process.kill()
        process.wait()
        assert "is unfinished" in succeed(certified, "status")
        # Its command lives on, and could still change the environment.
        assert promote(certified, B).code == 1
    wait_until(lambda: child_is_gone(certified))

    outcome = promote(certified, B)

    assert "its process was killed" in outcome.output
    assert outcomes(certified) == [(B, "conflicted", False), (A, "aborted", True), (B, "committed", True)]
    assert not list(Path(os.environ["TMPDIR"]).iterdir())


def test_a_permit_from_another_machine_holds_until_it_runs_out(certified):
    expires = datetime.now(UTC) + timedelta(hours=1)
    append(certified, Permit("ferry", A, "production", 0, history(certified).entries[0].id, expires, holder="far"))

    blocked = promote(certified, B)
    assert (blocked.code, promote(certified, B, to="staging").code) == (1, 0)
    assert "--take-over" in blocked.output
    with time_machine.travel(expires):
        assert promote(certified, B).code == 0


def test_a_promotion_that_was_taken_over_ends_conflicted_and_says_that_it_ran(certified):
    with in_flight(certified, A) as process:
        assert promote(certified, B, options=["--take-over"]).code == 0

    assert (process.returncode, outcomes(certified)[-1]) == (1, (A, "conflicted", True))
    assert trusted_state(certified)[0] == B
    assert A in json.loads(succeed(certified, "status", "--json"))["unsettled"][0]["reason"]


def test_an_environment_that_moves_while_a_hook_thinks_conflicts(certified):
    rival = shlex.join([*GATEKEEPER, "promote", "production", "--image", B, "--out", "rival", "--", "true"])
    hook = script(certified, "hook", f'[ "$GATEKEEPER_IMAGE" = {B} ] || {rival} >&2; echo allow')
    certified.configure(QUESTION, environments={"production": {"hooks": [hook]}})

    assert (promote(certified, A).code, deployed(certified)) == (1, [])
    assert outcomes(certified) == [(B, "committed", True), (A, "conflicted", False)]


def test_a_full_disk_after_the_command_is_told_and_the_next_command_recovers(certified, monkeypatch):
    real = FolderStore.add

    def add(store, sequence, entry, blobs):
        if deployed(certified):
            raise OSError(28, "No space left on device")
        return real(store, sequence, entry, blobs)

    with monkeypatch.context() as full:
        full.setattr(FolderStore, "add", add)
        outcome = promote(certified, A)

    assert outcome.code == 3
    assert "The command ran, but no receipt could be signed" in outcome.output
    assert promote(certified, A).code == 0
    assert outcomes(certified) == [(A, "aborted", True), (A, "committed", True)]


@pytest.mark.parametrize("on_git", [False, True], ids=["folder", "git remote"])
def test_of_racing_promotions_exactly_one_runs_its_command(certified, on_git):
    location = ".gatekeeper/ledger"
    if on_git:
        git(certified.folder, "init", "--bare", "remote")
        location = f"git:{certified.folder}/remote#ledger"
        remote = open_ledger(certified.folder / "gatekeeper.yml", location).store
        for entry in history(certified).entries:
            remote.add(len(list(remote.entries())) + 1, entry.envelope.to_json(), {})
    certified.configure(QUESTION, ledger=location)
    command = ("--", "sh", "-c", f'echo "$GATEKEEPER_IMAGE" >> deployed; {HOLD}')

    racers = [start(certified, "promote", "production", "--image", image, *command) for image in (A, B, C, A)]
    try:
        wait_until(lambda: sum(racer.poll() is not None for racer in racers) >= 3)
    finally:
        certified.write("go", "")
        said = [racer.communicate()[0] for racer in racers]

    assert sorted(racer.returncode for racer in racers) == [0, 1, 1, 1], said
    assert [outcome for _, outcome, _ in outcomes(certified)] == ["conflicted"] * 3 + ["committed"]
    assert (trusted_state(certified), open_permits(history(certified), "ferry")) == ((*deployed(certified), 1), {})
