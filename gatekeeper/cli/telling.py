"""Where `recheck` and `revoke` tell GitLab. python-gitlab is imported only where there is a GitLab to tell."""

from collections.abc import Iterator
from contextlib import contextmanager

from gatekeeper.cli.console import show
from gatekeeper.errors import GatekeeperError, NoVerdictError
from gatekeeper.gate.recheck import Recheck
from gatekeeper.gate.subject import Subject
from gatekeeper.gitlab.server import configured_server
from gatekeeper.ledger.ledger import Ledger


def tell_gitlab(ledger: Ledger, subject: Subject, news: Recheck | NoVerdictError | None = None) -> None:
    if server := configured_server():
        from gatekeeper.gitlab.tell import tell

        show(tell(server, ledger, subject, news))


@contextmanager
def telling_gitlab_of_errors(ledger: Ledger, subject: Subject) -> Iterator[None]:
    """A run that breaks off may have stored a revocation first, or follow one whose incident is still owed."""
    try:
        yield
    except (GatekeeperError, OSError) as problem:
        tell_gitlab(ledger, subject, problem if isinstance(problem, NoVerdictError) else None)
        raise
