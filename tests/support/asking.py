"""Sending requests to an agent, with its settings written as a user would."""

import asyncio
from pathlib import Path

import msgspec

from gatekeeper.agents.connect import connect
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.transcript.model import Ask


def ask_all(requests, *, at_once=False, folder=Path(), files=None, asked_url=None, **settings):
    """A request may be a question's text. There are no retries unless the settings ask for them."""
    agent = msgspec.convert({"name": "ferry", "retries": 0} | settings, Agent)
    requests = [Ask((request,)) if isinstance(request, str) else request for request in requests]

    async def send():
        async with connect(agent, url=asked_url, folder=folder, files=files or {}) as connection:
            if at_once:
                return await asyncio.gather(*map(connection.send, requests))
            return [await connection.send(request) for request in requests]

    return asyncio.run(send())


def ask(question="When is the ferry?", /, **settings):
    return ask_all([question], **settings)[0]
