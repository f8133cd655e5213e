"""Answering a coding agent that asks whether it may run a shell command."""

import signal
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from gatekeeper.core.environment import variable
from gatekeeper.core.errors import GatekeeperError, NoVerdictError, RefusedError
from gatekeeper.flows.guard.settings import load_guard
from gatekeeper.guard.commands.calls import ProgramCall
from gatekeeper.guard.commands.dialects import AGENT_WAITS_SECONDS, HookQuestion
from gatekeeper.guard.commands.harm import only_reads
from gatekeeper.guard.commands.logbook import CommandRecord, Logbook
from gatekeeper.guard.commands.rules import snapshot_of, threatened_paths
from gatekeeper.guard.commands.shell import calls_in
from gatekeeper.guard.files.objects import Objects
from gatekeeper.guard.sandbox.visibility import GUARDED_VARIABLE
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.guard import CommandRules
from gatekeeper.project.settings.paths import DEFAULT_CONFIG
from gatekeeper.trust.standing.breaker import Attempt, open_until

DEADLINE_SECONDS = AGENT_WAITS_SECONDS - 20

# The agent's current folder follows its `cd`, and these do not.
_PROJECT_VARIABLES = ("CLAUDE_PROJECT_DIR", "GEMINI_PROJECT_DIR", "CURSOR_PROJECT_DIR")


def answer_hook(question: HookQuestion, config: Path | None = None) -> dict[str, Any]:
    """In the form of the agent that asks. Whatever goes wrong is a denial."""
    if question.command is None:
        return question.consent()
    try:
        with _deadline():
            record = _Hearing(question, question.command, config).decide()
    except GatekeeperError as problem:
        return question.denial(f"Gatekeeper cannot judge commands, so it denies them. {problem}")
    except Exception as problem:
        return question.denial(f"Gatekeeper's hook failed ({type(problem).__name__}), so it denies the command.")
    return (
        question.denial(f"Gatekeeper denied it. {record.denial}")
        if record.denial
        else question.consent(record.replacement)
    )


class _Hearing:
    def __init__(self, question: HookQuestion, command: str, config: Path | None) -> None:
        self._question = question
        self._folder = Path.cwd() / question.cwd / question.folder
        found = config or _settings_for(Path.cwd() / question.cwd)
        self._rules = load_guard(found).commands if config or found.exists() else CommandRules()
        self._state = GuardState(found.parent)
        self._state.create()
        self._logbook = Logbook(self._state)
        self._record = CommandRecord(datetime.now(UTC), command)

    def decide(self) -> CommandRecord:
        rules, now = self._rules, self._record.time
        attempts = self._logbook.attempts(self._question.session)
        calls = calls_in(self._record.command, self._folder)
        reads = all(map(only_reads, calls))
        if not reads and (until := open_until(attempts, now, failures=rules.failures, pause=rules.pause)):
            wait = f"for another {(until - now).total_seconds():.0f} s"
            self._note(denial=f"After {rules.failures} denials in a row, only read-only commands run, {wait}.")
        else:
            try:
                self._admit(calls)
            except RefusedError as refusal:
                self._note(denial=f"{refusal.cause} {refusal.next_step}".strip())
            # Looking around does not show that the agent has changed its ways.
            if self._record.denial or (attempts and not reads):
                failed = [*attempts, Attempt(now, failed=True)][-rules.failures :]
                self._logbook.keep_attempts(self._question.session, failed if self._record.denial else [])
        self._logbook.add(self._record)
        return self._record

    def _admit(self, calls: Sequence[ProgramCall]) -> None:
        if self._rules.hooks and (replacement := self._ask_the_users_hooks()):
            self._note(replacement=replacement)
            if not self._question.takes_a_replacement:
                raise RefusedError(f"A hook of this project wants this run instead: {replacement}")
            calls = calls_in(replacement, self._folder)
        threatened = threatened_paths(calls, self._rules, self._state.workspace)
        if threatened and Path.home().resolve().is_relative_to(self._state.workspace):
            raise RefusedError("It would destroy files, and this folder is no project's.", "Run it in the project.")
        # In a guarded turn the real files are out of reach already.
        if variable(GUARDED_VARIABLE):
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
            asked = {"command": command, "cwd": str(self._folder), "agent": self._question.agent}
            try:
                command = consult(Program(hook, workspace), asked, without_signing_key(), may_modify=True) or command
            except HaltError as halt:
                raise RefusedError(halt.reason) from None
        return command if command != self._record.command else None

    def _note(self, **facts: str) -> None:
        self._record = replace(self._record, **facts)


def _settings_for(cwd: Path) -> Path:
    """The nearest settings file. Without one, where it would be: at the top of the repository, or else right here."""
    project = next((Path(folder) for folder in map(variable, _PROJECT_VARIABLES) if folder), None)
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
