"""Anthropic Messages."""

from collections import defaultdict
from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation, Ending, token_count, tool_call
from gatekeeper.agents.documents import as_text, at, list_at, parse_or_keep, text_at
from gatekeeper.agents.failure import FailedError, no_answer
from gatekeeper.agents.protocols.model import ModelProtocol

# The API requires a limit. This one leaves room for any answer that a person would read.
MAX_TOKENS = 4096

_ENDINGS: dict[str, Ending] = {
    "max_tokens": "token_limit",
    "model_context_window_exceeded": "token_limit",
    "refusal": "blocked",
}


class Anthropic(ModelProtocol):
    path = "/v1/messages"
    headers = {"anthropic-version": "2023-06-01"}

    def fields(self, conversation: Conversation, question: Any) -> dict[str, Any]:
        messages = conversation.messages(question)
        # The API turns down an empty turn of its own, which a block or a tool call leaves in the history.
        messages = messages and [message for message in messages if message["content"] or message["role"] == "user"]
        own = {"messages": messages, "system": self.system_prompt, "max_tokens": MAX_TOKENS}
        return super().fields(conversation, question) | own

    def is_last(self, event: Any) -> bool:
        return bool(at(event, "type") == "message_stop")

    def assemble(self, events: list[Any], saw_end: bool) -> Any:
        if not saw_end:
            return None
        blocks: dict[str, dict[str, Any]] = {}
        pieces: defaultdict[str, list[str]] = defaultdict(list)
        usage: dict[str, Any] = {}
        reason = None
        for event in events:
            match event:
                case {"type": "content_block_start", "index": index, "content_block": dict(block)}:
                    blocks[str(index)] = block
                case {"index": index, "delta": {"text": str(piece)} | {"partial_json": str(piece)}}:
                    blocks.setdefault(str(index), {"type": "text"})
                    pieces[str(index)].append(piece)
                case {"index": index, "delta": {"type": "thinking_delta" | "signature_delta" as kind} as delta}:
                    # These are checked when they are sent back with a tool's result.
                    block, field = blocks.setdefault(str(index), {"type": "thinking"}), kind.removesuffix("_delta")
                    block[field] = text_at(block, field) + text_at(delta, field)
                case {"type": "message_delta"}:
                    reason = at(event, "delta", "stop_reason")
            # The first event counts what was read, and a later one what was written.
            match event:
                case {"message": {"usage": dict(counts)}} | {"usage": dict(counts)}:
                    usage |= {name: count for name, count in counts.items() if count is not None}
        content = [_completed(block, "".join(pieces[index])) for index, block in blocks.items()]
        return {"stop_reason": reason, "usage": usage, "content": content}

    def read(self, reply: Any) -> Answer:
        reason = text_at(reply, "stop_reason")
        if reason in ("pause_turn", "schema_enforcement_failed"):
            raise FailedError("no_answer", f"The model stopped before its answer ({reason}).")
        if not isinstance(at(reply, "content"), list) and reason != "refusal":
            raise no_answer("`content`", reply)
        blocks = list_at(reply, "content")
        return Answer(
            "".join(text_at(block, "text") for block in blocks if at(block, "type") == "text"),
            _ENDINGS.get(reason, "complete"),
            tuple(tool_call(block) for block in blocks if text_at(block, "type").endswith("tool_use")),
            token_count(at(reply, "usage")),
        )

    def open_calls(self, reply: Any) -> list[Any]:
        return [block for block in list_at(reply, "content") if at(block, "type") == "tool_use"]

    def with_results(self, reply: Any, results: list[tuple[Any, Any]]) -> list[dict[str, Any]]:
        said = [block for block in list_at(reply, "content") if at(block, "type") != "text" or text_at(block, "text")]
        answers = [
            {"type": "tool_result", "tool_use_id": at(call, "id"), "content": as_text(result)}
            for call, result in results
        ]
        return [{"role": "assistant", "content": said}, {"role": "user", "content": answers}]


def _completed(block: dict[str, Any], streamed: str) -> dict[str, Any]:
    if block.get("type") == "text":
        return block | {"text": text_at(block, "text") + streamed}
    return block | {"input": parse_or_keep(streamed)} if streamed else block
