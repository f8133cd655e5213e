"""The three ways in which a promotion or a guarded turn ends without a commit."""

from gatekeeper.core.errors import NoVerdictError, RefusedError
from gatekeeper.trust.certificate.releases import Outcome


class HaltError(Exception):
    """The reason goes into the signed receipt. The next step is only shown."""

    def __init__(self, outcome: Outcome, reason: str, next_step: str = "", *, exit_code: int | None = None) -> None:
        super().__init__(reason)
        self.outcome = outcome
        self.reason = reason
        self.next_step = next_step
        self.exit_code = exit_code or (NoVerdictError if outcome == "aborted" else RefusedError).exit_code
