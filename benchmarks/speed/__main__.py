"""Time Gatekeeper beside its peers, command by command, and as its inputs grow."""

import argparse
import os
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.speed import peers, tables
from benchmarks.speed.bench import Bench, serving

OWN_TABLES = (tables.requests, tables.commands, tables.growth, tables.runaways, tables.sources, tables.protocols)


def pipeline(bench: Bench) -> Iterator[tables.Row]:
    """It comes last: its stand-ins swell this process, and a child starts with its parent's peak memory."""
    from benchmarks.speed.pipeline import steps

    return steps(bench)


def main() -> None:
    own = {table.__name__: table for table in (*OWN_TABLES, pipeline)}
    parser = argparse.ArgumentParser(description=__doc__)
    names = ["peers", *own]
    parser.add_argument("tables", nargs="*", default=names, help=", ".join([*names, "recorded"]))
    parser.add_argument("--recordings", type=Path, help="for `recorded`, a folder as for benchmarks.recorded_agents")
    parser.add_argument("--python", type=Path, default=sys.executable, help="the Python that has Gatekeeper installed")
    parser.add_argument("--pydantic-evals", type=Path, help="a Python that has pydantic-evals and aiohttp")
    parser.add_argument("--promptfoo", type=Path, help="the promptfoo program")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    programs = {peers.pydantic_evals: options.pydantic_evals, peers.promptfoo: options.promptfoo}
    rivals = {peer.__name__: partial(peer, program) for peer, program in programs.items() if program}
    own |= {"peers": partial(tables.beside, rivals), "recorded": partial(tables.recorded, options.recordings)}
    with tempfile.TemporaryDirectory() as scratch, serving("agent") as url:
        os.environ["XDG_STATE_HOME"] = scratch
        bench = Bench(options.python, options.runs, url, Path(scratch))
        for name in options.tables:
            for row in own[name](bench):
                print("|", " | ".join(map(str, row)), "|", flush=True)
            print()


main()
