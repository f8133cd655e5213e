"""A person's side of the file rules: seeing what waits, answering, and adding a rule to a running turn."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.locks import is_held
from gatekeeper.core.text import listed, one_line
from gatekeeper.guard.asking.desk import Desk, FileDecision, FileRequest, Grant
from gatekeeper.guard.patterns import PathPatterns, is_within, literally
from gatekeeper.guard.state import GuardState
from gatekeeper.project.settings.guard import Access, FileRules

GRANT_SECONDS = 600


def pending(config: Path) -> list[FileRequest]:
    return [request for desk in _desks(config) for request in desk.waiting()]


def answer(
    config: Path, request_id: str, *, allowed: bool, pattern: str | None = None, seconds: float | None = None
) -> FileDecision:
    """With a pattern or a time, it also answers the turn's later requests for the same kind of access."""
    now = datetime.now(UTC)
    for desk in _desks(config):
        for request in (each for each in desk.waiting() if each.id == request_id):
            until = now + timedelta(seconds=seconds or GRANT_SECONDS)
            grant = Grant(request.access, pattern or literally(request.path), until, allowed)
            decision = FileDecision(request, allowed, "person", now, grant if pattern or seconds else None)
            if desk.decide(decision):
                return decision
    raise UsageError(
        f"No request {one_line(request_id, 40)} is waiting. It may have been answered, or have timed out.",
        "See what waits with: gatekeeper guard pending",
    )


def add_rule(config: Path, access: Access, pattern: str) -> None:
    """For the turns that are running, and only until they end."""
    watches = [(desk, watch.folders) for desk in _desks(config) if (watch := desk.watch())]
    if not watches:
        raise UsageError("No turn with file rules is running here.", "For the next turn, set `guard.ask`.")
    (root,) = PathPatterns([pattern]).roots()
    for _, folders in watches:
        if not any(is_within(root, folder) for folder in folders):
            raise UsageError(
                f"The running turn watches only {listed(folders)}, and `{one_line(pattern)}` can match elsewhere.",
                "For the next turn, add it to `guard.ask`.",
            )
    for desk, _ in watches:
        desk.add_rules(FileRules(**{access: (pattern,)}))


def _desks(config: Path) -> list[Desk]:
    state = GuardState(config.parent)
    if not state.folder.exists():
        return []
    # Otherwise asking whether a killed turn's folder is held could make it seem so to another process.
    with state.locked():
        return [Desk(folder) for folder in sorted(state.turns.iterdir()) if is_held(folder)]
