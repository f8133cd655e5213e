"""How code deep inside a protocol says that there is no answer."""

from string import ascii_letters, digits, punctuation
from typing import Any, Literal

from gatekeeper.agents.provider_errors import is_blocked, is_busy
from gatekeeper.core.text import printable
from gatekeeper.project.transcript.model import Failure

Kind = Literal["unreachable", "timeout", "status", "error", "no_answer", "oversized", "cut_short", "unsupported"]


class FailedError(Exception):
    """`may_pass` is set where asking again can help, and `wait` where the agent said when."""

    def __init__(self, kind: Kind, detail: str, *, may_pass: bool = False, wait: float | None = None) -> None:
        super().__init__(detail)
        self.failure = Failure(kind, printable(detail))
        self.may_pass = may_pass
        self.wait = wait


class BlockedError(FailedError):
    """The model's provider turned the question down, which is a refusal and not an outage."""


def cut_short() -> FailedError:
    return FailedError("cut_short", "The stream stopped before its end.")


def reported(error: Any) -> FailedError:
    """An error that came under HTTP 200, in a body or in mid-stream."""
    failed = BlockedError if is_blocked(error) else FailedError
    return failed("error", f"The agent reported an error: {message_of(error)}", may_pass=is_busy(error))


def no_answer(what: str, document: Any) -> FailedError:
    match document:
        case dict() if document:
            instead = f"its keys are {quoted(', '.join(document))}"
        case list() if document:
            instead = "it is a list"
        case _:
            instead = "it is empty" if not document else "it is a single value"
    return FailedError("no_answer", f"The reply has no {what}; {instead}.")


def message_of(error: Any) -> str:
    match error:
        case {"message": inner} | {"error": inner} | {"detail": inner}:
            return message_of(inner)
    return quoted(str(error))


def quoted(text: str, limit: int = 200) -> str:
    line = " ".join(text.split())
    return printable(line if len(line) <= limit else f"{without_last_word(line[:limit])}…")


def without_last_word(shortened: str) -> str:
    """It may be half of a secret, which masking would not know."""
    return shortened.rstrip(ascii_letters + digits + punctuation).rstrip()
