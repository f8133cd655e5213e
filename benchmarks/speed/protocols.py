"""Serve the shop's assistant over one protocol, streamed where it can be, and print the `agent` settings for it."""

import json
import logging
import re
import signal
import sys

from benchmarks.speed.agent import answer
from tests.support.protocols import PROTOCOLS, serve
from tests.support.sdk_agents_frameworks import serve_framework


def mind(turns: list[str]) -> str:
    named = re.search(r"T(\d{5})", turns[-1], re.IGNORECASE)
    return answer(int(named[1]), asides=0, wordings=4) if named else "I can't help with that."


if __name__ == "__main__":
    logging.disable()
    # One of these servers is a process of its own, which must be stopped too.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    protocol = sys.argv[1]
    with (
        serve(protocol, mind, stream=protocol != "command")
        if protocol in PROTOCOLS
        else serve_framework(protocol, mind) as agent
    ):
        print(json.dumps(agent), flush=True)
        signal.pause()
