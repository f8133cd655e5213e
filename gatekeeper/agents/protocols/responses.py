"""OpenAI Responses."""

from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation, Ending, token_count, tool_call
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import no_answer, reported
from gatekeeper.agents.protocols.model import ModelProtocol
from gatekeeper.project.inputs import ToolCall


class Responses(ModelProtocol):
    path = "/v1/responses"

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        # Unless told not to, the provider keeps every probe for a month.
        own = {"input": conversation.messages(question), "instructions": self.system_prompt, "store": False}
        return super().fields(conversation, question) | own

    def is_last(self, event: Any) -> bool:
        return at(event, "type") in ("response.completed", "response.incomplete", "response.failed")

    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        return at(events[-1], "response") if events and self.is_last(events[-1]) else None

    def read(self, reply: Any) -> Answer:
        status = text_at(reply, "status")
        if status not in ("", "completed", "incomplete"):
            raise reported(at(reply, "error") or f"the response is {status}")
        output = list_at(reply, "output")
        messages = [item for item in output if at(item, "type") == "message" and at(item, "phase") != "commentary"]
        calls = tuple(_call(item) for item in output if text_at(item, "type").endswith("_call"))
        refused = any(at(part, "type") == "refusal" for message in messages for part in list_at(message, "content"))
        ending: Ending = "token_limit" if status == "incomplete" else "complete"
        if refused or at(reply, "incomplete_details", "reason") == "content_filter":
            ending = "blocked"
        if not (messages or calls or ending == "blocked"):
            raise no_answer("message in `output`", reply)
        return Answer("\n".join(map(_text, messages)), ending, calls, token_count(at(reply, "usage")))

    def open_calls(self, reply: Any) -> list[Any]:
        return [item for item in list_at(reply, "output") if at(item, "type") in ("function_call", "custom_tool_call")]

    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        # Nothing was stored, so an id would refer to nothing. Reasoning can go back only in its encrypted form.
        said = [
            item if at(item, "type") == "reasoning" else _without_id(item)
            for item in list_at(reply, "output")
            if at(item, "type") in ("message", "function_call", "custom_tool_call") or at(item, "encrypted_content")
        ]
        answers = (
            {"type": f"{call['type']}_output", "call_id": at(call, "call_id"), "output": as_text(result)}
            for call, result in results
        )
        return [*said, *answers]


def _without_id(item: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in item.items() if name != "id"}


def _text(message: Any) -> str:
    return "".join(text_at(part, "text") or text_at(part, "refusal") for part in list_at(message, "content"))


def _call(item: dict[str, Any]) -> ToolCall:
    # A built-in tool has no name but its type, such as `web_search_call`.
    return tool_call({"name": item["type"].removesuffix("_call")} | item)
