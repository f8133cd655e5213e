"""One thing that a project needs. `doctor` lists these, and `setup` makes those that it can."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Need(NamedTuple):
    name: str
    # Empty where all is well.
    fault: str = ""
    cure: str = ""
    # None where only a person can do it.
    make: Callable[[], object] | None = None


def need(name: str, faults: Mapping[str, object], cure: str, make: Callable[[], object] | None = None) -> Need:
    """Each fault comes with whether it holds."""
    found = [fault for fault, holds in faults.items() if holds]
    return Need(name, "; ".join(found), cure, make) if found else Need(name)
