import contextlib

import pytest

from tests.support.wire import Sent, Wire


@pytest.fixture
def wire():
    """Starts a server. Given replies, it sends them in order and then repeats the last."""
    with contextlib.ExitStack() as servers:

        def start(*replies, tls=None):
            queue = list(replies)

            def respond(seen):
                reply = queue.pop(0) if len(queue) > 1 else queue[0]
                return reply if isinstance(reply, Sent | None) else reply(seen)

            return servers.enter_context(Wire(respond, tls))

        yield start
