"""Whether a quantity is a known one, rounded into the other system of units."""

from bisect import bisect_left
from collections import defaultdict

# Each imperial base unit, as (metric base unit, factor, offset).
_TO_METRIC = {
    "lb": ("g", 453.592, 0.0),
    "in": ("m", 0.0254, 0.0),
    "mile": ("m", 1609.344, 0.0),
    "fl oz": ("l", 0.02957, 0.0),
    "gallon": ("l", 3.785, 0.0),
    "mph": ("km/h", 1.609, 0.0),
    "ft2": ("m2", 0.0929, 0.0),
    "°F": ("°C", 5 / 9, -160 / 9),
    "degree": ("°C", 5 / 9, -160 / 9),
}
_ROUNDING = 0.03
_ROUNDING_IN_DEGREES = 0.6


class Conversions:
    def __init__(self) -> None:
        self._amounts: defaultdict[tuple[str, bool], list[float]] = defaultdict(list)
        self._is_sorted = True

    def add(self, normal: str) -> None:
        amount, unit, is_imperial = _in_metric(normal)
        self._amounts[unit, is_imperial].append(amount)
        self._is_sorted = False

    def __contains__(self, normal: str) -> bool:
        if not self._is_sorted:
            for each in self._amounts.values():
                each.sort()
            self._is_sorted = True
        amount, unit, is_imperial = _in_metric(normal)
        others = self._amounts.get((unit, not is_imperial), [])
        slack = _ROUNDING_IN_DEGREES if unit == "°C" and amount < 100 else abs(amount) * _ROUNDING
        nearest = bisect_left(others, amount - slack)
        return nearest < len(others) and others[nearest] <= amount + slack


def _in_metric(normal: str) -> tuple[float, str, bool]:
    amount, _, unit = normal.partition(" ")
    metric, factor, offset = _TO_METRIC.get(unit, (unit, 1.0, 0.0))
    return float(amount) * factor + offset, metric, unit in _TO_METRIC
