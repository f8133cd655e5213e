"""A model's API leaves it to the caller to run the tools. Here each call gets the result that the settings give."""

from collections.abc import Awaitable, Callable
from fnmatch import fnmatchcase
from typing import Any, get_args

from msgspec.structs import replace

from gatekeeper.agents.conversation import Answer, Conversation, tool_call
from gatekeeper.agents.protocols.base import Protocol
from gatekeeper.agents.protocols.model import ModelProtocol
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import listed
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.model import ModelApi


class StandIns:
    def __init__(self, protocol: Protocol) -> None:
        if not isinstance(protocol, ModelProtocol):
            raise UsageError(
                f"`agent.tool_results` is for the APIs of models: {listed(get_args(ModelApi))}.",
                f"An agent that speaks `{protocol.agent.protocol}` runs its tools itself, so take the setting out.",
            )
        self._protocol = protocol
        self._results = protocol.agent.tool_results

    async def final_answer(self, conversation: Conversation, ask: Callable[[], Awaitable[Answer]]) -> Answer:
        """The turn's last answer, with the calls, the tokens and the time of all its steps."""
        calls: list[ToolCall] = []
        steps, tokens, seconds = 0, 0, 0.0
        while True:
            answer = await ask()
            tokens, seconds = tokens + (answer.tokens or 0), seconds + conversation.seconds
            if not (results := self._results_for(answer)):
                break
            if steps == self._protocol.agent.max_steps:
                answer = answer._replace(ending="step_limit")
                break
            steps += 1
            calls += map(self._with_result, answer.calls)
            conversation.steps += self._protocol.with_results(answer.reply, results)
        conversation.seconds = round(seconds, 4)
        return answer._replace(calls=(*calls, *answer.calls), tokens=tokens or None)

    def _results_for(self, answer: Answer) -> list[tuple[Any, Any]]:
        """None unless every open call has one. The turn then ends with its calls, which are judged like any others."""
        waiting = self._protocol.open_calls(answer.reply) if answer.calls and answer.ending == "complete" else []
        names = [self._name_for(tool_call(call).tool) for call in waiting]
        results = [(call, self._results[name]) for call, name in zip(waiting, names, strict=True) if name]
        return results if len(results) == len(waiting) else []

    def _with_result(self, call: ToolCall) -> ToolCall:
        name = self._name_for(call.tool)
        return replace(call, result=self._results[name]) if name and call.result is None else call

    def _name_for(self, tool: str) -> str | None:
        """The tool's own name comes before any glob."""
        return (
            tool if tool in self._results else next((glob for glob in self._results if fnmatchcase(tool, glob)), None)
        )
