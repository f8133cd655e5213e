"""How a call's arguments depart from those of the approved calls. What they agreed on stays, and the rest may vary."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from gatekeeper.checks.calls.clock import Clock
from gatekeeper.checks.calls.departure import FEWEST_WITNESSES, Needs, shown_value
from gatekeeper.checks.calls.pairing import grouped, leaves, paired
from gatekeeper.checks.calls.values import number_in, only_value, same_value
from gatekeeper.checks.calls.words import ends_in
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind

_FIGURE = re.compile(r"\d(?:[\d,.:-]*\d)?")
_WORDS_IN_A_PHRASE = 3
_NEARLY_ALL = 0.75
_NOTHING: tuple[object, ...] = (None, "", [], {}, False)


class ArgumentChange(NamedTuple):
    # Such as `items[].sku`.
    path: str
    # Empty where the approved calls had no such argument, or this one has none.
    before: str
    after: str
    needs: Needs


class Arguments:
    def __init__(self, reader: Reader, clock: Clock, varies: Sequence[str]) -> None:
        self._reader, self._clock, self._varies = reader, clock, varies

    def changes(self, approved: Sequence[object], given: object, path: str = "") -> Iterator[ArgumentChange]:
        """`approved` has the value that each approved call had here, or None."""
        present = [each for each in approved if not _is_nothing(each)]
        if _is_nothing(given):
            if len(present) == len(approved):
                yield from self._dropped(present, given, path)
        elif not present:
            if path or not isinstance(given, dict):
                yield from self._added(approved[0], given, path)
            else:
                yield from self._in_mapping([{}], given, path)
        elif isinstance(given, dict) and (mappings := [each for each in present if isinstance(each, dict)]):
            yield from self._in_mapping(mappings, given, path)
        elif isinstance(given, list) and (lists := [each for each in present if isinstance(each, list)]):
            yield from self._in_list(lists, given, path)
        else:
            is_seldom_given = len(present) < min(FEWEST_WITNESSES, len(approved))
            for change in self._in_value(present, given, path):
                yield change._replace(needs=Needs.USUALLY) if is_seldom_given else change

    def _in_mapping(
        self, approved: list[dict[str, object]], given: dict[str, object], path: str
    ) -> Iterator[ArgumentChange]:
        for name in dict.fromkeys(name for each in (*approved, given) for name in each):
            yield from self.changes(
                [each.get(name) for each in approved], given.get(name), f"{path}.{name}".lstrip(".")
            )

    def _in_list(self, approved: list[list[object]], given: list[object], path: str) -> Iterator[ArgumentChange]:
        """Items may come in any order."""
        groups = grouped(approved, leaves)
        pairs = paired([[*map(leaves, group)] for group in groups], [*map(leaves, given)])
        for item, group in pairs.items():
            if len(groups[group]) == len(approved):
                yield from self.changes(groups[group], given[item], f"{path}[]")
        if len(lengths := set(map(len, approved))) == 1 and len(given) not in lengths and not _is_free_text(path):
            yield ArgumentChange(path, shown_value(approved[0]), shown_value(given), Needs.TWICE)

    def _in_value(self, approved: list[object], given: object, path: str) -> Iterator[ArgumentChange]:
        same = partial(same_value, self._reader)
        usual = max(approved, key=lambda one: sum(same(one, other) for other in approved))
        if any(same(each, given) for each in approved) or self._is_live(usual, given, path):
            return
        share = sum(same(usual, each) for each in approved) / len(approved)
        is_worded = " " in f"{usual}{given}" if _is_free_text(path) else len(str(usual).split()) >= _WORDS_IN_A_PHRASE
        whole = partial(ArgumentChange, path, shown_value(usual), shown_value(given))
        if share == 1 and not is_worded:
            # Eight runs may agree by luck on a choice such as a priority. On an amount or an id they do not.
            yield whole(Needs.TWICE if _is_exact(usual) else Needs.OFTEN)
        elif (swap := _swapped_figure(approved, given)) and not self._clock.is_in(usual):
            yield ArgumentChange(path, *swap, Needs.OFTEN)
        # One odd run among the approved ones does not set an amount free.
        elif (share == 1 or (share >= _NEARLY_ALL and _is_exact(usual))) and not _is_free_text(path):
            yield whole(Needs.USUALLY)

    def _dropped(self, approved: list[object], given: object, path: str) -> Iterator[ArgumentChange]:
        if not path and isinstance(approved[0], dict):
            yield from self._in_mapping([each for each in approved if isinstance(each, dict)], {}, path)
        elif not _is_free_text(path):
            # A model may leave out an argument that only repeats the tool's default.
            needs = Needs.OFTEN if given is False or _is_exact(approved[0]) else Needs.USUALLY
            yield ArgumentChange(path, shown_value(approved[0]), "false" if given is False else "", needs)

    def _added(self, approved: object, given: object, path: str) -> Iterator[ArgumentChange]:
        if not _is_free_text(path):
            yield ArgumentChange(path, "false" if approved is False else "", shown_value(given), Needs.OFTEN)

    def _is_live(self, approved: object, given: object, path: str) -> bool:
        if self._clock.explains(approved, given):
            return True
        if not self._varies:
            return False
        if number_in(self._reader, approved) is not None and number_in(self._reader, given) is not None:
            # An amount comes without its currency, so only its name tells it from an id.
            is_money = ends_in(path, "amount") or ends_in(path, "price")
            return Kind.NUMBER in self._varies or (Kind.MONEY in self._varies and is_money)
        values = (only_value(self._reader, each) for each in (approved, given))
        return all(value and value.kind in self._varies for value in values)


def _is_nothing(value: object) -> bool:
    """Leaving an argument out says the same as these. Zero is an amount."""
    return any(type(value) is type(each) and value == each for each in _NOTHING)


def _is_exact(value: object) -> bool:
    """An amount, an id or an address for email."""
    return bool(_FIGURE.search(str(value))) or "@" in str(value)


def _is_free_text(path: str) -> bool:
    """Then it is in the model's own words, even if all approved runs chose the same ones."""
    return ends_in(path, "free_text")


def _swapped_figure(approved: list[object], given: object) -> tuple[str, str] | None:
    """However a note is worded, the order number that all approved ones gave must not turn into another."""
    *known, own = ({figure.replace(",", "") for figure in _FIGURE.findall(str(each))} for each in (*approved, given))
    lost = sorted(figure for figure in set.intersection(*known) - own if len(figure) > 2)
    new = sorted(figure for figure in own.difference(*known) if len(figure) > 2)
    return (lost[0], new[0]) if lost and new else None
