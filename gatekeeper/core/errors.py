"""The ways a command ends badly: three errors, each with its exit code and a message for the user."""

from typing import ClassVar


class GatekeeperError(Exception):
    """Names the cause and, where there is one, the next step."""

    exit_code: ClassVar[int]

    def __init__(self, cause: str, next_step: str = "") -> None:
        super().__init__(cause, next_step)
        self.cause = cause
        self.next_step = next_step

    def __str__(self) -> str:
        return f"{self.cause}\n{self.next_step}".rstrip()


class RefusedError(GatekeeperError):
    """The answer is no: failed, revoked, forged or for another image."""

    exit_code = 1


class UsageError(GatekeeperError):
    """The command or the settings are wrong."""

    exit_code = 2


class NoVerdictError(GatekeeperError):
    """The gate could not tell: the agent is unreachable, or evidence is missing or lapsed."""

    exit_code = 3
