"""The overall state in words, for the top of the page, the badge and the feed."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from typing import NamedTuple

from gatekeeper.core.text import listed
from gatekeeper.pages.words import LAPSED, STANDINGS, Look, when, why_revoked
from gatekeeper.trust.standing.decision import Standing
from gatekeeper.trust.standing.history import History
from gatekeeper.trust.standing.overview import Overall, Row, overall

UNSETTLED = Look("Unsettled", "unsure")

Place = tuple[str, str | None]


class Headline(NamedTuple):
    look: Look
    # One for each state that something is in, the gravest first: "Revoked: harbor in production".
    titles: list[str]
    sentences: list[str]


def headline_of(state: Overall) -> Headline:
    look = STANDINGS[state.state]
    if not state.rows:
        return Headline(look, [f"{look.word}: nothing is certified yet"], [])
    doubts = [f"{_named([place])} may be running another build than the one recorded." for place in state.unsettled]
    if problems := [row for row in state.rows if row.standing.state != "valid"]:
        return Headline(look, list(_titles(problems)), [*_reasons(problems), *doubts])
    if doubts:
        return Headline(UNSETTLED, [f"{UNSETTLED.word}: {_named(state.unsettled)}"], doubts)
    subject, each = ("everything in use", "Each") if state.rows[1:] else (_named(map(_place, state.rows)), "It")
    passed = f"{each} passed its checks, and holds a certificate that is in force."
    return Headline(look, [f"{look.word}: {subject}"], [passed])


def later_headlines(state: Overall) -> Iterator[tuple[datetime, Headline]]:
    """What the headline becomes at each coming expiry, if nobody rebuilds the page."""
    rows = state.rows
    for expiry in sorted({expiry for row in rows if (expiry := _coming_expiry(row))}):
        lapsed = Standing("lapsed", LAPSED, expiry)
        rows = [row._replace(standing=lapsed) if _coming_expiry(row) == expiry else row for row in rows]
        # Time settles nothing, so the ledger need not be searched again.
        yield expiry, headline_of(overall(History(), rows)._replace(unsettled=state.unsettled))


def _coming_expiry(row: Row) -> datetime | None:
    return row.standing.expires if row.standing.state == "valid" else None


def _titles(problems: list[Row]) -> Iterator[str]:
    for state, rows in groupby(problems, key=lambda row: row.standing.state):
        yield f"{STANDINGS[state].word}: {_named(map(_place, rows))}"


def _reasons(problems: list[Row]) -> list[str]:
    places = defaultdict(list)
    for row in problems:
        places[_reason(row.standing)].append(_place(row))
    return list(places) if len(places) == 1 else [f"{_named(each)}: {reason}" for reason, each in places.items()]


def _reason(standing: Standing) -> str:
    if revocation := standing.revocation:
        return f"The certificate was revoked on {when(revocation.stamp.signed)}. {why_revoked(revocation.claim)}"
    return LAPSED if standing.state == "lapsed" else standing.reason


def _place(row: Row) -> Place:
    return row.watched.agent, row.watched.environment


def _named(places: Iterable[Place]) -> str:
    """As in "harbor in production and staging; ferry"."""
    environments: dict[str, list[str]] = defaultdict(list)
    for agent, environment in places:
        environments[agent] += filter(None, [environment])
    names = [f"{agent} in {listed(each)}" if each else agent for agent, each in environments.items()]
    return "; ".join(names) if any(each[1:] for each in environments.values()) else listed(names)
