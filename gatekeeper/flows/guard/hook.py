"""Answering a coding agent that asks whether it may run a shell command."""

import os
import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError
from gatekeeper.flows.guard.settings import load_guard
from gatekeeper.guard.commands.dialects import AGENT_WAITS_SECONDS, HookCall
from gatekeeper.guard.commands.harm import only_reads
from gatekeeper.guard.commands.invocation import Invocation
from gatekeeper.guard.commands.logbook import CommandRecord, Logbook
from gatekeeper.guard.commands.rules import snapshot_of, threatened_paths
from gatekeeper.guard.commands.shell import invocations_in
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.sandbox.visibility import GUARDED_VARIABLE
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.guard import CommandRules
from gatekeeper.project.settings.paths import DEFAULT_CONFIG
from gatekeeper.trust.standing.breaker import Attempt, open_until

DEADLINE_SECONDS = AGENT_WAITS_SECONDS - 20

# The agent's current folder follows its `cd`, and these do not.
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR")


def answer_hook(call: HookCall, config: Path | None = None) -> dict[str, Any]:
    """In the form of the agent that asks. Whatever goes wrong is a denial."""
    if call.command is None:
        return call.consent()
    try:
        with _deadline():
            record = _Hearing(call, call.command, config).decide()
    except GatekeeperError as problem:
        return call.denial(f"Gatekeeper cannot judge commands, so it denies them. {problem}")
    except Exception as problem:
        return call.denial(f"Gatekeeper's hook failed ({type(problem).__name__}), so it denies the command.")
    return call.denial(f"Gatekeeper denied it. {record.denial}") if record.denial else call.consent(record.replacement)


class _Hearing:
    def __init__(self, call: HookCall, command: str, config: Path | None) -> None:
        self._call = call
        self._folder = Path.cwd() / call.cwd / call.folder
        found = config or _settings_for(Path.cwd() / call.cwd)
        self._rules = load_guard(found).commands if config or found.exists() else CommandRules()
        self._state = GuardState(found.parent)
        self._state.create()
        self._logbook = Logbook(self._state)
        self._record = CommandRecord(datetime.now(UTC), command)

    def decide(self) -> CommandRecord:
        rules, now = self._rules, self._record.time
        attempts = self._logbook.attempts(self._call.session)
        invocations = invocations_in(self._record.command, self._folder)
        reads = all(map(only_reads, invocations))
        if not reads and (until := open_until(attempts, now, failures=rules.failures, pause=rules.pause)):
            wait = f"for another {(until - now).total_seconds():.0f} s"
            self._note(denial=f"After {rules.failures} denials in a row, only read-only commands run, {wait}.")
        else:
            try:
                self._admit(invocations)
            except RefusedError as refusal:
                self._note(denial=f"{refusal.cause} {refusal.next_step}".strip())
            # Looking around does not show that the agent has changed its ways.
            if self._record.denial or (attempts and not reads):
                failed = [*attempts, Attempt(now, failed=True)][-rules.failures :]
                self._logbook.keep_attempts(self._call.session, failed if self._record.denial else [])
        self._logbook.add(self._record)
        return self._record

    def _admit(self, invocations: Sequence[Invocation]) -> None:
        if self._rules.hooks and (replacement := self._ask_the_users_hooks()):
            self._note(replacement=replacement)
            if not self._call.takes_a_replacement:
                raise RefusedError(f"A hook of this project wants this run instead: {replacement}")
            invocations = invocations_in(replacement, self._folder)
        threatened = threatened_paths(invocations, self._rules, self._state.workspace)
        if threatened and Path.home().resolve().is_relative_to(self._state.workspace):
            raise RefusedError("It would destroy files, and this folder is no project's.", "Run it in the project.")
        # In a guarded turn the real files are out of reach already.
        if os.environ.get(GUARDED_VARIABLE):
            return
        if saved := snapshot_of(threatened, self._state.workspace, Objects(self._state.objects)):
            self._note(snapshot=self._logbook.keep_snapshot(saved))

    def _ask_the_users_hooks(self) -> str | None:
        """Each sees the command as the one before left it."""
        from gatekeeper.flows.halt import HaltError
        from gatekeeper.flows.hooks import consult
        from gatekeeper.flows.programs import Program
        from gatekeeper.project.settings.variables import without_signing_key

        command, workspace = self._record.command, self._state.workspace
        for hook in self._rules.hooks:
            question = {"command": command, "cwd": str(self._folder), "agent": self._call.agent}
            try:
                command = consult(Program(hook, workspace), question, without_signing_key(), may_modify=True) or command
            except HaltError as halt:
                raise RefusedError(halt.reason) from None
        return command if command != self._record.command else None

    def _note(self, **facts: str) -> None:
        self._record = replace(self._record, **facts)


def _settings_for(cwd: Path) -> Path:
    """The nearest settings file. Without one, where it would be: at the top of the repository, or else right here."""
    project = next((Path(os.environ[name]) for name in _PROJECT_VARIABLES if os.environ.get(name)), None)
    starts = [project] if project else [cwd, Path.cwd()]
    for marker, among in ((DEFAULT_CONFIG, starts), (Path(".git"), starts[:1])):
        for folder in (each for start in among for each in (start, *start.parents)):
            if (folder / marker).exists():
                return folder / DEFAULT_CONFIG
    return starts[0] / DEFAULT_CONFIG


@contextmanager
def _deadline() -> Iterator[None]:
    def expire(*_: object) -> None:
        raise NoVerdictError(f"It had no answer within {DEADLINE_SECONDS} s.")

    before = signal.signal(signal.SIGALRM, expire)
    signal.alarm(DEADLINE_SECONDS)
    try:
        yield
    finally:
        signal.alarm(0)
        signal.signal(signal.SIGALRM, before)
