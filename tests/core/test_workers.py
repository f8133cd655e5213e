import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.workers import forked, spread, usable_cores

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="workers are forked only on Linux"),
    pytest.mark.filterwarnings("ignore:.*use of fork"),
]


def test_results_come_in_order_from_several_processes():
    results = spread(lambda number: (number, os.getpid()), range(100), 3)

    assert [number for number, _ in results] == [*range(100)]
    assert len({process for _, process in results} - {os.getpid()}) == 3


def test_a_result_may_be_larger_than_a_pipe():
    assert spread(lambda letter: letter * 1_000_000, "abc", 2) == [letter * 1_000_000 for letter in "abc"]


def test_the_first_error_is_raised_as_it_is():
    def work(number):
        if number >= 5:
            raise UsageError(f"Number {number}.", "Try another.")

    with pytest.raises(UsageError) as raised:
        spread(work, range(10), 2)

    assert (raised.value.cause, raised.value.next_step) == ("Number 5.", "Try another.")


def test_a_worker_that_is_killed_gives_no_verdict():
    killed = forked(lambda *_: os.kill(os.getpid(), signal.SIGKILL), 1)

    with killed as (worker,), pytest.raises(NoVerdictError, match="ended early"):
        worker.receive()


def test_no_process_or_pipe_outlives_the_work():
    before = set(Path("/proc/self/fd").iterdir())

    def endless(*_):
        yield os.getpid()
        signal.pause()

    with forked(endless, 2) as workers:
        processes = [worker.receive() for worker in workers]

    assert not any(Path(f"/proc/{process}").exists() for process in processes)
    assert set(Path("/proc/self/fd").iterdir()) <= before


def test_workers_end_when_their_parent_is_killed():
    script = (
        "import os; from gatekeeper.core.workers import forked\n"
        "with forked(lambda _, requests: requests, 3): os.kill(os.getpid(), 9)"
    )

    # The output ends only when the last worker, which holds it too, has ended.
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=20).returncode == -9


def test_the_work_is_done_here_where_the_system_refuses_a_process(monkeypatch):
    forks = iter([os.fork])

    def fork_once():
        if fork := next(forks, None):
            return fork()
        raise BlockingIOError

    monkeypatch.setattr(os, "fork", fork_once)

    assert spread(lambda _: os.getpid(), range(4), 2) == [os.getpid()] * 4


def test_a_process_with_threads_keeps_to_one_core():
    cores = []
    thread = threading.Thread(target=lambda: cores.append(usable_cores()))
    thread.start()
    thread.join()

    assert cores == [1]
