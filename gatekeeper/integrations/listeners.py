"""Who hears of what was signed: the forge, then the webhook and the heartbeat."""

from collections.abc import Callable, Iterable

from gatekeeper.core.text import Line
from gatekeeper.flows.news import Listener
from gatekeeper.integrations.forges import tell_forges
from gatekeeper.integrations.notices.notifier import Notifier


def listeners(show: Callable[[Iterable[Line]], None]) -> list[Listener]:
    """`show` gets what each has to say: what it opened or sent, and what it could not."""
    return [forge_listener(show), lambda news: Notifier(news, show).notify()]


def forge_listener(show: Callable[[Iterable[Line]], None]) -> Listener:
    return lambda news: show(tell_forges(news))
