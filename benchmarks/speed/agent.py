"""Serve the shop's assistant, and print its URL. `?delay=SECONDS&asides=N` makes it slow or long-winded."""

import asyncio
import re
import socket
from random import Random

from aiohttp import web

from benchmarks.speed.shop import item

RANDOM = Random(0)


async def ask(request: web.Request) -> web.Response:
    try:
        named = re.search(r"T(\d{5})", (await request.json())["question"], re.IGNORECASE)
    except (ValueError, KeyError, TypeError):
        return web.json_response({"error": "send a question"}, status=400)
    if delay := float(request.query.get("delay", 0)):
        await asyncio.sleep(delay)
    asides = int(request.query.get("asides", 0))
    answer = item(int(named[1])).answer(RANDOM, asides) if named else "I can't help with that."
    return web.json_response({"answer": answer})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0), backlog=512)
    print(f"http://127.0.0.1:{listener.getsockname()[1]}/ask", flush=True)
    application = web.Application()
    application.router.add_post("/ask", ask)
    web.run_app(application, sock=listener, print=None, access_log=None, backlog=512)
