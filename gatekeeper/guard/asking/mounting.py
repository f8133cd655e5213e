"""Putting the file rules' server in front of a copy, for as long as the agent runs."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import one_line
from gatekeeper.guard.files.layers import Copy
from gatekeeper.guard.files.workspace import Workspace
from gatekeeper.guard.sandbox.visibility import trusted_program

_UNMOUNT_SECONDS = 2


@contextmanager
def served(copy: Copy, workspace: Workspace, turn_folder: Path) -> Iterator[list[str]]:
    """Gives the arguments that have bubblewrap show it. If the server dies, every operation in the folder fails."""
    if not (helper := trusted_program("fusermount3", workspace.folder)):
        raise _no_fuse("fusermount3 is not installed")
    mount_point, log = copy.files.with_name("mount"), copy.files.with_name("server.log")
    mount_point.mkdir()
    # With -P, no module is taken from the current folder.
    command = [sys.executable, "-P", "-m", "gatekeeper.guard.asking.server"]
    command += map(str, (turn_folder, copy.files, copy.folder, mount_point))
    variables = os.environ | {"PATH": f"{Path(helper).parent}:{os.defpath}", "FUSE_LIBRARY_NAME": "fuse3"}
    with log.open("wb") as errors:
        server = subprocess.Popen(
            command,
            env=variables,
            cwd="/",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=errors,
            start_new_session=True,
        )
    try:
        with server:
            assert server.stdout
            if not server.stdout.readline():
                raise _no_fuse(one_line(log.read_text(errors="replace").partition("Traceback")[0] or _last_line(log)))
            yield ["--bind", str(mount_point), str(workspace / copy.folder)]
    finally:
        _wait_until_unmounted(mount_point)


def _wait_until_unmounted(mount_point: Path) -> None:
    deadline = time.monotonic() + _UNMOUNT_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            mount_point.rmdir()
            return
        time.sleep(0.005)


def _last_line(log: Path) -> str:
    return log.read_text(errors="replace").strip().rpartition("\n")[2]


def _no_fuse(cause: str) -> NoVerdictError:
    return NoVerdictError(
        f"The command was not run: `guard.ask` needs FUSE, which cannot be used here ({cause}).",
        "Install it with `apt install fuse3` or `dnf install fuse3`, and see that you may open /dev/fuse.",
    )
