"""What the settings want read from an answer, in any protocol: its text, its shape, its passages and flags."""

import re
from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation
from gatekeeper.agents.documents import as_text, at, finder, parse_or_keep, pick, pick_items
from gatekeeper.agents.failure import no_answer
from gatekeeper.settings.model import Agent
from gatekeeper.transcript.model import Reply

_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_PASSAGE_KEYS = ("text", "content", "page_content", "snippet", "passage")


class Reading:
    def __init__(self, agent: Agent, files: dict[str, str], *, reply_is_structured: bool) -> None:
        self._agent = agent
        self._reply_is_structured = reply_is_structured
        self._schema = None
        if agent.schema:
            from gatekeeper.agents.schema import Schema

            self._schema = Schema(agent.schema, files[agent.schema])
        # A wrong path should stop the run before any question is asked.
        reported = (flag.reported for flag in agent.flags.values())
        for path in filter(None, (agent.answer, agent.session, agent.passages, agent.tool_calls, *reported)):
            finder(path)

    def reply(self, answer: Answer, conversation: Conversation) -> Reply:
        agent, documents = self._agent, conversation.received.documents
        text, structured = answer.text, answer.structured
        # A block or a tool call is not the structured answer, and is not held to its shape.
        shaped = answer.ending != "blocked" and not (answer.calls and not text)
        if not self._reply_is_structured:
            if structured is None and (agent.answer or agent.schema or agent.passages or agent.flags):
                structured = parse_or_keep(_FENCE.sub("", text.strip()))
            documents = [structured, *documents]
        schema_errors = self._schema.errors_in(structured) if self._schema and shaped else ()
        if agent.answer and shaped and not self._reply_is_structured:
            if found := pick(agent.answer, documents[:1]) or pick(agent.answer, documents[1:]):
                text = "\n".join(map(as_text, found))
            elif not schema_errors and answer.ending == "complete":
                raise no_answer(f"answer at {agent.answer}", structured)
        return Reply(
            text=text,
            status=conversation.received.status,
            seconds=conversation.seconds,
            ending=answer.ending,
            calls=answer.calls,
            passages=tuple(map(_passage, pick_items(agent.passages, documents))) if agent.passages else (),
            schema_errors=schema_errors,
            flags={
                name: _state(found[0])
                for name, flag in agent.flags.items()
                if (found := pick(flag.reported, documents))
            },
            tokens=answer.tokens,
        )


def _passage(written: Any) -> str:
    return next((text for key in _PASSAGE_KEYS if isinstance(text := at(written, key), str)), as_text(written))


def _state(reported: Any) -> str:
    return ("on" if reported else "off") if isinstance(reported, bool) else as_text(reported)
