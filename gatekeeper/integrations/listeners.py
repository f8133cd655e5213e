"""Who hears of what was signed: the forge, then the webhook and the heartbeat."""

from collections.abc import Callable, Iterable, Iterator

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.core.text import Line
from gatekeeper.flows.news import Listener, News
from gatekeeper.integrations.gitlab.server import configured_server
from gatekeeper.integrations.notices.notifier import Notifier


def listeners(show: Callable[[Iterable[Line]], None]) -> list[Listener]:
    """`show` gets what each has to say: what it opened or sent, and what it could not."""
    return [forge_listener(show), lambda news: Notifier(news, show).notify()]


def forge_listener(show: Callable[[Iterable[Line]], None]) -> Listener:
    return lambda news: show(_tell_gitlab(news))


def _tell_gitlab(news: News) -> Iterator[Line]:
    """A run that only observes opens no incident."""
    if news.ledger and news.choice and news.key and (server := configured_server()):
        from gatekeeper.integrations.gitlab.notify import tell

        outage = news.error if isinstance(news.error, NoVerdictError) else None
        yield from tell(server, news.ledger, news.choice, news.result or outage)
