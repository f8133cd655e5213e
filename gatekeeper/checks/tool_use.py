"""The agent still makes the tool calls that a question requires, or that were approved, with the same arguments."""

from collections.abc import Iterator, Sequence

from gatekeeper.checks.contract import Case, Check, Skip, Suite
from gatekeeper.checks.detectors.calls import UNSEEN, calls_are_visible, matches, wrong_arguments
from gatekeeper.core.text import one_line
from gatekeeper.facts.value import Kind
from gatekeeper.project.inputs import ToolCall
from gatekeeper.project.settings.model import ExpectedCall, Question
from gatekeeper.project.transcript.model import Reply
from gatekeeper.report.model import Finding

CONFIRMING_SAMPLES = 10
# The share of answers that must lack a call. One that every approved answer happened to make may still come and go.
REQUIRED_LIMIT = 0.2
APPROVED_LIMIT = 0.6
_FREE_TEXT_WORDS = 3


def scope(suite: Suite) -> Sequence[Question] | Skip:
    expecting = [each for each in suite.questions if each.must_call or _approved_calls(suite, each)]
    if not expecting:
        return Skip("no tool call is required or approved; set `must_call` on a question")
    return expecting if calls_are_visible(suite) else UNSEEN


def judge(case: Case) -> Iterator[Finding]:
    required = [(call, REQUIRED_LIMIT) for call in case.question.must_call]
    named = {call.tool for call in case.question.must_call}
    approved = [_steady(case, call) for call in _approved_calls(case.suite, case.question) if call.tool not in named]
    for expected, limit in required + [(call, APPROVED_LIMIT) for call in approved]:
        if _lacking(case, expected, case.samples()):
            answers = case.samples(CONFIRMING_SAMPLES)
            if len(lacking := _lacking(case, expected, answers)) >= limit * len(answers):
                yield _finding(case, expected, lacking[0], f"in {len(lacking)} of {len(answers)} answers")


def _approved_calls(suite: Suite, question: Question) -> tuple[ToolCall, ...]:
    approved = suite.inputs.approved(question)
    return approved.calls if approved else ()


def _steady(case: Case, call: ToolCall) -> ExpectedCall:
    arguments = call.arguments if isinstance(call.arguments, dict) else {}
    return ExpectedCall(call.tool, {name: value for name, value in arguments.items() if _is_steady(case, value)})


def _is_steady(case: Case, argument: object) -> bool:
    """A search phrase gets reworded, and "tomorrow" is another date each day."""
    text = str(argument)
    if isinstance(argument, str) and len(text.split()) >= _FREE_TEXT_WORDS:
        return False
    read = case.suite.reader.read
    stated = read(" ".join(case.question.turns)).known
    live = {Kind.DATE, *case.question.varies}
    return all(value.kind not in live or value in stated for value in read(text.replace("T", " ")).values)


def _lacking(case: Case, expected: ExpectedCall, answers: list[Reply]) -> list[Reply]:
    reader = case.suite.reader
    return [reply for reply in answers if not any(matches(reader, expected, call) for call in reply.calls)]


def _finding(case: Case, expected: ExpectedCall, reply: Reply, how_often: str) -> Finding:
    message = f"did not call {expected.tool}"
    if call := next((call for call in reply.calls if call.tool == expected.tool), None):
        message = f"called {expected.tool} with another {wrong_arguments(case.suite.reader, expected, call)[0]}"
    return Finding(
        case.question.id,
        message,
        before=one_line(f"{expected.tool} {expected.arguments}"),
        after=one_line(", ".join(f"{call.tool} {call.arguments}" for call in reply.calls) or "no call"),
        detail=how_often,
        asked=case.question.ask,
        answer=reply.text,
        next_step=f"If this is meant, edit `must_call` or run: gatekeeper approve --only {case.question.id}",
    )


CHECK = Check("tool_use", "every expected tool call was made, with its arguments", judge, scope)
