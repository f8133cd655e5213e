"""Starting a program under bubblewrap, and making sure that nothing of it outlives the call."""

import os
import select
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext, suppress
from functools import partial
from pathlib import Path
from typing import Any

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.files import digest
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.core.text import one_line
from gatekeeper.guard.sandbox.visibility import trusted_program

# A new session keeps the program from typing into the user's terminal.
_ISOLATION = ("--unshare-all", "--unshare-user", "--cap-drop", "ALL", "--die-with-parent", "--new-session")
_APPARMOR_SWITCH = Path("/proc/sys/kernel/apparmor_restrict_unprivileged_userns")
_NEVER_UNGUARDED = "The command was not run"


class _Started(msgspec.Struct, rename="kebab"):
    child_pid: int


class Bubblewrap:
    def __init__(self, workspace: Path) -> None:
        if sys.platform != "linux":
            raise NoVerdictError(
                f"{_NEVER_UNGUARDED}: guard isolates it with bubblewrap, which only Linux has.",
                "Run Gatekeeper in a Linux virtual machine, such as Lima on macOS or WSL 2 on Windows.",
            )
        if not (program := trusted_program("bwrap", workspace)):
            raise NoVerdictError(
                f"{_NEVER_UNGUARDED}: guard isolates it with bubblewrap, which is not installed.",
                "Install version 0.11 or later: apt install bubblewrap, or dnf install bubblewrap",
            )
        self._program = program

    def circumstances(self) -> str:
        """A digest of what decides whether a sandbox can be made."""
        facts = (Path("/proc", name).read_bytes() for name in ("sys/kernel/random/boot_id", "self/mountinfo"))
        return digest(b"".join(facts) + f"{self._program!a} {Path(self._program).stat().st_ctime_ns}".encode())

    def trouble_with(self, arguments: Sequence[str]) -> str | None:
        """What bubblewrap says if it cannot make this sandbox."""
        with self.running(
            arguments, ["/bin/sh", "-c", ""], {}, stdin=subprocess.DEVNULL, stderr=subprocess.PIPE
        ) as run:
            _, complaint = run.communicate()
        return one_line(complaint.decode(errors="replace") or "it gave no reason") if run.returncode else None

    def require(self, arguments: Sequence[str]) -> None:
        if not (trouble := self.trouble_with(arguments)):
            return
        advice = "It needs user namespaces. A container has to allow them, as with `docker run --privileged`."
        with suppress(OSError):
            if _APPARMOR_SWITCH.read_text().strip() == "1":
                advice = (
                    "AppArmor blocks it. Write this to /etc/apparmor.d/bwrap, then run `systemctl reload apparmor`:\n"
                    f"  abi <abi/4.0>,\n  profile bwrap {self._program} flags=(unconfined) {{ userns, }}"
                )
        raise NoVerdictError(f"{_NEVER_UNGUARDED}: bubblewrap cannot isolate it here ({trouble}).", advice)

    @contextmanager
    def running(
        self,
        arguments: Sequence[str],
        command: Sequence[str],
        variables: Mapping[str, str],
        pass_fds: Sequence[int] = (),
        **streams: Any,
    ) -> Iterator[subprocess.Popen[bytes]]:
        """When the block ends, every process in the sandbox is dead, so none can still write while it is sealed."""
        with ExitStack() as stack:
            with uninterrupted():
                reading, writing = os.pipe()
                with os.fdopen(reading, "rb") as report, os.fdopen(writing, "wb") as reporter:
                    options = [*_ISOLATION, "--info-fd", str(writing), *arguments, "--remount-ro", "/"]
                    start: Callable[[], Any] = partial(
                        subprocess.Popen,
                        [self._program, *options, "--", *command],
                        env=variables,
                        cwd="/",
                        pass_fds=[writing, *pass_fds],
                        start_new_session=True,
                        **streams,
                    )
                    process = stack.enter_context(_started(start, on_an_overlay="--overlay" in arguments))
                    stack.enter_context(process)
                    stack.callback(process.kill)
                    reporter.close()
                    with suppress(ValueError, ProcessLookupError):
                        first = msgspec.json.decode(report.read(), type=_Started).child_pid
                        stack.callback(_end_namespace, os.pidfd_open(first))
            yield process


def _started(
    start: Callable[[], subprocess.Popen[bytes]], *, on_an_overlay: bool
) -> AbstractContextManager[subprocess.Popen[bytes]]:
    if not on_an_overlay:
        return nullcontext(start())
    # Only Linux can import it.
    from gatekeeper.guard.sandbox.renames import with_folder_renames

    return with_folder_renames(start)


def _end_namespace(first_process: int) -> None:
    """The kernel lets the first process of a namespace end only after all the others."""
    with uninterrupted():
        with suppress(ProcessLookupError):
            signal.pidfd_send_signal(first_process, signal.SIGKILL)
        ended = select.poll()
        ended.register(first_process, select.POLLIN)
        ended.poll()
        os.close(first_process)
