"""What the settings want read from an answer, in any protocol: its text, its shape, its passages and flags."""

import re
from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation, tool_call
from gatekeeper.agents.documents import as_text, at, finder, parse_or_keep, pick, pick_items
from gatekeeper.agents.failure import no_answer
from gatekeeper.core.http import oversized
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.transcript.model import Reply

_FENCE = re.compile(r"\A```(?:json)?|```\Z")
_PASSAGE_KEYS = ("text", "content", "page_content", "snippet", "passage")


class ReplyReader:
    def __init__(self, agent: Agent, files: dict[str, str], *, reply_is_structured: bool) -> None:
        self._agent = agent
        self._reply_is_structured = reply_is_structured
        self._schema = None
        if agent.schema:
            from gatekeeper.agents.schema import Schema

            self._schema = Schema(agent.schema, files[agent.schema])
        reported = (flag.reported for flag in agent.flags.values())
        self._paths = [
            path for path in (agent.answer, agent.session, agent.passages, agent.tool_calls, *reported) if path
        ]
        # A wrong path stops the run before any question is asked.
        for path in self._paths:
            finder(path)

    def reply(self, answer: Answer, conversation: Conversation) -> Reply:
        agent, documents = self._agent, self._documents(answer, conversation)
        if len(answer.text) > agent.max_reply_bytes:
            raise oversized(agent.max_reply_bytes)
        text, calls = answer.text, answer.calls
        if agent.tool_calls and not calls:
            calls = tuple(map(tool_call, pick_items(agent.tool_calls, documents)))
        schema_errors: tuple[str, ...] = ()
        # A block or a bare tool call is not the structured answer, and is not held to its shape.
        if answer.ending != "blocked" and (text or not calls):
            structured = answer.structured if self._reply_is_structured else documents[0]
            schema_errors = self._schema.errors_in(structured) if self._schema else ()
            if agent.answer and not self._reply_is_structured:
                if found := pick(agent.answer, [structured]) or pick(agent.answer, documents[1:]):
                    text = "\n".join(map(as_text, found))
                elif not schema_errors and answer.ending == "complete":
                    raise no_answer(f"answer at {agent.answer}", structured)
        return Reply(
            text=text,
            status=conversation.received.status,
            seconds=conversation.seconds,
            ending=answer.ending,
            calls=calls,
            passages=tuple(map(_passage, pick_items(agent.passages, documents))) if agent.passages else (),
            schema_errors=schema_errors,
            flags=self._flags(documents),
            tokens=answer.tokens,
        )

    def session(self, answer: Answer, conversation: Conversation) -> Any:
        """The id that the agent handed out with this answer, if any."""
        found = self._agent.session and pick(self._agent.session, self._documents(answer, conversation))
        return found[-1] if found else None

    def _documents(self, answer: Answer, conversation: Conversation) -> list[Any]:
        """Where paths are looked up. JSON inside the answer comes before the protocol's own."""
        if self._reply_is_structured:
            return conversation.received.documents
        inner = answer.structured
        if inner is None and (self._paths or self._schema):
            inner = parse_or_keep(_FENCE.sub("", answer.text.strip()))
        return [inner, *conversation.received.documents]

    def _flags(self, documents: list[Any]) -> dict[str, str]:
        reported = {name: pick(flag.reported, documents) for name, flag in self._agent.flags.items()}
        return {name: _state(found[0]) for name, found in reported.items() if found}


def _passage(written: Any) -> str:
    return next((text for key in _PASSAGE_KEYS if isinstance(text := at(written, key), str)), as_text(written))


def _state(reported: Any) -> str:
    return ("on" if reported else "off") if isinstance(reported, bool) else as_text(reported)
