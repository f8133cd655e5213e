"""Working out `region` from how the sources and the answers write money, phone numbers, dates and addresses."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import NamedTuple

import phonenumbers

from gatekeeper.core.text import listed
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.scan.region import Region, region
from gatekeeper.facts.value import Kind, Value

_SAMPLE_CHARACTERS = 20_000
_MOST_TEXTS = 30
_MOST_SIGNS_OF_A_KIND = 20
_SHORTEST_NATIONAL_NUMBER = 9
# Among regions that fit equally well, the language of the texts decides. None is a language with no word lists.
_PREFERRED = {"en": ("US", "GB", "IE"), "es": ("ES", "MX"), None: ("US", "DE")}
# These belong to countries, and are used everywhere.
_GENERIC_DOMAINS = {"AI", "CC", "CO", "FM", "GG", "IO", "LY", "MD", "ME", "SH", "SO", "TO", "TV"}


class RegionChoice(NamedTuple):
    code: str = "US"
    # Values, as written, that point to it.
    signs: tuple[str, ...] = ()

    def __str__(self) -> str:
        return (
            f"{self.code}, going by {listed(self.signs)}" if self.signs else f"{self.code}, as nothing showed another"
        )


def likeliest_region(texts: Iterable[str]) -> RegionChoice:
    """Each kind of sign has one vote, so a long price list does not outweigh the office's phone number."""
    reader = Reader()
    readings = [reader.read(text[:_SAMPLE_CHARACTERS]) for text in list(texts)[:_MOST_TEXTS]]
    values = {value.text: value for reading in readings for value in reading.values}
    votes: defaultdict[str, float] = defaultdict(float)
    signs: defaultdict[str, dict[object, str]] = defaultdict(dict)
    for kinds, regions_for in _SIGNS:
        sample = [value for value in values.values() if value.kind in kinds][:_MOST_SIGNS_OF_A_KIND]
        telling = {value.text: codes for value in sample if (codes := regions_for(value))}
        for text, codes in telling.items():
            for code in codes:
                votes[code] += 1 / len(telling)
                signs[code].setdefault(regions_for, text)
    if not votes:
        return RegionChoice()
    ((language, _),) = Counter(reading.language for reading in readings).most_common(1)
    candidates = [*_PREFERRED.get(language, ()), *_PREFERRED["en"], *sorted(votes)]
    best = max(candidates, key=lambda code: round(votes[code], 6))
    return RegionChoice(best, tuple(dict.fromkeys(signs[best].values())))


def _where(fits: Callable[[Region], bool]) -> set[str]:
    return {code for code in phonenumbers.SUPPORTED_REGIONS if fits(region(code))}


def _by_currency(money: Value) -> set[str]:
    """A currency's code starts with its country's. A name that several share, such as $, fits each of them."""
    currency = money.normal.rpartition(" ")[2]
    if currency == "EUR":
        return _where(lambda each: each.currencies["cent"] == currency)
    names = [name for name, usual in region("US").currencies.items() if usual == currency and name != "cent"]
    shared = [] if currency in money.text else names
    return _where(lambda each: each.code in {currency[:2], *(each.currencies[name][:2] for name in shared)})


def _by_decimal_mark(money: Value) -> set[str]:
    cents = re.search(r"\d([.,])\d\d(?!\d)", money.text)
    return _where(lambda each: each.decimal_comma == (cents[1] == ",")) if cents else set()


def _by_date_order(date: Value) -> set[str]:
    written = re.match(r"(\d\d?)[/.-](\d\d?)[/.-]", date.text)
    first, second = (int(part) > 12 for part in written.groups()) if written else (False, False)
    return _where(lambda each: each.month_first == second) if first != second else set()


def _by_phone_number(phone: Value) -> set[str]:
    digits = re.sub(r"\D", "", phone.text)
    if len(digits) < _SHORTEST_NATIONAL_NUMBER:
        return set()
    if phone.normal.startswith("+"):
        return set(phonenumbers.region_codes_for_country_code(int(phone.normal.split()[0])))
    # North American numbers are known by their layout, since those in examples are not valid.
    if re.fullmatch(r"(1\D+)?\(?[2-9]\d\d\D+\d{3}\D\d{4}", phone.text):
        return {"US", "CA"}
    return _where(lambda each: _is_national_number(digits, each.code))


def _is_national_number(digits: str, code: str) -> bool:
    try:
        number = phonenumbers.parse(digits, code)
    except phonenumbers.NumberParseException:
        return False
    national = phonenumbers.format_number(number, phonenumbers.PhoneNumberFormat.NATIONAL)
    return phonenumbers.is_valid_number_for_region(number, code) and re.sub(r"\D", "", national) == digits


def _by_domain(address: Value) -> set[str]:
    ending = address.normal.partition("/")[0].rpartition(".")[2].upper().replace("UK", "GB")
    return ({ending} - _GENERIC_DOMAINS) & phonenumbers.SUPPORTED_REGIONS


_SIGNS = (
    ({Kind.MONEY}, _by_currency),
    ({Kind.MONEY}, _by_decimal_mark),
    ({Kind.PHONE}, _by_phone_number),
    ({Kind.DATE}, _by_date_order),
    ({Kind.EMAIL, Kind.LINK}, _by_domain),
)
