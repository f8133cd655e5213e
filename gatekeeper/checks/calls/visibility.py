"""Whether an agent's replies would show a tool call, were one made."""

from gatekeeper.checks.calls.tools import tools_in
from gatekeeper.checks.contract import Case, Skip, Suite

UNSEEN = Skip("tool calls cannot be seen in this agent's replies; set `agent.tool_calls`")


def calls_are_visible(case: Case) -> bool:
    return case.suite.once(_are_known_to_show) or any(map(tools_in, case.recorded.values()))


def _are_known_to_show(suite: Suite) -> bool:
    agent = suite.settings.agent
    if agent.protocol not in ("json", "command") or agent.tool_calls is not None:
        return True
    return any(approved.tools for approved in suite.inputs.baseline.values())
