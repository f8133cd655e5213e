"""The wall time, processor time and peak memory of a whole process."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Job(NamedTuple):
    command: Sequence[object]
    folder: Path
    env: Mapping[str, str] = {}


class Cost(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.processor_seconds:.2f}), {self.megabytes:.0f} MB"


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
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{output.read()[:3000]}\n{' '.join(command)} exited with {process.returncode}")
    return Cost(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1000)
