"""Asking a user's hooks. Only clear consent, from a hook that ended well, lets a promotion or a command go on."""

import os
import subprocess
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Literal

import msgspec

from gatekeeper.core.text import one_line
from gatekeeper.flows.halt import HaltError
from gatekeeper.flows.programs import Program, ending, running

PROPOSAL_VERSION = 1
HOOK_SECONDS = 60
ANSWER_LIMIT = 65_536

_PROTOCOL = 'A hook prints `allow` or `deny REASON`, or {"decision": "allow"} as JSON, and exits with 0.'


class _Answer(msgspec.Struct):
    decision: Literal["allow", "deny", "modify"]
    reason: str = ""
    # With "modify", the command to run instead.
    command: str = ""


class _BrokenHookError(Exception):
    pass


def consult(
    hook: Program, proposal: Mapping[str, object], variables: Mapping[str, str], *, may_modify: bool = False
) -> str | None:
    """Raises HaltError unless the hook agrees. Gives the command that it wants run instead, if it names one."""
    name = Path(hook.arguments[0]).name
    try:
        answer = _answer_in(*_run(hook, msgspec.json.encode({"version": PROPOSAL_VERSION, **proposal}), variables))
        if answer.decision == "modify" and not (may_modify and answer.command.strip()):
            raise _BrokenHookError("named no command to run instead" if may_modify else "cannot modify a promotion")
    except _BrokenHookError as fault:
        raise HaltError("quarantined", f"The hook {name} is broken, so it denies: it {fault}.", _PROTOCOL) from None
    if answer.decision == "deny":
        raise HaltError("quarantined", f"The hook {name} denied it: {one_line(answer.reason) or 'it gave no reason.'}")
    return answer.command if answer.decision == "modify" else None


def _run(hook: Program, proposal: bytes, variables: Mapping[str, str]) -> tuple[int, bytes]:
    # Files, not pipes: a hook that reads nothing, or leaves a child behind, cannot block us.
    with tempfile.TemporaryFile() as question, tempfile.TemporaryFile() as output:
        question.write(proposal + b"\n")
        question.seek(0)
        deadline = time.monotonic() + HOOK_SECONDS
        try:
            with running(hook, variables, stdin=question, stdout=output) as process:
                while process.returncode is None:
                    with suppress(subprocess.TimeoutExpired):
                        process.wait(0.05)
                    if os.fstat(output.fileno()).st_size > ANSWER_LIMIT:
                        raise _BrokenHookError(f"printed more than {ANSWER_LIMIT:,} bytes")
                    if time.monotonic() > deadline:
                        raise _BrokenHookError(f"gave no answer within {HOOK_SECONDS:g} s")
        except OSError as problem:
            raise _BrokenHookError(f"cannot be run ({problem.strerror})") from problem
        output.seek(0)
        return process.returncode, output.read(ANSWER_LIMIT)


def _answer_in(code: int, output: bytes) -> _Answer:
    answer = _parsed(output.decode(errors="replace").strip())
    if code and not (answer and answer.decision == "deny"):
        raise _BrokenHookError(ending(code))
    if not answer:
        raise _BrokenHookError("answered neither allow nor deny")
    return answer


def _parsed(text: str) -> _Answer | None:
    if text.lower() == "allow":
        return _Answer("allow")
    if text.lower().startswith("deny"):
        return _Answer("deny", text[len("deny") :].lstrip(": "))
    try:
        return msgspec.json.decode(text, type=_Answer)
    except (ValueError, RecursionError):
        return None
