"""One caller's session with an agent, and what a turn of it gives."""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple
from uuid import uuid4

from gatekeeper.agents.documents import at, parse_or_keep
from gatekeeper.agents.response import Received
from gatekeeper.project.inputs import ToolCall

Ending = Literal["complete", "token_limit", "step_limit", "blocked"]


class Answer(NamedTuple):
    text: str
    ending: Ending = "complete"
    calls: tuple[ToolCall, ...] = ()
    tokens: int | None = None
    # JSON that the protocol carries beside the text, or instead of it.
    structured: Any = None
    # A model's reply as it came, from which the next request is made when its calls are answered.
    reply: Any = None


class Conversation:
    def __init__(self, *, anonymous: bool = False, malformed: bool = False) -> None:
        self.id = str(uuid4())
        self.anonymous = anonymous
        self.malformed = malformed
        self.history: list[dict[str, Any]] = []
        # Since the latest question: the model's tool calls and the results that it was handed, in its API's form.
        self.steps: list[dict[str, Any]] = []
        # What the agent handed out, to be sent back on later turns.
        self.cookies: dict[str, str] = {}
        self.session: Any = None
        self.task: str | None = None
        # The messages so far in the protocol's own form, for an agent that needs its tool calls and their results.
        self.thread: list[Any] = []
        self.headers: dict[str, str] = {}
        self.calls_made = 0
        # Of the latest request.
        self.received = Received()
        self.seconds = 0.0

    def remember(self, question: str, answer: str) -> None:
        self.history += [{"role": "user", "content": question}, *self.steps, {"role": "assistant", "content": answer}]
        self.steps = []

    def messages(self, question: Any, system_prompt: str | None = None) -> list[dict[str, Any]] | None:
        if question is None:
            return None
        system = [{"role": "system", "content": system_prompt}] if system_prompt else []
        return [*system, *self.history, {"role": "user", "content": question}, *self.steps]


def tool_call(written: Any, result: Any = None) -> ToolCall:
    """Reads the shapes that frameworks give a call. Arguments that are not valid JSON stay text."""
    call = at(written, "function") or at(written, "custom")
    call = call if isinstance(call, dict) else written
    name = _first(call, "name", "tool", "tool_name", "toolName", "function") or written
    arguments = _first(call, "arguments", "args", "input", "parameters", "tool_input") or {}
    result = _first(written, "result", "output", "response", "observation") if result is None else result
    return ToolCall(str(name), _parsed(arguments), _parsed(result))


def token_count(usage: Any) -> int | None:
    """What the model read and what it wrote, since both are paid for."""
    if usage is None:
        return None
    parts = (
        _first(usage, "prompt_tokens", "input_tokens", "prompt_eval_count", "promptTokens", "inputTokens"),
        at(usage, "cache_creation_input_tokens"),
        at(usage, "cache_read_input_tokens"),
        _first(usage, "completion_tokens", "output_tokens", "eval_count", "completionTokens", "outputTokens"),
    )
    total = _first(usage, "total_tokens", "totalTokens", "totalTokenCount")
    counts = [each for each in (parts if total is None else (total,)) if type(each) is int and 0 <= each < 2**31]
    return sum(counts) if counts else None


def total_tokens(usages: Iterable[Any]) -> int | None:
    """Of a turn in which the agent called its model several times."""
    return sum(filter(None, map(token_count, usages))) or None


def _parsed(value: Any) -> Any:
    return parse_or_keep(value) if isinstance(value, str) else value


def _first(document: Any, *keys: str) -> Any:
    return next((value for key in keys if (value := at(document, key)) is not None), None)
