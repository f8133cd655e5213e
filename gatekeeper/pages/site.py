"""The folder that `gatekeeper site` writes."""

from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import pretty_json, write_atomically, written_atomically
from gatekeeper.pages.check import check_page
from gatekeeper.pages.render import render
from gatekeeper.pages.status.badge import badge
from gatekeeper.pages.status.events import events_in
from gatekeeper.pages.status.feed import feed
from gatekeeper.pages.status.page import status_page
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import Keyring, format_keyring
from gatekeeper.trust.certificate.turns import TurnReceipt
from gatekeeper.trust.ledger.snapshot import snapshot_lines
from gatekeeper.trust.standing.documents import status_document
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import overall, overview
from gatekeeper.trust.standing.published import published_history

CHECK_PAGE = "index.html"
STATUS_PAGE = "status/index.html"
STATUS_JSON = "status/status.json"
LEDGER_COPY = "ledger.jsonl"


def build_site(out: Path, history: History, keys: Keyring, now: datetime, turns: Sequence[Entry[TurnReceipt]]) -> None:
    history = published_history(history)
    rows = list(overview(history, now))
    state = overall(history, rows)
    events = events_in(history, state.rows, now)
    # Signed entries alone: the ledger's other files hold whole answers, sources and the system prompt.
    envelopes = [entry.envelope for entry in history.entries]
    files = {
        # First, as it is how a later build knows the others for its own.
        STATUS_JSON: pretty_json(status_document(history, rows) | {"built": now}),
        STATUS_PAGE: status_page(history, rows, state, events, turns, now),
        "status/feed.xml": feed(history, state, events, now),
        "status/badge.svg": badge(state, now),
        "status/wiki.md": render("wiki.md"),
        "keys.pem": format_keyring(keys).encode(),
        CHECK_PAGE: check_page(keys, envelopes, now),
    }
    _require_nothing_to_lose(out, [*files, LEDGER_COPY])
    for name, content in files.items():
        write_atomically(out / name, content)
    with written_atomically(out / LEDGER_COPY) as copy:
        copy.writelines(snapshot_lines(envelopes))


def _require_nothing_to_lose(out: Path, names: Sequence[str]) -> None:
    next_step = "Name another folder with --out."
    if out.is_file():
        raise UsageError(f"Cannot write the site to {out}: it is a file.", next_step)
    is_ours = (out / STATUS_JSON).is_file() and b'"standings"' in (out / STATUS_JSON).read_bytes()
    if not is_ours and (taken := [out / name for name in names if (out / name).exists()]):
        raise UsageError(f"The site would replace {taken[0]}, which Gatekeeper did not write.", next_step)
