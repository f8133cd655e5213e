"""Where each agent stands, in each environment."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import Line, counted
from gatekeeper.trust.ledger.keyfiles import read_trusted_keys
from gatekeeper.trust.ledger.location import open_ledger
from gatekeeper.trust.standing.decision import EXIT_CODES, State
from gatekeeper.trust.standing.documents import status_document, unsettled_documents
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Row, overall, overview
from gatekeeper.trust.standing.terminal import status_lines


class ProjectStatus(NamedTuple):
    rows: list[Row]
    history: History
    # Where the ledger is.
    ledger: str

    @property
    def state(self) -> State:
        return overall(self.history, self.rows).state

    @property
    def exit_code(self) -> int:
        return EXIT_CODES[self.state]

    def document(self) -> dict[str, object]:
        return status_document(self.history, self.rows)

    def lines(self) -> Iterator[Line]:
        yield from status_lines(self.rows)
        for doubt in unsettled_documents(self.history, self.rows):
            yield Line("UNSETTLED  {agent} in {environment} may be running another image.".format_map(doubt), "unsure")
            yield Line(f"  {doubt['reason']}\n")
        yield Line(f"From {counted(len(self.history.entries), 'entry', 'entries')} in {self.ledger}.", "faint")


def status(
    config: Path,
    *,
    agent: str | None = None,
    ledger: str | None = None,
    pems: Sequence[Path] = (),
    now: datetime | None = None,
) -> ProjectStatus:
    opened = open_ledger(config, ledger, keys=read_trusted_keys(pems))
    history = opened.read_existing()
    rows = [row for row in overview(history, now or datetime.now(UTC)) if agent in (None, row.watched.agent)]
    if not rows:
        raise NoVerdictError(f"The ledger has no certificate from a trusted key for {agent or 'any agent'}.")
    return ProjectStatus(rows, history, opened.name)
