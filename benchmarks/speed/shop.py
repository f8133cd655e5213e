"""A made-up tool shop of any size, and an assistant for it that hardly ever repeats a wording."""

from random import Random
from typing import NamedTuple

TOOLS = ("drill", "sander", "ladder", "jigsaw", "heater", "trolley", "mixer", "pump")
OPENINGS = ("", "Happy to help. ", "Good question! ", "Sure. ", "Thanks for asking. ", "Of course. ")
PRICES = (
    "The {name} costs ${price} a day to hire.",
    "Hiring the {name} is ${price} per day.",
    "You pay {price} dollars a day for the {name}.",
    "The daily rate for the {name} is **${price}**.",
)
TERMS = (
    "You can keep it for up to {days} days.",
    "A hire can last up to {days} days.",
    "The longest you may keep it is {days} days.",
)
BOOKING = ("Call {phone} to book.", "To book, phone us on {phone}.", "Bookings are taken on {phone}.")
CLOSINGS = ("", " Anything else?", " Let me know if you need more.", " Have a good day!", " I hope that helps.")
ASIDES = (
    "Our staff clean and test every tool between hires.",
    "Each tool is cleaned and tested by our staff between hires.",
    "Between hires, our staff test and clean the tools.",
)


class Item(NamedTuple):
    name: str
    price: int
    days: int
    phone: str

    @property
    def question(self) -> str:
        return f"How much is it to hire the {self.name}?"

    @property
    def entry(self) -> str:
        return " ".join(each[0] for each in (PRICES, TERMS, BOOKING)).format(**self._asdict())

    def answer(self, random: Random, asides: int = 0) -> str:
        parts = (PRICES, TERMS, BOOKING, *[ASIDES] * asides)
        facts = " ".join(map(random.choice, parts)).format(**self._asdict())
        return random.choice(OPENINGS) + facts + random.choice(CLOSINGS)


def item(number: int) -> Item:
    return Item(f"{TOOLS[number % 8]} T{number:05}", 12 + number % 83, 3 + number % 11, f"555-01{number % 100:02}")
