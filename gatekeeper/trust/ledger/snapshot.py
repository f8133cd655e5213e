"""A ledger's signed entries in one file, a line each. It can be published and downloaded, and only read."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NoReturn

import msgspec

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import read_limited
from gatekeeper.trust.certificate.envelope import Envelope
from gatekeeper.trust.ledger.store import LEDGER_LIMIT, require_within_limits


def snapshot_lines(envelopes: Iterable[Envelope]) -> Iterator[bytes]:
    return (msgspec.json.encode(envelope.document()) + b"\n" for envelope in envelopes)


class SnapshotStore:
    def __init__(self, file: Path) -> None:
        self.file = file
        self.name = self.place = str(file)

    def entries(self) -> list[bytes]:
        lines = [line for line in read_limited(self.file, LEDGER_LIMIT, NoVerdictError).splitlines() if line.strip()]
        require_within_limits(max(map(len, lines), default=0), sum(map(len, lines)))
        return lines

    def blob(self, path: str) -> NoReturn:
        raise self._only_a_copy()

    def add(self, sequence: int, entry: bytes, blobs: Mapping[str, bytes]) -> NoReturn:
        raise self._only_a_copy()

    def _only_a_copy(self) -> UsageError:
        return UsageError(
            f"{self.name} is a published copy of a ledger: it takes no new entry, and holds no certified settings.",
            "Name the ledger's own folder or branch with --ledger.",
        )
