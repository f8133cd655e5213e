"""Going back. It is a turn like any other, so history only grows, and what it overwrites is saved first."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.flows.guard.dossier import Dossier
from gatekeeper.flows.guard.journal import Journal, explained
from gatekeeper.flows.guard.results import TurnResult
from gatekeeper.flows.halt import HaltError
from gatekeeper.guard.commands.logbook import Logbook
from gatekeeper.guard.files.changes import Targets, changes_towards, encode_changes
from gatekeeper.guard.files.objects import FileState
from gatekeeper.guard.files.workspace import is_gits
from gatekeeper.guard.patterns import PathPatterns, named
from gatekeeper.guard.state import GuardState

# Git only adds to these, and a branch that a person made since may need them.
_GIT_OBJECTS = PathPatterns(["**/.git/objects/*"])


def roll_back(config: Path, generation: int) -> TurnResult:
    """Each path that a later turn changed gets what it held when that generation ended. Other paths stay."""
    state = GuardState(config.parent)
    with Journal(state).opened() as journal:
        if generation > journal.generation:
            raise UsageError(
                f"There is no generation {generation}: the newest is {journal.generation}.", "See: gatekeeper guard log"
            )
        targets: dict[str, FileState | None] = {}
        landed: dict[str, FileState | None] = {}
        for claim in (receipt.claim for receipt in journal.receipts()):
            if claim.outcome == "committed" and claim.generation > generation:
                for change in journal.changes_of(claim.evidence):
                    if change.before or not _GIT_OBJECTS.matches(change.path):
                        targets.setdefault(change.path, change.before)
                    landed[change.path] = change.after
        return _restore(journal, Dossier.opened("rollback", journal.generation, generation), targets, landed)


def restore_snapshot(config: Path, name: str) -> TurnResult:
    """Bring back the files that the command hook saved before a command."""
    state = GuardState(config.parent)
    targets = Logbook(state).snapshot(name)
    with Journal(state).opened() as journal:
        return _restore(journal, Dossier.opened("restore", journal.generation), targets, {})


def _restore(journal: Journal, dossier: Dossier, targets: Targets, expected: Targets) -> TurnResult:
    # A linked worktree's `.git` file must not take the place of its repository.
    targets = {path: state for path, state in targets.items() if path not in journal.workspace.parts}
    try:
        changes = changes_towards(targets, journal.workspace, journal.objects)
    except OSError as problem:
        halt = HaltError("aborted", f"What it would overwrite could not be saved ({explained(problem)}).")
        return TurnResult(journal.refuse(dossier, halt))
    if lost := [each.path for each in changes if journal.objects.lacks(each.after)]:
        halt = HaltError("aborted", f"The saved contents of {_work_first(lost)} were pruned, so nothing was changed.")
        return TurnResult(journal.refuse(dossier, halt))
    dossier.note(proposal=dossier.attach(encode_changes(changes)))
    edits = [
        each.path for each in changes if each.before and each.before.content and each.before != expected.get(each.path)
    ]
    # An interrupt during the landing comes too late.
    with suppress(KeyboardInterrupt), uninterrupted():
        receipt = journal.land(journal.issue_permit(dossier))
    return TurnResult(receipt, _about_saved(edits, dossier) if receipt.claim.outcome == "committed" else "")


def _about_saved(edits: Sequence[str], dossier: Dossier) -> str:
    if not edits:
        return ""
    way_back = f"gatekeeper guard rollback {dossier.evidence.base}"
    return f"It saved your edits to {_work_first(edits)} first. Get them back with: {way_back}"


def _work_first(paths: Sequence[str]) -> str:
    return named(sorted(paths, key=is_gits))
