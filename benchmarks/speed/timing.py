"""The wall time, processor time and peak memory of a process with its children."""

import os
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from threading import Event
from typing import NamedTuple


class Job(NamedTuple):
    command: Sequence[object]
    folder: Path
    env: Mapping[str, str] = {}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    @property
    def times(self) -> str:
        return f"{self.seconds:.2f} s ({self.processor_seconds:.2f})"

    def __str__(self) -> str:
        return f"{self.times}, {self.megabytes:.0f} MB"


def timed(job: Job, runs: int = 1) -> Cost:
    return in_turn([job], runs)[0]


def in_turn(jobs: Sequence[Job], runs: int) -> list[Cost]:
    """The median of each job's runs. They take turns, so that a busy moment of the machine slows them alike."""
    rounds = [[_once(job) for job in jobs] for _ in range(runs)]
    return [Cost(*map(statistics.median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


def _once(job: Job) -> Cost:
    """A command that fails ends the benchmark, since failing is quicker than working."""
    command, env = [*map(str, job.command)], {**os.environ, **job.env}
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(
            command, cwd=job.folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )
        with ThreadPoolExecutor() as pool:
            shared = pool.submit(_peak_with_children, process.pid, ended := Event())
            try:
                _, status, usage = os.wait4(process.pid, 0)
                seconds = time.perf_counter() - began
            finally:
                ended.set()
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{output.read()[:3000]}\n{' '.join(command)} exited with {process.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, max(usage.ru_maxrss, shared.result()) / 1000)


def _peak_with_children(process: int, ended: Event) -> int:
    """In kB, with a page that they share counted once. The kernel's own peak is only that of the largest process."""
    peak = 0
    while not ended.wait(0.25):
        with suppress(OSError):
            if children := Path(f"/proc/{process}/task/{process}/children").read_text().split():
                usages = (Path(f"/proc/{each}/smaps_rollup").read_text() for each in (process, *children))
                peak = max(peak, sum(map(int, re.findall(r"^Pss: +(\d+)", "".join(usages), re.MULTILINE))))
    return peak
