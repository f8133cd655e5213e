"""Who hears of a re-check or a revocation: GitLab, the webhook and the heartbeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from gatekeeper.cli.console import say, show
from gatekeeper.core.errors import GatekeeperError, NoVerdictError
from gatekeeper.flows.lookup import Choice
from gatekeeper.flows.recheck import Recheck
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.integrations.notices.notifier import Notifier
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.ledger import Ledger


class Teller:
    """Speaks only after the ledger holds the result, so nothing that goes wrong here can lose it."""

    def __init__(self, config: Path) -> None:
        self._notifier = Notifier(config, say)
        self._signing_for: tuple[Ledger, Choice] | None = None

    def concerns(self, ledger: Ledger, choice: Choice, key: SigningKey | None = None) -> None:
        """Without a key the run only observes, and opens no incident."""
        self._notifier.concerns(ledger, choice.certificate.claim.agent, choice.environment)
        self._notifier.key = key
        self._signing_for = (ledger, choice) if key else None

    def tell_of_recheck(self, result: Recheck) -> None:
        self._tell_gitlab(result)
        self._notifier.after_recheck(result)

    def tell_of_revocation(self) -> None:
        self._tell_gitlab(None)
        self._notifier.send_due()

    @contextmanager
    def telling_of_errors(self) -> Iterator[None]:
        """A run that breaks off may have stored a revocation first, or follow one whose incident is still owed."""
        with self._notifier.telling_of_errors():
            try:
                yield
            except (GatekeeperError, OSError) as problem:
                self._tell_gitlab(problem if isinstance(problem, NoVerdictError) else None)
                raise

    def _tell_gitlab(self, news: Recheck | NoVerdictError | None) -> None:
        if self._signing_for and (server := configured_server()):
            from gatekeeper.integrations.gitlab.notify import tell

            show(tell(server, *self._signing_for, news))
