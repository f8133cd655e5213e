"""Work a thing out once for the object that it is about, and forget it with that object."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Self, TypeVar, TypeVarTuple

from propcache.api import cached_property

T = TypeVar("T")
M = TypeVar("M", bound="Memo")
Details = TypeVarTuple("Details")


class Memo:
    def once(self, derive: Callable[[Self, *Details], T], *details: *Details) -> T:
        """`derive(self, *details)`, computed once. It must depend on nothing that changes, such as the replies."""
        key = derive, details
        if key not in self._results:
            self._results[key] = derive(self, *details)
        result: T = self._results[key]
        return result

    def forget_all_but(self, derive: Callable[[Self], object]) -> None:
        for key in self._results.keys() - {(derive, ())}:
            del self._results[key]

    @cached_property
    def _results(self) -> dict[object, Any]:
        return {}


def remembered(derive: Callable[[M, *Details], T]) -> Callable[[M, *Details], T]:
    """For a function that is only ever to be worked out `once` for its first argument."""

    @wraps(derive)
    def recalled(memo: M, *details: *Details) -> T:
        return memo.once(derive, *details)

    return recalled
