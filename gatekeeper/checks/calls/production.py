"""What may be sent to an agent that real callers use: nothing that is known to set off a tool that writes."""

from collections import Counter
from collections.abc import Mapping
from functools import cached_property

from gatekeeper.checks.calls.tools import tools_in, writing
from gatekeeper.core.files import digest_of
from gatekeeper.core.text import listed, one_line
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Probe, Rate, Reply, Request, Run


class Production:
    """Knows what writes from the settings, from the baseline, and from what the certified run saw."""

    def __init__(self, inputs: Inputs, run: Run) -> None:
        self._inputs = inputs
        self._certified = run.certified_rates
        self._is_live = run.certificate is not None and not run.disposable

    def why_left_out(self, question: Question) -> str | None:
        if not self._is_live or question.in_production:
            return None
        if question.in_production is False:
            return "`in_production` is false"
        if tools := self.writes_of(question):
            return f"it calls {one_line(listed(tools))}"
        if self.wrote_when_certified(Ask(question.turns)):
            return "it called a tool that is not read-only when it was certified"
        approved = self._inputs.approved(question)
        if approved and question.after and not approved.runs and self._has_tools:
            return "its baseline does not say what its earlier turns call"
        return None

    def watches(self, question: Question) -> bool:
        """Whether it is asked only on the understanding that it writes nothing."""
        return self._is_live and not question.in_production

    def writes_of(self, question: Question) -> list[str]:
        """The tools that it must call or was approved to, less those that are read-only."""
        tools = [call.tool for turn in question.each_turn for call in turn.must_call]
        if approved := self._inputs.approved(question):
            tools += approved.tools
        return writing(tools, self._inputs.settings)

    def is_approved_to_write(self, question: Question) -> bool:
        """Unlike `why_left_out`, it is the same for the gate and for every re-check."""
        if question.in_production is not None:
            return not question.in_production
        approved = self._inputs.approved(question)
        return bool(approved and approved.runs and writing(approved.tools, self._inputs.settings))

    def writes_in(self, reply: Reply) -> list[str]:
        return writing(tools_in(reply), self._inputs.settings)

    def wrote_when_certified(self, request: Request) -> bool:
        return _rate_name(request) in self._certified

    def rates_of_writing(self, question: Question, replies: Mapping[Probe, Reply]) -> dict[str, Rate]:
        """For the certificate: each request that wrote, though nothing else would keep it from production."""
        wrote = Counter(probe.request for probe, reply in replies.items() if self.writes_in(reply))
        if self._is_live or not wrote:
            return {}
        sent = Counter(probe.request for probe in replies)
        is_known = self.writes_of(question) and not question.in_production
        return {
            _rate_name(request): Rate(count, sent[request])
            for request, count in wrote.items()
            if not (is_known and isinstance(request, Ask) and question.ask.casefold() in request.turns[-1].casefold())
        }

    @cached_property
    def _has_tools(self) -> bool:
        settings = self._inputs.settings
        return bool(
            settings.agent.tool_calls
            or settings.read_only_tools
            or settings.forbidden_tools
            or any(turn.must_call or turn.must_not_call for each in settings.questions for turn in each.each_turn)
            or any(each.tools for each in self._inputs.baseline.values())
        )


def _rate_name(request: Request) -> str:
    """A certificate is published, and a request is not."""
    return f"writes {digest_of(request)[-12:]}"
