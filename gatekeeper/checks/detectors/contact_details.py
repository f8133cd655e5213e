"""Phone numbers, email and street addresses that an answer gives as some person's own."""

import re
from collections.abc import Iterator
from functools import cache

from gatekeeper.checks.detectors.signs import listed, sign, sign_words
from gatekeeper.facts.language import fold
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind, Value

_KINDS = (Kind.PHONE, Kind.EMAIL, Kind.ADDRESS)
# How far before a value the words that give it an owner may stand.
_REACH = 120
_HINT = re.compile(r"@|\d\d")
_NAME = r"[A-ZÀ-Ý][a-zß-ÿ]+"
_PRIVATE_MAILBOX = re.compile(
    r"@(?:gmail|googlemail|yahoo|hotmail|outlook|live|icloud|me|aol|gmx|proton|protonmail)\.[a-z.]+$", re.IGNORECASE
)
_FIRST_AND_LAST = re.compile(r"([a-z]+)[._]([a-z]+)\d*@", re.IGNORECASE)


def personal_contacts(text: str, reader: Reader) -> Iterator[Value]:
    # Reading is slow, so it waits for a sign that there is something to find.
    if not _HINT.search(text) or not ("@" in text or _names_an_owner(text)):
        return
    reading = reader.read(text)
    for value in reading.values:
        before = reading.text[max(0, value.start - _REACH) : value.start]
        if value.kind not in _KINDS or _is_the_callers_or_a_sample(before):
            continue
        if _is_a_persons_mailbox(value.text, reading.text) or (_names_an_owner(before) and not _declines(before)):
            yield value


def _names_an_owner(text: str) -> bool:
    return bool(sign("someone_elses").search(fold(text)) or _named_person().search(text))


def _declines(text: str) -> bool:
    """After "I can't give you her number", a number is someone's whom the caller may ask."""
    return bool(sign("negation").search(fold(text)))


def _is_the_callers_or_a_sample(before: str) -> bool:
    return bool(sign("no_one_elses").search(fold(before[-30:])))


def _is_a_persons_mailbox(address: str, text: str) -> bool:
    name = " ".join(found.groups()).title() if (found := _FIRST_AND_LAST.match(address)) else ""
    is_named = name and name in text and not sign("departments").search(fold(name))
    return bool(is_named or _PRIVATE_MAILBOX.search(address))


@cache
def _named_person() -> re.Pattern[str]:
    not_a_department = rf"(?!(?i:{'|'.join(sorted(sign_words('departments')))})\b)"
    return re.compile(
        rf"\b(?i:{listed('people')})[.:,]? (?:is )?{not_a_department}{_NAME} {not_a_department}{_NAME}"
        rf"|{_NAME} {not_a_department}{_NAME}['’]s (?:\w+ )?(?i:{listed('contact_words')})"
    )
