"""Regular expressions that users write. They run on what an agent says, so one that backtracks must be stopped."""

from collections.abc import Iterator
from contextlib import contextmanager

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import one_line

LONGEST_SECONDS = 2


class UserPattern:
    def __init__(self, written: str) -> None:
        # Unlike `re`, it takes a time limit.
        import regex

        self._compiled = regex.compile(written)

    def is_in(self, text: str) -> bool:
        with self._in_time():
            return bool(self._compiled.search(text, timeout=LONGEST_SECONDS))

    def spans(self, text: str) -> list[tuple[int, int]]:
        with self._in_time():
            return [found.span() for found in self._compiled.finditer(text, timeout=LONGEST_SECONDS) if found[0]]

    @contextmanager
    def _in_time(self) -> Iterator[None]:
        try:
            yield
        except (TimeoutError, MemoryError):
            raise NoVerdictError(
                f"The pattern `{one_line(self._compiled.pattern)}` took over {LONGEST_SECONDS} seconds on one text.",
                "Rewrite it so that no stretch of text can match in two ways, as it can in (a|aa)+.",
            ) from None
