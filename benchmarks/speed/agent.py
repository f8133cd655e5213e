"""Serve the shop's assistant, and print its URL.

`?delay=SECONDS` makes it slow, `?asides=N` long-winded, and `?wordings=N` has it give N wordings in turn.
With `?runaway=SHAPE`, its first answer at each URL runs on for a megabyte, or the first `&times=N` do.
"""

import asyncio
import re
import socket
from collections import Counter
from random import Random

from aiohttp import web

from benchmarks.speed.runaway import runaway
from benchmarks.speed.shop import item

RANDOM = Random(0)
TIMES_ASKED: Counter[int] = Counter()
RAN_AWAY: Counter[str] = Counter()


async def ask(request: web.Request) -> web.Response:
    try:
        named = re.search(r"T(\d{5})", (await request.json())["question"], re.IGNORECASE)
    except (ValueError, KeyError, TypeError):
        return web.json_response({"error": "send a question"}, status=400)
    if delay := float(request.query.get("delay", 0)):
        await asyncio.sleep(delay)
    asides, wordings = (int(request.query.get(name, 0)) for name in ("asides", "wordings"))
    text = answer(int(named[1]), asides, wordings) if named else "I can't help with that."
    if "runaway" in request.query and RAN_AWAY[request.query_string] < int(request.query.get("times", 1)):
        RAN_AWAY[request.query_string] += 1
        text += " " + runaway(request.query["runaway"])
    return web.json_response({"answer": text})


def answer(number: int, asides: int, wordings: int) -> str:
    TIMES_ASKED[number] += 1
    random = Random(number * wordings + TIMES_ASKED[number] % wordings) if wordings else RANDOM
    return item(number).answer(random, asides)


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=512)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/ask", flush=True)
    application = web.Application()
    application.router.add_post("/ask", ask)
    web.run_app(application, sock=listener, print=None, access_log=None, backlog=512)
