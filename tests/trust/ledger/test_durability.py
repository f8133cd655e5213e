import itertools
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from gatekeeper.core.files import digest

ROOT = Path(__file__).parents[3]


def start_writer(site, *agents, folder=None, **variables):
    """It begins once its input is closed."""
    return subprocess.Popen(
        [sys.executable, "-B", "-m", "tests.trust.ledger.writer", folder or site.folder, site.location, *agents],
        cwd=ROOT,
        env=os.environ | {"TMPDIR": str(site.folder.parent)} | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def test_killed_at_every_write_point_it_opens_and_loses_nothing_acknowledged(site):
    site.append("first", [b"first"])
    kept, landed = ["first"], set()
    for step in itertools.count(1):
        agent = f"step-{step}"
        writer = start_writer(site, agent, DIE_AT=str(step))
        acknowledged, errors = writer.communicate()
        assert writer.returncode in (0, -signal.SIGKILL), errors

        agents = site.agents()
        assert agents == [*kept, agent] or (agents == kept and not acknowledged)
        assert site.ledger().blob(digest(agents[-1].encode())) == agents[-1].encode()
        landed.add(agents != kept)
        kept = agents
        if writer.returncode == 0:
            break
    assert step > 10
    assert landed == {False, True}


@pytest.mark.parametrize("room", [0, 300])
def test_a_full_disk_loses_nothing_and_the_next_append_works(site, room):
    site.append("first")
    writer = start_writer(site, "second", FULL_AT=str(room))
    acknowledged, errors = writer.communicate()

    assert not acknowledged
    assert errors.startswith("Cannot "), errors
    assert site.agents() == ["first"]
    site.append("third")
    assert site.agents() == ["first", "third"]


def test_eight_racing_writers_lose_nothing(site):
    wanted = [[f"writer-{number}-{turn}" for turn in range(2)] for number in range(8)]
    writers = [start_writer(site, *agents) for agents in wanted]
    for writer in writers:
        writer.stdin.close()
    results = [(writer.stdout.read().split(), writer.stderr.read(), writer.wait()) for writer in writers]

    assert results == [(agents, "", 0) for agents in wanted]
    assert sorted(site.agents()) == list(itertools.chain(*wanted))
