"""What a LangChain chain or a LangGraph graph returns: a text, a message, or a state that holds either."""

from typing import Any

from gatekeeper.agents.conversation import Answer, Conversation, Ending, tool_call, total_tokens
from gatekeeper.agents.documents import as_text, at, list_at, text_at
from gatekeeper.agents.failure import FailedError

# Each model's own word for how it stopped, which LangChain passes on.
_ENDINGS: dict[str, Ending] = {
    **dict.fromkeys(("length", "max_tokens"), "token_limit"),
    **dict.fromkeys(("content_filter", "refusal", "safety"), "blocked"),
}
# Where the ready-made chains put their answer.
_ANSWER_KEYS = ("answer", "output", "result", "response", "text", "generation")


def read_output(output: Any, conversation: Conversation) -> Answer:
    """It also keeps the messages for the next turn."""
    messages = output if isinstance(output, list) else list_at(output, "messages")
    if any(map(_is_from_user, messages)):
        conversation.thread = [*messages]
        asked = max(position for position, message in enumerate(messages) if _is_from_user(message))
        messages = messages[asked + 1 :]
    else:
        messages = [output] if _is_from_agent(output) else messages
        conversation.thread += messages
    if said := list(filter(_is_from_agent, messages)):
        answer = _from_messages(said, messages)
    else:
        answer = _from_state(output)
        conversation.thread.append({"type": "ai", "content": answer.text})
    # A graph that waits for a person says what it is asking them.
    asks = [as_text(at(interrupt, "value")) for interrupt in list_at(output, "__interrupt__")]
    return answer._replace(text="\n".join(filter(None, [answer.text, *asks])))


def _from_messages(said: list[Any], messages: list[Any]) -> Answer:
    """The last message is the answer. Earlier ones are steps on the way, which count for their tool calls."""
    about = at(said[-1], "response_metadata")
    reason = text_at(about, "finish_reason") or text_at(about, "stop_reason") or text_at(about, "done_reason")
    results = {call_id: _text(each) for each in messages if (call_id := text_at(each, "tool_call_id"))}
    made = (call for message in said for call in list_at(message, "tool_calls"))
    return Answer(
        _text(said[-1]),
        _ENDINGS.get(reason.lower(), "complete"),
        tuple(tool_call(call, results.get(text_at(call, "id"))) for call in made),
        total_tokens(at(message, "usage_metadata") for message in said),
    )


def _from_state(output: Any) -> Answer:
    if isinstance(output, str):
        return Answer(output)
    # An AgentExecutor lists each call with its result.
    steps = [step[:2] for step in list_at(output, "intermediate_steps") if isinstance(step, list) and step]
    calls = tuple(tool_call(*step) for step in steps)
    for value in (at(output, key) for key in _ANSWER_KEYS):
        if isinstance(value, str) or _is_from_agent(value):
            return Answer(value if isinstance(value, str) else _text(value), calls=calls, structured=output)
    if list_at(output, "__interrupt__"):
        return Answer("")
    if not output or at(output, "messages") is not None:
        raise FailedError("no_answer", "The run finished with no message from the agent.")
    return Answer(as_text(output), calls=calls, structured=output)


def _text(message: Any) -> str:
    blocks = (
        block if isinstance(block, str) else text_at(block, "text") if at(block, "type") == "text" else ""
        for block in list_at(message, "content")
    )
    return text_at(message, "content") or "".join(blocks)


def _is_from_user(message: Any) -> bool:
    return at(message, "type") == "human" or at(message, "role") in ("user", "human")


def _is_from_agent(message: Any) -> bool:
    return at(message, "type") in ("ai", "AIMessageChunk") or at(message, "role") in ("assistant", "ai")
