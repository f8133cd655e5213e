"""Freeing the space that old saved files take. The signed history stays whole."""

import time
from pathlib import Path

from gatekeeper.core.files import MEGABYTE
from gatekeeper.core.text import Line, counted
from gatekeeper.flows.guard.dossier import Dossier
from gatekeeper.flows.guard.journal import Journal
from gatekeeper.guard.files.tree import status_of
from gatekeeper.guard.state import GuardState


def prune_saved_files(config: Path, seconds: float) -> list[Line]:
    """Delete the contents that no turn or snapshot has saved for this long."""
    state = GuardState(config.parent)
    if not state.folder.exists():
        return [Line(f"Nothing is saved for {state.workspace}.")]
    with Journal(state).opened():
        running = filter(None, map(Dossier.left_in, state.turns.iterdir()))
        limit = min([time.time() - seconds, *(dossier.evidence.started.timestamp() for dossier in running)])
        # A draft comes and goes while it is looked at, unless its writer was killed.
        saved = {file: status for file in state.objects.iterdir() if (status := status_of(state.objects, file.name))}
        old = {file for file, status in saved.items() if status.st_mtime < limit}
        for file in old:
            file.unlink()

    def amount(files: set[Path]) -> str:
        return f"{counted(len(files), 'saved file')} ({sum(saved[file].st_size for file in files) / MEGABYTE:,.1f} MB)"

    return [Line(f"Deleted {amount(old)}, and kept {amount(saved.keys() - old)}."), Line(f"In {state.folder}", "faint")]
