"""The words with which a language writes values, made ready for look-up."""

from decimal import Decimal
from functools import cache
from typing import NamedTuple

import msgspec

from gatekeeper.core.resources import load_bundled
from gatekeeper.facts.language import basics, fold
from gatekeeper.facts.scan.phrases import PhraseTable, by_meaning, listed
from gatekeeper.facts.scan.region import region
from gatekeeper.facts.value import Kind

Words = frozenset[str]
Lists = dict[str, list[str]]


class Unit(NamedTuple):
    kind: Kind
    base: str
    size: Decimal


class NumberWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    cardinals: Words = frozenset()
    others: dict[str, Decimal] = {}
    digits: dict[str, str] = {}
    repeats: dict[str, int] = {}
    joiners: Words = frozenset()
    decimal_points: Words = frozenset()
    minus: Words = frozenset()
    before_minus: Words = frozenset()
    comma_groups_thousands: bool = False
    articles: Words = frozenset()
    pronoun_one: Words = frozenset()
    before_pronoun_one: Words = frozenset()
    after_counted_one: Words = frozenset()
    scales: dict[str, Decimal] = {}
    vague: Words = frozenset()
    fractions: dict[Decimal, list[str]] = {}
    added_fractions: dict[Decimal, list[str]] = {}
    ordinals: dict[str, int] = {}
    ordinal_endings: list[str] = []
    labels: Words = frozenset()
    headings: Words = frozenset()


class AmountWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    units: Lists = {}
    currencies: Lists = {}
    before_unit: Words = frozenset()
    not_after_article: Words = frozenset()
    determiners: Words = frozenset()
    before_single_period: Words = frozenset()
    single_periods: Words = frozenset()
    compounds: Words = frozenset()
    age_groups: Words = frozenset()
    money_or_weight: Words = frozenset()
    money_cues: Words = frozenset()
    weight_cues: Words = frozenset()
    per: list[str] = []
    periods: Lists = {}
    period_adverbs: Lists = {}
    not_a_rate: list[str] = []


class TimeWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    halves: Lists = {}
    halves_before: dict[str, str] = {}
    on_the_hour: list[str] = []
    hour_units: Words = frozenset()
    cues: Words = frozenset()
    cues_before_hours: Words = frozenset()
    before_hour: dict[int, list[str]] = {}
    after_hour: dict[int, list[str]] = {}


class DateWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    months: dict[int, list[str]] = {}
    weekdays: Lists = {}
    also_words: Words = frozenset()
    of: list[str] = []
    of_any_month: list[str] = []
    the: Words = frozenset()
    cues: Words = frozenset()


class ContactWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    phone_cues: Words = frozenset()
    before_short_code: Words = frozenset()
    reference_cues: Words = frozenset()
    before_phone: Words = frozenset()
    at: list[str] = []
    dot: list[str] = []
    streets_after_name: Lists = {}
    streets_before_name: Lists = {}
    plain_streets: Words = frozenset()
    street_words: Lists = {}
    before_house_number: list[str] = []
    boxes: list[str] = []


class RangeWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    to: Words = frozenset()
    between: Words = frozenset()
    both: Words = frozenset()
    either: Words = frozenset()


class NameWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    joiners: list[str] = []
    openers: Words = frozenset()


class ValueWords(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/<code>/values.yml, where each list is explained."""

    numbers: NumberWords = NumberWords()
    amounts: AmountWords = AmountWords()
    times: TimeWords = TimeWords()
    dates: DateWords = DateWords()
    contacts: ContactWords = ContactWords()
    ranges: RangeWords = RangeWords()
    names: NameWords = NameWords()
    read_as: Lists = {}
    not_values: list[str] = []


class Symbols(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/symbols.yml: what is written alike in every language."""

    sizes: dict[str, str]
    units: Lists
    only_when_joined: Words
    currencies: Lists
    currency_codes: str
    hundredths: Lists
    scales: dict[str, Decimal]
    halves: Lists
    domain_endings: str
    file_endings: Words


def symbols() -> Symbols:
    return load_bundled("checks/languages/symbols.yml", Symbols)


_KIND_OF_BASE = {
    **dict.fromkeys(("second", "month", "business day", "business hour"), Kind.DURATION),
    "%": Kind.PERCENT,
    "age": Kind.NUMBER,
}


class Vocabulary:
    """One language's words as one region uses them. With no language, it holds only the symbols."""

    def __init__(self, language: str | None, region_code: str) -> None:
        said = load_bundled(f"checks/languages/{language}/values.yml", ValueWords) if language else ValueWords()
        self.language = language
        self.region = region(region_code)
        self.symbols = shared = symbols()
        self.stop_words = basics(language).stop_words if language else frozenset()
        self.numbers, self.amounts, self.times, self.dates = said.numbers, said.amounts, said.times, said.dates
        self.contacts, self.ranges, self.names = said.contacts, said.ranges, said.names

        self.cardinals = {fold(word): word for word in said.numbers.cardinals}
        self.fractions = PhraseTable(by_meaning(said.numbers.fractions))
        self.added_fractions = PhraseTable(by_meaning(said.numbers.added_fractions))
        self.ordinal_endings = listed(said.numbers.ordinal_endings)

        signs = by_meaning(shared.currencies) + [(code, code) for code in shared.currency_codes.split()]
        self.currency_signs = {fold(sign): self._currency(name) for sign, name in signs}
        currencies = signs + by_meaning(shared.hundredths) + by_meaning(said.amounts.currencies)
        self.units = PhraseTable(
            [(phrase, self._currency(name)) for phrase, name in currencies]
            + [(phrase, self.unit(name)) for phrase, name in by_meaning(shared.units) + by_meaning(said.amounts.units)]
        )
        self.per = listed(["/", *said.amounts.per])
        self.periods = PhraseTable(by_meaning(said.amounts.periods))
        self.period_adverbs = PhraseTable(by_meaning(said.amounts.period_adverbs))
        self.not_a_rate = listed(said.amounts.not_a_rate)

        self.halves = PhraseTable(by_meaning(shared.halves) + by_meaning(said.times.halves))
        self.on_the_hour = listed(said.times.on_the_hour)
        self.before_hour = PhraseTable(by_meaning(said.times.before_hour))
        self.after_hour = PhraseTable(by_meaning(said.times.after_hour))

        self.months = dict(by_meaning(said.dates.months))
        self.weekdays = dict(by_meaning(said.dates.weekdays))
        self.of = listed(said.dates.of)
        self.of_any_month = listed(said.dates.of_any_month)

        self.streets_after_name = dict(by_meaning(said.contacts.streets_after_name))
        self.streets_before_name = PhraseTable(by_meaning(said.contacts.streets_before_name))
        self.street_words = dict(by_meaning(said.contacts.street_words))
        self.before_house_number = listed(said.contacts.before_house_number)
        self.boxes = listed(said.contacts.boxes)

        self.idioms = PhraseTable(by_meaning(said.read_as) + [(phrase, "") for phrase in said.not_values])

    def unit(self, name: str) -> Unit:
        size, _, base = self.symbols.sizes.get(name, f"1 {name}").partition(" ")
        return Unit(_KIND_OF_BASE.get(base, Kind.QUANTITY), base, Decimal(size))

    def _currency(self, name: str) -> Unit:
        size = Decimal("0.01" if name in self.symbols.hundredths else 1)
        return Unit(Kind.MONEY, self.region.currencies.get(name, name), size)


@cache
def vocabulary(language: str | None, region_code: str) -> Vocabulary:
    return Vocabulary(language, region_code)
