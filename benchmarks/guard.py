"""The time of a guarded turn and of the command hook, as whole processes.

python -m benchmarks.guard [--python VENV/bin/python] [--try PATH]
"""

import argparse
import json
import shlex
import statistics
import sys
import tempfile
from collections import defaultdict
from pathlib import Path

from benchmarks.speed.timing import timed

ROUNDS = 15
SIZES = (500, 50_000)
FILES_IN_A_FOLDER = 50
EDIT = "echo edited >> 0/0.txt"
HOOK_INPUT = {"tool_name": "Bash", "tool_input": {"command": "cd 0 && git status | head; make test > /dev/null"}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, default=Path(sys.executable), help="one that has Gatekeeper installed")
    parser.add_argument("--try", dest="peer", type=Path, help="the `try` script of binpash/try")
    options = parser.parse_args()
    gatekeeper = options.python.absolute().with_name("gatekeeper")

    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        small, large = (_workspace(top / str(size), size) for size in SIZES)
        (top / "hook.json").write_text(json.dumps(HOOK_INPUT))
        turn = [gatekeeper, "guard", "run", "--", "sh", "-c", EDIT]
        cases = {
            f"guard run, {SIZES[0]:,} files": (turn, small),
            f"guard run, {SIZES[1]:,} files": (turn, large),
            "guard hook": (["sh", "-c", f"exec {shlex.quote(str(gatekeeper))} guard hook < ../hook.json"], small),
        }
        if options.peer:
            cases[f"try -y, {SIZES[0]:,} files"] = ([options.peer.absolute(), "-y", EDIT], small)
        seconds = defaultdict(list)
        # In turns, so that other work on the machine weighs on all alike.
        for _ in range(ROUNDS):
            for label, (command, folder) in cases.items():
                seconds[label].append(timed(command, folder, env={"XDG_STATE_HOME": str(top / "state")}).seconds)
        if (small / "0/0.txt").read_text().count("edited") != ROUNDS * (2 if options.peer else 1):
            raise SystemExit("An edit did not land, so the times mean nothing.")

    for label, times in seconds.items():
        median, fastest, first = (1000 * each for each in (statistics.median(times), min(times), times[0]))
        print(f"{label}: median {median:.0f} ms, fastest {fastest:.0f} ms, first {first:.0f} ms")


def _workspace(folder: Path, size: int) -> Path:
    for number in range(size):
        file = folder / str(number // FILES_IN_A_FOLDER) / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"File {number}\n")
    (folder / "gatekeeper.yml").write_text("guard:\n")
    return folder


if __name__ == "__main__":
    main()
