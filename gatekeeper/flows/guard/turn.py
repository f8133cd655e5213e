"""One turn: run an agent on a view of the workspace, seal what it changed, judge that, and land it or not."""

import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import msgspec

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.core.locks import holding
from gatekeeper.core.text import Line, listed, one_line
from gatekeeper.flows.guard.attending import attend
from gatekeeper.flows.guard.dossier import Dossier
from gatekeeper.flows.guard.journal import Journal, explained
from gatekeeper.flows.guard.results import TurnResult
from gatekeeper.flows.guard.settings import load_guard
from gatekeeper.flows.halt import HaltError
from gatekeeper.flows.programs import ending
from gatekeeper.guard.enclosure import Enclosure
from gatekeeper.guard.files.changes import FileChange, encode_changes
from gatekeeper.guard.files.edits import EditWatch
from gatekeeper.guard.files.layers import copy_folder
from gatekeeper.guard.files.tree import discard
from gatekeeper.guard.patterns import shown
from gatekeeper.guard.policy import policy_for
from gatekeeper.guard.state import PRIVATE, GuardState
from gatekeeper.trust.certificate.turns import CheckRun

SHOWN_LINES = 20


def run_turn(
    config: Path, command: Sequence[str], *, copy: bool = False, tell: Callable[[Line], None] = lambda _: None
) -> TurnResult:
    """With `copy`, the view is a copy even where an overlay would work. `tell` gets news while the turn runs."""
    with ExitStack() as cleanup:
        turn = _Turn(config, command, cleanup, tell)
        with suppress(KeyboardInterrupt):
            try:
                turn.judge(turn.propose(copy=copy))
                turn.land()
            except HaltError as halt:
                turn.refuse(halt)
            except NoVerdictError as problem:
                turn.refuse(HaltError("aborted", problem.cause, problem.next_step))
            except OSError as problem:
                turn.refuse(HaltError("aborted", f"The files could not be saved ({explained(problem)})."))
        # An interrupt that came during the landing was too late, and the turn has its result.
        with suppress(KeyboardInterrupt), uninterrupted():
            turn.refuse(HaltError("aborted", "The turn was cancelled."))
            cleanup.close()
        assert turn.result
        return turn.result


class _Turn:
    def __init__(self, config: Path, command: Sequence[str], cleanup: ExitStack, tell: Callable[[Line], None]) -> None:
        self.result: TurnResult | None = None
        self._command = command
        self._tell = tell
        self._policy = policy_for(load_guard(config), config)
        self._state = GuardState(config.parent)
        self._journal = Journal(self._state)
        self._objects = self._journal.objects
        self._changes: Sequence[FileChange] = ()
        with self._journal.opened() as journal:
            self._began = time.time_ns()
            self._dossier = Dossier.opened(Path(command[0]).name, journal.generation)
            self._folder = self._state.turns / self._dossier.evidence.id
            self._folder.mkdir(PRIVATE)
            cleanup.enter_context(holding(self._folder))
            cleanup.callback(discard, self._folder)
            self._dossier.leave_in(self._folder)
            self._bring_home(self._state.homes / str(journal.generation))
        self._dossier.note(policy=self._dossier.attach(msgspec.json.encode(self._policy)))

    def propose(self, *, copy: bool) -> Enclosure:
        """Run the agent and seal its changes."""
        workspace = self._state.workspace
        enclosure = Enclosure(
            workspace, self._policy.settings, self._folder, self._objects, note=self._state.overlay_note, copy=copy
        )
        self._edits = EditWatch(enclosure.workspace, self._began)
        try:
            enclosure.open_view()
            code = attend(enclosure, self._command, self._tell, meanwhile=lambda: self._prepare_to_judge(enclosure))
        finally:
            self._edits.stop_listing()
            self._dossier.note_decisions(self._folder)
        # Even a failed command's changes are kept to read.
        self._changes = enclosure.seal()
        self._dossier.note(proposal=self._dossier.attach(encode_changes(self._changes)))
        if code:
            raise HaltError("aborted", f"The command {ending(code)}.")
        return enclosure

    def judge(self, enclosure: Enclosure) -> None:
        # Against a workspace that has moved, the proposal is not what the agent did, so this comes first.
        with self._journal.opened() as journal:
            self._require_no_conflict(journal.generation)
        if objection := self._inspector.objection_to(self._changes):
            raise HaltError("quarantined", objection)
        for command in self._policy.settings.checks:
            self._tell(Line(f"Checking: {one_line(command)}", "faint"))
            exit_code, output = enclosure.check(command, self._changes)
            run = CheckRun(command, exit_code, self._dossier.attach(output))
            self._dossier.note(checks=(*self._dossier.evidence.checks, run))
            last_lines = "\n".join(output.decode(errors="replace").splitlines()[-SHOWN_LINES:])
            if exit_code is None:
                raise HaltError("aborted", f"The check `{one_line(command)}` did not end in time.", last_lines)
            if exit_code:
                raise HaltError("quarantined", f"The check `{one_line(command)}` {ending(exit_code)}.", last_lines)

    def land(self) -> None:
        with self._journal.opened() as journal:
            self._require_no_conflict(journal.generation)
            with uninterrupted():
                permit = journal.issue_permit(self._dossier, self._folder / "home")
                self.result = TurnResult(journal.land(permit))

    def refuse(self, halt: HaltError) -> None:
        """Unless the turn has ended already."""
        if self.result:
            return
        with uninterrupted(), self._journal.opened() as journal:
            self.result = TurnResult(journal.refuse(self._dossier, halt), halt.next_step)

    def _prepare_to_judge(self, enclosure: Enclosure) -> None:
        """This takes as long as the sandbox does to start, so the two are done at once."""
        from gatekeeper.guard.objections import Inspector

        self._inspector = Inspector(self._policy, self._objects, enclosure)

    def _require_no_conflict(self, generation: int) -> None:
        if generation != self._dossier.evidence.base:
            raise HaltError("conflicted", f"Another turn landed first, as generation {generation}.", "Run it again.")
        if edited := self._edits.edited(change.path for change in self._changes):
            names = listed([shown(path) for path in edited])
            raise HaltError("conflicted", f"Someone else changed {names} during the turn.", "Run it again.")

    def _bring_home(self, last_home: Path) -> None:
        """The agent works on a copy of its session, so that a turn that does not land leaves no memory."""
        if last_home.exists():
            copy_folder(last_home, self._folder / "home")
