"""How a turn ended, for people and for scripts."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import digest, pretty_json, write_atomically
from gatekeeper.core.text import Line, Tone
from gatekeeper.guard.files.changes import encode_changes
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.releases import Outcome
from gatekeeper.trust.certificate.turns import TurnReceipt

EXIT_CODES: dict[Outcome, int] = {"committed": 0, "quarantined": 1, "conflicted": 3, "aborted": 3}
TONES: dict[Outcome, Tone] = {"committed": "good", "quarantined": "bad", "conflicted": "unsure", "aborted": "unsure"}


class TurnResult(NamedTuple):
    receipt: Entry[TurnReceipt]
    next_step: str = ""

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.receipt.claim.outcome]

    def document(self) -> dict[str, object]:
        """The signed envelope, beside a summary of it."""
        return summary_of(self.receipt.claim) | self.receipt.envelope.document()

    def lines(self) -> Iterator[Line]:
        claim = self.receipt.claim
        if claim.outcome == "committed":
            yield Line(f"Turn {claim.turn} committed as generation {claim.generation}. {claim.reason}", "good")
        else:
            yield Line(f"Turn {claim.turn} {claim.outcome}. {claim.reason}", TONES[claim.outcome])
        if self.next_step:
            yield Line(self.next_step)
        if claim.outcome != "committed" and claim.evidence.proposal not in (None, digest(encode_changes([]))):
            yield Line(f"Nothing landed. See what it tried with: gatekeeper guard diff {claim.turn}", "faint")


def summary_of(claim: TurnReceipt) -> dict[str, object]:
    return {"outcome": claim.outcome, "generation": claim.generation, "turn": claim.turn, "reason": claim.reason}


def with_receipt_in(file: Path | None, config: Path, turn: Callable[[], TurnResult]) -> TurnResult:
    """An older receipt is removed first, so that it cannot pass for that of a turn that never ended."""
    if not file:
        return turn()
    workspace = config.parent.resolve()
    if file.absolute().is_relative_to("/dev") or _is_behind_a_link(file, workspace):
        raise UsageError(f"The receipt cannot go to {file}.", "Name a plain file, behind no link in the workspace.")
    file.unlink(missing_ok=True)
    result = turn()
    if _is_behind_a_link(file, workspace):
        return result._replace(next_step=f"The receipt was not written: the turn made a link of {file.parent}.")
    write_atomically(file, pretty_json(result.document()), durable=False)
    return result


def _is_behind_a_link(file: Path, workspace: Path) -> bool:
    """An agent may have made it, to have the receipt overwrite something outside."""
    links = (folder for folder in file.absolute().parents if folder.is_symlink())
    return any(link.parent.resolve().is_relative_to(workspace) for link in links)
