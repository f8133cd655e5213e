"""The folder that `gatekeeper site` writes."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from gatekeeper.certificate.keys import Keyring, format_keyring
from gatekeeper.errors import UsageError
from gatekeeper.files import pretty_json
from gatekeeper.ledger.store import BLOBS, entry_path
from gatekeeper.pages.badge import badge
from gatekeeper.pages.check import check_page
from gatekeeper.pages.feed import feed
from gatekeeper.pages.render import render
from gatekeeper.pages.status import gravest, status_page
from gatekeeper.standing.decision import Standing
from gatekeeper.standing.documents import status_document
from gatekeeper.standing.history import History
from gatekeeper.standing.overview import Row, overview

CHECK_PAGE = "index.html"
STATUS_PAGE = "status/index.html"
LEDGER_COPY = "ledger"
# All that a build replaces. The first is how a later build knows the others for its own.
_PARTS = ("status", LEDGER_COPY, CHECK_PAGE)
_SIGNS_OF_A_SITE = ("status/status.json", "status/feed.xml")


def build_site(out: Path, history: History, keys: Keyring, now: datetime) -> None:
    """Each part is written aside and moved in whole: half a ledger would verify, and could lack a revocation."""
    _require_nothing_to_lose(out)
    rows = list(overview(history, now))
    out.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=".draft-", dir=out) as name:
        draft = Path(name)
        _write(draft, _files(history, keys, rows, now))
        for part in _PARTS:
            if (out / part).is_dir():
                (out / part).replace(draft / f"old-{part}")
            (draft / part).replace(out / part)


def _files(history: History, keys: Keyring, rows: Sequence[Row], now: datetime) -> Iterator[tuple[str, bytes]]:
    yield CHECK_PAGE, check_page(keys, (entry.envelope for entry in history.entries), now)
    yield STATUS_PAGE, status_page(history, rows, now)
    yield "status/status.json", pretty_json(status_document(history, rows) | {"built": now})
    yield "status/feed.xml", feed(history, now)
    yield "status/badge.svg", _badge(rows, now)
    yield "status/wiki.md", render("wiki.md")
    yield f"{LEDGER_COPY}/gatekeeper.pub", format_keyring(keys).encode()
    # Entries alone: the ledger's other files hold whole answers, sources and the system prompt.
    for entry in history.entries:
        yield f"{LEDGER_COPY}/{entry_path(entry.stamp.sequence)}", entry.envelope.to_json()


def _badge(rows: Sequence[Row], now: datetime) -> bytes:
    if not (row := gravest(rows)):
        return badge("gatekeeper", Standing("unknown", "Nothing is certified yet."), now)
    speaks_for_many = row.standing.state == "valid" and len({each.watched.agent for each in rows}) > 1
    return badge("all agents" if speaks_for_many else row.watched.agent, row.standing, now)


def _write(folder: Path, files: Iterator[tuple[str, bytes]]) -> None:
    made = set()
    for name, content in files:
        path = folder / name
        if (parent := name.rpartition("/")[0]) not in made:
            made.add(parent)
            path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)


def _require_nothing_to_lose(out: Path) -> None:
    if (out / LEDGER_COPY / BLOBS).exists():
        raise UsageError(
            f"{out / LEDGER_COPY} is a working ledger, with private files.", "Name another folder with --out."
        )
    taken = [out / part for part in _PARTS if (out / part).exists()]
    if taken and not all((out / sign).exists() for sign in _SIGNS_OF_A_SITE):
        raise UsageError(
            f"The site would replace {taken[0]}, which Gatekeeper did not write.", "Name another folder with --out."
        )
    if out.exists() and not out.is_dir():
        raise UsageError(f"Cannot write the site to {out}: it is a file.", "Name a folder with --out.")
