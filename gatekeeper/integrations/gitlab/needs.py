"""One thing that a project needs. `doctor` lists these, and `setup` makes those that it can."""

from collections.abc import Callable
from typing import NamedTuple


class Need(NamedTuple):
    name: str
    # Empty where all is well.
    fault: str = ""
    cure: str = ""
    # None where only a person can do it.
    make: Callable[[], object] | None = None
