"""Running the user's deploy command and hooks: with no shell and no signing key, and never left behind."""

import os
import signal
import subprocess
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.project.settings.variables import without_signing_key
from gatekeeper.trust.certificate.keys import SigningKey

GRACE_SECONDS = 5


class Program(NamedTuple):
    arguments: Sequence[str]
    folder: Path


def variables_for(facts: Mapping[str, str], key: SigningKey) -> dict[str, str]:
    """A deployment needs the pipeline's other credentials, so only the key is withheld, under whatever name."""
    secret = key.to_line()
    kept = {name: value for name, value in without_signing_key().items() if secret not in value}
    return kept | {f"GATEKEEPER_{name.upper()}": value for name, value in facts.items()}


@contextmanager
def running(program: Program, variables: Mapping[str, str], **options: Any) -> Iterator[subprocess.Popen[bytes]]:
    """Stops the program and its children unless it ended by itself: one that did may have started a service."""
    # At a terminal it stays in our session, where it can ask for a password and Ctrl-C reaches all its children.
    apart = not os.isatty(0)
    with ExitStack() as stack:
        with uninterrupted():
            process = subprocess.Popen(
                program.arguments, cwd=program.folder, env=variables, start_new_session=apart, **options
            )
            stack.callback(_stop, process, whole_group=apart)
        yield process


def ending(code: int) -> str:
    return f"was killed by signal {-code}" if code < 0 else f"exited with code {code}"


def _stop(process: subprocess.Popen[bytes], *, whole_group: bool) -> None:
    def send(number: signal.Signals) -> None:
        with suppress(ProcessLookupError, PermissionError):
            (os.killpg if whole_group else os.kill)(process.pid, number)

    if process.poll() is not None:
        return
    try:
        send(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            process.wait(GRACE_SECONDS)
    finally:
        send(signal.SIGKILL)
        process.wait()
