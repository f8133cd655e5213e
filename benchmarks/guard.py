"""The time of a guarded turn and of the command hook, as whole processes.

python -m benchmarks.guard [--python VENV/bin/python] [--try PATH]
"""

import argparse
import json
import os
import shlex
import sys
import tempfile
from pathlib import Path

from benchmarks.speed.timing import Job, in_turn

ROUNDS = 15
SIZES = (500, 50_000)
FILES_IN_A_FOLDER = 50
EDIT = "echo edited >> 0/0.txt"
# A word this long could be a token, so the list of their prefixes is loaded.
EDIT_WITH_A_LONG_WORD = "echo gatekeeper.guard.secrets >> 0/1.txt"
HOOK_INPUT = {"tool_name": "Bash", "tool_input": {"command": "cd 0 && git status | head; make test > /dev/null"}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", type=Path, default=Path(sys.executable), help="one that has Gatekeeper installed")
    parser.add_argument("--try", dest="peer", type=Path, help="the `try` script of binpash/try")
    options = parser.parse_args()
    gatekeeper = options.python.absolute().with_name("gatekeeper")

    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        # try leaves a folder behind for each run.
        os.environ.update(XDG_STATE_HOME=str(top / "state"), TMPDIR=name)
        small, large = (_workspace(top / str(size), size) for size in SIZES)
        (top / "hook.json").write_text(json.dumps(HOOK_INPUT))
        turn = [gatekeeper, "guard", "run", "--", "sh", "-c"]
        jobs = {
            f"guard run, {SIZES[0]:,} files": Job([*turn, EDIT], small),
            f"guard run, {SIZES[1]:,} files": Job([*turn, EDIT], large),
            "guard run, adding a long word": Job([*turn, EDIT_WITH_A_LONG_WORD], small),
            "guard hook": Job(["sh", "-c", f"exec {shlex.quote(str(gatekeeper))} guard hook < ../hook.json"], small),
        }
        if options.peer:
            jobs["try -y, which lands the edit"] = Job([options.peer.absolute(), "-y", EDIT], small)
            jobs["try -n, which lands nothing"] = Job([options.peer.absolute(), "-n", EDIT], small)
        # Unmounting an overlay flushes its file system, and the first job should not pay for these new files.
        os.sync()
        costs = in_turn(list(jobs.values()), ROUNDS)
        if (small / "0/0.txt").read_text().count("edited") != ROUNDS * (2 if options.peer else 1):
            raise SystemExit("An edit did not land, so the times mean nothing.")

    for label, cost in zip(jobs, costs, strict=True):
        print(f"{label}: {1000 * cost.seconds:.0f} ms")


def _workspace(folder: Path, size: int) -> Path:
    for number in range(size):
        file = folder / str(number // FILES_IN_A_FOLDER) / f"{number}.txt"
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(f"File {number}\n")
    (folder / "gatekeeper.yml").write_text("guard:\n")
    return folder


if __name__ == "__main__":
    main()
