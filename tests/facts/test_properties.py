"""Seeded properties: restyling keeps facts, editing a value changes them, and no text breaks the reader."""

import random
from itertools import pairwise

import pytest

from gatekeeper.facts.reader import Reader
from gatekeeper.facts.stance.classify import roles, stance
from gatekeeper.facts.value import Kind

WORDS = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"]
# Each fact is a number from 2 to 11, in the ways that it may be written.
SPELLINGS = [
    lambda n: [f"${n}", f"${n}.00", f"{n} dollars", f"USD {n}", f"{WORDS[n - 2]} dollars", f"{n * 100} cents"],
    lambda n: [f"{n} weeks", f"{n * 7} days", f"{WORDS[n - 2]} weeks", f"{n} wks"],
    lambda n: [f"{n} pm", f"{n}:00 p.m.", f"{n + 12}:00", f"{n}PM", f"{WORDS[n - 2]} o'clock in the evening"],
    lambda n: [f"{n}%", f"{n} percent", f"{n}.0 %", f"{WORDS[n - 2]} per cent"],
    lambda n: [f"June {n}", f"{n} June", f"Jun. {n}, 2026", f"2026-06-{n:02}", f"6/{n}/2026"],
    lambda n: [f"202-555-01{n:02}", f"(202) 555-01{n:02}", f"+1 202 555 01{n:02}", f"202.555.01{n:02}"],
    lambda n: [f"{n} kg", f"{n}kg", f"{n},000 grams", f"{WORDS[n - 2]} kilos"],
    lambda n: [f"x.com/p{n}", f"https://www.x.com/p{n}/", f"[this page](https://x.com/p{n})"],
]
FULL_WIDTH = str.maketrans("0123456789", "０１２３４５６７８９")
LAYOUTS = [
    lambda facts: " ".join(f"It is {fact}, they say." for fact in facts),
    lambda facts: "\n".join(f"{place}. **{fact}** [{place}]" for place, fact in enumerate(facts, 1)),
    lambda facts: "## Details\n" + "\n".join(f"- *Item:* {fact} ✅" for fact in facts),
    lambda facts: "| Thing | Detail |\n|---|---|\n" + "\n".join(f"| item | {fact} |" for fact in facts),
    lambda facts: "; ".join(facts).upper(),
    lambda facts: "; ".join(facts).lower().replace(" ", "\u00a0"),
    lambda facts: "; ".join(facts).translate(FULL_WIDTH),
]


def reading(chance, numbers):
    facts = [chance.choice(spell(number)) for spell, number in zip(SPELLINGS, numbers, strict=True)]
    chance.shuffle(facts)
    return Reader().read(chance.choice(LAYOUTS)(facts))


def lost(old, new):
    return [value.text for value in old.values if value.kind is not Kind.NAME and value not in new.known]


def test_restyling_keeps_every_fact():
    chance = random.Random(1)
    for _ in range(400):
        numbers = [chance.randint(2, 11) for _ in SPELLINGS]
        one, other = reading(chance, numbers), reading(chance, numbers)
        assert lost(one, other) == lost(other, one) == [], (one.text, other.text)


def test_editing_a_value_changes_that_fact_alone():
    chance = random.Random(2)
    for _ in range(400):
        numbers = [chance.randint(2, 10) for _ in SPELLINGS]
        edited = numbers.copy()
        edited[chance.randrange(len(edited))] += 1
        one, other = reading(chance, numbers), reading(chance, edited)
        assert len(lost(one, other)) == len(lost(other, one)) == 1, (one.text, other.text)


SCRAPS = """
0 1 2 7 12 24 30 31 99 555 0142 2025 1.5 1,000 9:30 24:00 00 99999999999999999999 $ £ % + - – / . , : ( ) [ ] * _ |
@ # ' " \0 \ud800 İ ß ½ ² ٣ 分 x h m s k p F st th am pm a an one two twenty hundred million point half and to or
between at the of per day days hour month may march mon call dot street po box TKT com http:// but sorry I can't
de la las y media un mil euros calle marzo no puedo step first year in
"""


@pytest.mark.parametrize("region", ["US", "ES"])
def test_any_jumble_is_read_into_ordered_values_that_point_at_their_text(region):
    chance = random.Random(3)
    reader = Reader(region)
    scraps = [*SCRAPS.split(), "\n"]
    for _ in range(4000):
        text = "".join(chance.choice(scraps) + chance.choice(("", " ", " ")) for _ in range(chance.randint(1, 9)))
        found = reader.read(text)
        for value in found.values:
            assert value.text == found.text[value.start : value.end] != "", text
            assert value in found.known, text
        assert all(one.end <= other.start for one, other in pairwise(found.values)), text
        assert len(roles(found)) == len(found.sentences)
        stance(found, text)
