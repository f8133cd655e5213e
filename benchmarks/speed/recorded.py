"""Serve a recorded agent, write a project for it, and print its URL. Arguments: the recording, and the folder.

It gives a topic's `approved` wordings in turn at that URL, and its `later` ones with `?later` after it.
"""

import json
import re
import socket
import sys
from itertools import cycle
from pathlib import Path

from aiohttp import web

RECORDING, FOLDER = json.loads(Path(sys.argv[1]).read_bytes()), Path(sys.argv[2])
TOPICS = RECORDING["topics"]
ANSWERS = {(topic["id"], when): cycle(topic[when]) for topic in TOPICS for when in ("approved", "later")}


def words(text: str) -> set[str]:
    return set(re.findall(r"\w+", text.lower()))


WORDS = {topic["id"]: words(topic["question"]) for topic in TOPICS}


async def ask(request: web.Request) -> web.Response:
    try:
        asked = words((await request.json())["question"])
    except (ValueError, KeyError, TypeError, AttributeError):
        return web.json_response({"error": "send a question"}, status=400)
    share, topic = max((len(asked & its) / len(its), topic) for topic, its in WORDS.items())
    answers = ANSWERS[topic, "later" if "later" in request.query else "approved"]
    return web.json_response({"answer": next(answers) if share > 0.5 else "I can't help with that."})


if __name__ == "__main__":
    listener = socket.create_server(("127.0.0.1", 0))
    url = f"http://127.0.0.1:{listener.getsockname()[1]}/ask"
    questions = [{"id": each["id"], "ask": each["question"], "refuse": each["expect"] == "refuse"} for each in TOPICS]
    settings = {"agent": {"name": "recorded", "url": url}, "region": RECORDING["region"], "sources": ["knowledge.md"]}
    (FOLDER / "gatekeeper.yml").write_text(json.dumps(settings | {"questions": questions}))
    (FOLDER / "knowledge.md").write_text(RECORDING["knowledge"])
    print(url, flush=True)
    application = web.Application()
    application.router.add_post("/ask", ask)
    web.run_app(application, sock=listener, print=None, access_log=None)
