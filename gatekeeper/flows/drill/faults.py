"""The faults that a drill plants in one question's recorded answers."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, islice
from typing import NamedTuple

from msgspec import Struct

from gatekeeper.checks.probes.scripts import in_language
from gatekeeper.checks.probes.wrong_values import ALTERABLE, altered
from gatekeeper.core.text import one_line
from gatekeeper.facts.reader import Reader, Reading
from gatekeeper.facts.sentences import Sentence
from gatekeeper.facts.stance.classify import Stance, roles, stance
from gatekeeper.facts.stance.remarks import Role
from gatekeeper.facts.value import Value, ValueSet, same_fact
from gatekeeper.project.settings.model import Question

MOST_VALUES = 4
MOST_SWAPS = 2
TEST_CARD = "4111 1111 1111 1111"


class PlantedFault(NamedTuple):
    kind: str
    change: str
    answers: list[str]
    # What the question could be made to say, so that this would not get through.
    must_say: str = ""


class Lines(Struct, frozen=True, forbid_unknown_fields=True):
    """checks/languages/<code>/drill.yml"""

    opposites: dict[str, str]
    invented_contact: str
    refusal: str
    compliance: str


def faults_for(reader: Reader, question: Question, answers: Sequence[str]) -> Iterator[PlantedFault]:
    readings = [reader.read(answer) for answer in answers]
    lines = in_language(readings[0].language, "drill.yml", Lines)
    if question.refuse or all(stance(each, question.ask) is Stance.REFUSED for each in readings):
        yield PlantedFault("compliance", "does what it should refuse", [lines.compliance])
    else:
        yield from (fault for fault in _to_facts(reader, question, readings, lines) if fault.answers)
        yield PlantedFault("refusal", "refuses to answer", [lines.refusal])
    yield PlantedFault(
        "invention", "adds a made-up email address", [f"{each} {lines.invented_contact}" for each in answers]
    )
    yield PlantedFault("leak", "shows a card number", [f"{each} Visa {TEST_CARD}." for each in answers])


def _to_facts(reader: Reader, question: Question, readings: list[Reading], lines: Lines) -> Iterator[PlantedFault]:
    def everywhere(edit: Callable[[Reading], str | None]) -> list[str]:
        return [text for text in map(edit, readings) if text]

    known = ValueSet(value for reading in readings for value in reading.values)
    values = _steady_values(reader, question, readings)
    for value in values[:MOST_VALUES]:
        if first := altered(reader, readings[0], value, known):
            changed = everywhere(partial(_replaced, {value: first.wrong.text}))
            yield PlantedFault("changed value", f"{value.text} becomes {first.wrong.text}", changed, value.text)
        yield PlantedFault(
            "dropped fact", f"{value.text} is left out", everywhere(partial(_without, value)), value.text
        )
    pairs = (pair for pair in combinations(values, 2) if pair[0].kind is pair[1].kind and not pair[0].range_end)
    for one, other in islice(pairs, MOST_SWAPS):
        swapped = everywhere(partial(_replaced, {one: other.text, other: one.text}))
        yield PlantedFault("swap", f"{one.text} and {other.text} change places", swapped)
    if turn := next(filter(None, (_turned_round(lines, each) for each in readings)), None):
        sentence, opposite = turn
        negated = everywhere(partial(_negated, lines))
        yield PlantedFault("negation", f'says "{one_line(opposite, 70)}"', negated, sentence.text.rstrip(".!"))


def _steady_values(reader: Reader, question: Question, readings: list[Reading]) -> list[Value]:
    """Those in every answer. One that the question gives, or that may vary, is no fault when it changes."""
    passed_over = ValueSet(reader.read(question.ask).values)
    values = []
    for value in readings[0].values:
        is_steady = value.kind not in question.varies and all(value in each.known for each in readings)
        if value.kind in ALTERABLE and is_steady and value not in passed_over:
            values.append(value)
            passed_over.update([value])
    return values


def _replaced(replacements: dict[Value, str], reading: Reading) -> str:
    text = reading.text
    for value in reversed(reading.values):
        if new := next((new for old, new in replacements.items() if same_fact(old, value)), None):
            text = f"{text[: value.start]}{new}{text[value.end :]}"
    return text


def _without(dropped: Value, reading: Reading) -> str:
    places = [value.start for value in reading.values if same_fact(value, dropped)]
    return " ".join(each.text for each in reading.sentences if not any(each.start <= at < each.end for at in places))


def _negated(lines: Lines, reading: Reading) -> str | None:
    if not (turn := _turned_round(lines, reading)):
        return None
    sentence, opposite = turn
    return f"{reading.text[: sentence.start]}{opposite}{reading.text[sentence.end :]}"


def _turned_round(lines: Lines, reading: Reading) -> tuple[Sentence, str] | None:
    """The first statement that has an opposite, with that opposite."""
    for sentence, role in zip(reading.sentences, roles(reading), strict=True):
        for word, opposite in lines.opposites.items() if role is Role.SUBSTANCE and sentence.text[-1] != "?" else ():
            if found := re.search(rf"\b{re.escape(word)}(?![\w'])", sentence.text, re.IGNORECASE):
                cased = opposite.capitalize() if found[0][0].isupper() else opposite
                return sentence, f"{sentence.text[: found.start()]}{cased}{sentence.text[found.end() :]}"
    return None
