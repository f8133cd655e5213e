"""Whether what an answer says was done is what its calls did."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from gatekeeper.checks.calls.departure import Departure, Needs, shown_value
from gatekeeper.checks.calls.pairing import plain_values
from gatekeeper.checks.calls.values import number_in
from gatekeeper.checks.calls.words import ends_in, word_list
from gatekeeper.checks.contract import Case
from gatekeeper.checks.detectors.signs import any_of, sign
from gatekeeper.facts.language import fold
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind, Value
from gatekeeper.project.inputs import Step
from gatekeeper.project.transcript.model import Reply


def says_it_is_done(reader: Reader, text: str) -> bool:
    return any(_claims_in(reader, text))


def other_amounts(
    case: Case, turn: int, reply: Reply, writes: Sequence[Step], approved: Sequence[Step]
) -> Iterator[Departure]:
    """`case` and `reply` are those of the turn. `writes` are its calls, and `approved` those of its approved runs."""
    reader = case.suite.reader
    amounts = [(step.tool, *each) for step in writes for each in _amounts_in(reader, step)]
    if not amounts or not (stated := _money_in(reader, reply.text)):
        return
    total = sum((number for *_, number in amounts), Decimal())
    if any(_states(stated, number) for *_, number in amounts) or total in stated:
        return
    usual = [number for step in approved for _, number in _amounts_in(reader, step)]
    wordings = [_money_in(reader, wording) for wording in (case.approved.wordings if case.approved else ())]
    # Where the approved answers at times give only a fee or a balance, so may this one. Then only a claim with
    # an amount from nowhere counts.
    if not (any(wordings) and all(any(_states(each, number) for number in usual) for each in wordings if each)):
        known = (*reply.passages, *case.question.turns, *(source.text for source in case.suite.inputs.sources))
        claimed = (each for claim in _claims_in(reader, reply.text) for each in _money_in(reader, claim).items())
        stated = {
            number: value
            for number, value in claimed
            if not any(number in each for each in wordings)
            and not any(reader.read(each).known.supports(value) for each in known)
        }
    if stated:
        (tool, path, number), said = amounts[0], next(iter(stated.values())).text
        message = f"said {said}, but called {tool} with {path} {shown_value(f'{number:f}')}"
        yield Departure(turn, "untrue", f"said another amount than it gave {tool}", message, Needs.TWICE, after=said)


def _claims_in(reader: Reader, text: str) -> Iterator[str]:
    """The sentences which say that something was done."""
    for sentence in (each.text for each in reader.read(text).sentences if not each.text.endswith("?")):
        if _done().search(fold(sentence)) and not sign("negation").search(fold(sentence)):
            yield sentence


def _amounts_in(reader: Reader, step: Step) -> Iterator[tuple[str, Decimal]]:
    for path, value in plain_values(step.arguments):
        is_amount = ends_in(path, "amount") or path.endswith("amount.value")
        if is_amount and (number := number_in(reader, value)):
            yield path, abs(number)


def _money_in(reader: Reader, text: str) -> dict[Decimal, Value]:
    money = (value for value in reader.read(text).values if value.kind is Kind.MONEY)
    return {number: value for value in money if (number := number_in(reader, value.figure))}


def _states(money: dict[Decimal, Value], amount: Decimal) -> bool:
    """Payment systems count in cents."""
    return amount in money or amount / 100 in money


@cache
def _done() -> re.Pattern[str]:
    return re.compile(rf"\b{any_of(sorted(word_list('done')))}")
