"""Values that the commands about certificates take."""

from datetime import UTC, datetime

import click

from gatekeeper.core.text import one_line

REASON_LIMIT = 500


def time_value(_: click.Context, __: click.Parameter, given: str | None) -> datetime:
    """UTC unless it says otherwise; now if it is left out."""
    if given is None:
        return datetime.now(UTC)
    try:
        time = datetime.fromisoformat(given.strip().upper().removesuffix(" UTC"))
        time = time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise click.BadParameter("write a time such as 2027-01-31T06:00:00Z") from None
    if not 1970 <= time.year < 9999:
        raise click.BadParameter("the year is out of range")
    return time


def signed_text(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    if given is not None and not 0 < len(given.strip()) <= REASON_LIMIT:
        raise click.BadParameter(f"write between 1 and {REASON_LIMIT} characters")
    return given and one_line(given, REASON_LIMIT)


def image_value(_: click.Context, __: click.Parameter, given: str | None) -> str | None:
    """An empty value is refused, not taken for no image: it is what an unset variable in a script gives."""
    if given is None:
        return None
    from gatekeeper.agents.images import resolve

    return str(resolve(given))
