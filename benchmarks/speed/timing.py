"""The wall time and peak memory of a whole process."""

import os
import statistics
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


def timed(command: Sequence[object], folder: Path, runs: int = 1, env: Mapping[str, str] | None = None) -> Cost:
    """The median of `runs`. A command that fails ends the benchmark, since failing is quicker than working."""
    costs = [_once([str(part) for part in command], folder, {**os.environ, **(env or {})}) for _ in range(runs)]
    return Cost(*map(statistics.median, zip(*costs, strict=True)))


def _once(command: list[str], folder: Path, env: dict[str, str]) -> Cost:
    with tempfile.TemporaryFile("w+") as output:
        began = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, env=env, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            output.seek(0)
            raise SystemExit(f"{output.read()[:3000]}\n{' '.join(command)} exited with {process.returncode}")
    return Cost(seconds, usage.ru_maxrss / 1000)
