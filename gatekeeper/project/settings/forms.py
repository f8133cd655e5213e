"""Reading one text as the kind of value that a setting holds. Each raises ValueError(what was wanted, advice)."""

import re
import shlex
from collections.abc import Callable, Iterable
from datetime import UTC, date, datetime
from urllib.parse import urlsplit

from gatekeeper.core.text import did_you_mean
from gatekeeper.project.settings.variables import VARIABLE

SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
SECONDS_IN = {
    spelling: seconds
    for seconds, spellings in {
        0.001: "ms millisecond milliseconds",
        1: "s sec secs second seconds",
        60: "m min mins minute minutes",
        3600: "h hr hrs hour hours",
        86_400: "d day days",
        604_800: "w week weeks",
    }.items()
    for spelling in spellings.split()
}
_NUMBER = r"\d{1,15}(?:\.\d+)?|\.\d+"
_CENTURY = 100 * 365 * 86_400


def choice(text: str, known: Iterable[str]) -> str:
    names = list(known)
    for name in names:
        if name.lower() == text.strip().lower():
            return name
    raise ValueError(f"one of {', '.join(names)}", did_you_mean(text.lower(), names))


def switch(text: str) -> bool:
    if text.lower() not in SWITCHES:
        raise ValueError("true or false", "")
    return SWITCHES[text.lower()]


def whole_number(text: str) -> int:
    if not re.fullmatch(r"-?\d{1,15}(_\d{3}){0,4}(\.0)?", text):
        raise ValueError("a whole number", "")
    return int(text.removesuffix(".0"))


def number(text: str) -> float:
    if not re.fullmatch(rf"-?(?:{_NUMBER})(?:[eE][-+]?\d{{1,2}})?", text):
        raise ValueError("a number", "")
    return float(text)


def day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise ValueError("a date such as 2030-01-31", "") from None


def moment(text: str) -> datetime:
    try:
        time = datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("a time such as 2030-01-31T09:00:00Z", "") from None
    return time if time.tzinfo else time.replace(tzinfo=UTC)


def duration(text: str) -> float:
    """Seconds, from `30`, `500ms`, `3 days` or `1h 30m`."""
    spelt = text.lower().strip()
    if re.fullmatch(_NUMBER, spelt):
        spelt += "s"
    part = rf"({_NUMBER}) ?([a-z]+) ?"
    parts = re.findall(part, spelt) if re.fullmatch(f"(?:{part})+", spelt) else []
    if not parts or any(unit not in SECONDS_IN for _, unit in parts):
        raise ValueError("a length of time, such as 500ms, 2s, 10m, 72h or 3 days", "")
    if (seconds := sum(float(amount) * SECONDS_IN[unit] for amount, unit in parts)) > _CENTURY:
        raise ValueError("under a hundred years", "")
    return round(seconds, 9)


def period(text: str) -> float:
    """A long duration, where nobody could tell whether a bare number means seconds, hours or days."""
    if re.fullmatch(_NUMBER, text.strip()):
        raise ValueError("a time with its unit", f"A bare number is ambiguous: write {text}h or {text} days.")
    return duration(text)


def command(text: str) -> tuple[str, ...]:
    try:
        # The spaces inside a placeholder do not end a word.
        return tuple(shlex.split(re.sub(r"\{\{ *\w+ *\}\}", lambda found: found[0].replace(" ", ""), text)))
    except ValueError as problem:
        raise ValueError("a command", f"{problem}.") from None


def url(text: str) -> str:
    text = text.strip()
    if VARIABLE.match(text):
        return text
    filled = re.sub(r"\{\{ *\w+ *\}\}", "1", VARIABLE.sub("1", text))
    try:
        parts = urlsplit(filled)
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and " " not in parts.netloc:
            return text
    except ValueError:
        pass
    raise ValueError("an http:// or https:// URL", "" if "://" in text else "Put http:// or https:// in front of it.")


def pattern(text: str) -> str:
    try:
        matches_nothing = re.fullmatch(text, "")
    except (re.error, OverflowError, RecursionError) as problem:
        raise ValueError("a regular expression", f"Python says: {problem}.") from None
    if matches_nothing:
        raise ValueError("a pattern that needs at least one character", "Use + in place of *.")
    return text


def path_pattern(text: str) -> str:
    """As in .gitignore. A pattern that could never match would leave its files unguarded without a word."""
    text = text.strip().replace("\\", "/")
    if text in ("", "/", ".", "./") or text.startswith("~/") or ".." in text.split("/"):
        raise ValueError("a pattern for paths inside the workspace", "For every path, write `**`.")
    if text.startswith("!") or re.search(r"\{.*,.*\}", text):
        raise ValueError("a pattern with no `!` and no braces", "Give each alternative a pattern of its own.")
    return text


def region(text: str) -> str:
    from phonenumbers import SUPPORTED_REGIONS

    if (code := text.upper()) in SUPPORTED_REGIONS:
        return code
    advice = did_you_mean({"UK": "GB", "EN": "US"}.get(code[-2:], code), SUPPORTED_REGIONS)
    raise ValueError("a country's two-letter code, such as US, GB or ES", advice)


def value_kind(text: str) -> str:
    from gatekeeper.facts.value import Kind

    return choice(text, [kind.value for kind in Kind])


def identifier(text: str) -> str:
    """Ids are typed after `--only` and shown on one line of every report."""
    if not 0 < len(text := text.strip()) <= 200 or not text.isprintable():
        raise ValueError("one line of at most 200 characters", "")
    return text


FORMS: dict[str, Callable[[str], object]] = {
    form.__name__: form
    for form in (duration, period, command, url, pattern, path_pattern, region, value_kind, identifier)
}
