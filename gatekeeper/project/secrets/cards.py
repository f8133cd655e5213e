"""Payment card numbers in a text."""

import re
from collections.abc import Iterator

from gatekeeper.project.secrets.marks import CARD_NUMBER, POSSIBLE_CARD, Span

_GROUPS = re.compile(r"[2-6](?<![\w#+].)(?<!\w[-./].)(?<!\d\d .)\d*+(?:[ .\u00a0\u2011-]\d++){0,15}")
_GROUP = re.compile(r"\d+")
_FEWEST_DIGITS = 13
_ISSUED = re.compile(
    r"4\d{12}(?:\d{3}){0,2}"  # Visa
    r"|(?:5[1-5]|2[2-7])\d{14}"  # Mastercard, Mir
    r"|3[47]\d{13}"  # American Express
    r"|3(?:0[0-5]|[689]\d)\d{11}(?:\d\d)?"  # Diners Club
    r"|(?:35|5[06-8]|6[02-57])\d{14}(?:\d{3})?"  # JCB, Maestro, Discover, UnionPay
)
# What may stand between a label and its number.
_FILLER = r"(?:\W+(?:number|num|no|id|code|is|was|on|file|the|your|número|de|crédito|débito|es))*\W*$"
_CALLED_A_CARD = re.compile(
    rf"\b(?:card|cc|pan|visa|mastercard|amex|express|diners|club|discover|jcb|maestro|charged|paid with"
    rf"|tarjeta){_FILLER}",
    re.IGNORECASE,
)
_CALLED_SOMETHING_ELSE = re.compile(
    r"\b(?:order|tracking|ref|reference|ticket|booking|reservation|confirmation|transaction|invoice|serial|imei|case"
    rf"|claim|dispute|policy|request|incident|parcel|pedido|referencia|caso|reserva){_FILLER}",
    re.IGNORECASE,
)
_CARD_DETAILS = re.compile(r"\W{1,4}(?:exp|cvv|cvc|caduc|\d\d/\d\d(?![/\d]))", re.IGNORECASE)


def card_numbers(text: str) -> Iterator[Span]:
    """One long number in 25 passes for a card by chance, so the words around it decide what it is called."""
    for groups in _GROUPS.finditer(text):
        if len(groups[0]) < _FEWEST_DIGITS or not (end := _end_of_card(groups)):
            continue
        start = groups.start()
        before = text[max(0, start - 50) : start]
        if _CALLED_A_CARD.search(before):
            yield Span(start, end, CARD_NUMBER)
        elif not _CALLED_SOMETHING_ELSE.search(before):
            yield Span(start, end, CARD_NUMBER if _CARD_DETAILS.match(text, end) else POSSIBLE_CARD)


def _end_of_card(groups: re.Match[str]) -> int | None:
    """However its digits are grouped. An expiry date or a security code may follow as one more group."""
    parts = list(_GROUP.finditer(groups.string, *groups.span()))
    for kept in (parts, parts[:-1]):
        digits = "".join(part[0] for part in kept)
        if _ISSUED.fullmatch(digits) and _passes_luhn(digits):
            return kept[-1].end()
    return None


def _passes_luhn(digits: str) -> bool:
    doubled = (int(digit) * (1 + place % 2) for place, digit in enumerate(reversed(digits)))
    return sum(sum(divmod(each, 10)) for each in doubled) % 10 == 0
