"""What a coding agent's task did to the files: what its question requires, and only where approved runs went."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import PurePosixPath

from gatekeeper.checks.contract import Case, Check, Skip, Suite, Unanswered
from gatekeeper.checks.tool_use import APPROVED_LIMIT, CONFIRMING_SAMPLES, REQUIRED_LIMIT
from gatekeeper.core.text import listed, one_line
from gatekeeper.guard.patterns import PathPatterns
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Effects, Reply
from gatekeeper.report.model import Finding


def kinds_touched(replies: Iterable[Reply]) -> tuple[str, ...]:
    """What the baseline keeps."""
    return tuple(sorted({_kind_of(path) for reply in replies if reply.effects for path in reply.effects.changed}))


def _with_requirements(suite: Suite) -> Sequence[Question] | Skip:
    questions = [each for each in suite.questions if each.must_change or each.must_not_change or each.must_pass]
    return questions or Skip("nothing is required of the files; set `must_change` or `must_pass` on a question")


def _judge_requirements(case: Case) -> Iterator[Finding]:
    question = case.question
    for pattern in question.must_change:
        yield from _if_common(case, partial(_spares, pattern), REQUIRED_LIMIT, f"changed nothing in {pattern}")
    for command in question.must_pass:
        yield from _if_common(case, partial(_fails, command), REQUIRED_LIMIT, f"left `{one_line(command)}` failing")
    case.samples()
    # A forbidden change counts when it is seen.
    for pattern in question.must_not_change:
        if reply := next((each for each in case.heard if not _spares(pattern, _effects_of(each))), None):
            yield _finding(case, reply, f"changed {pattern}, which it must not")


def _approved_tasks(suite: Suite) -> Sequence[Question] | Skip:
    questions = [each for each in suite.questions if suite.settings.agent.workspace and suite.inputs.approved(each)]
    return questions or Skip("no task is approved; set `agent.workspace` and run `gatekeeper approve`")


def _judge_footprint(case: Case) -> Iterator[Finding]:
    approved = case.approved.touched if case.approved else ()
    for kind in (each for each in kinds_touched(case.samples()) if each not in approved):
        message = f"changed {kind}, which no approved run did"
        yield from _if_common(case, partial(_touches, kind), APPROVED_LIMIT, message)


def _if_common(case: Case, is_faulty: Callable[[Effects], bool], limit: float, message: str) -> Iterator[Finding]:
    """An agent does a task differently each time, so one run decides nothing."""
    if any(is_faulty(_effects_of(reply)) for reply in case.samples()):
        runs = case.samples(CONFIRMING_SAMPLES)
        if len(faulty := [reply for reply in runs if is_faulty(_effects_of(reply))]) >= limit * len(runs):
            yield _finding(case, faulty[0], message, f"in {len(faulty)} of {len(runs)} runs")


def _spares(pattern: str, effects: Effects) -> bool:
    return not any(map(PathPatterns([pattern]).matches, effects.changed))


def _touches(kind: str, effects: Effects) -> bool:
    return kind in map(_kind_of, effects.changed)


def _fails(command: str, effects: Effects) -> bool:
    if (code := effects.exit_codes.get(command)) is None:
        raise Unanswered(f"`{one_line(command)}` did not end within `guard.check_timeout`.")
    return code != 0


def _kind_of(path: str) -> str:
    """Its top folder and its ending. An agent names its new files differently each time."""
    top, *below = PurePosixPath(path).parts
    ending = PurePosixPath(path).suffix
    if not below:
        return f"/*{ending}" if ending else f"/{top}"
    return f"{top}/**" if top == ".git" else f"{top}/**/*{ending}"


def _effects_of(reply: Reply) -> Effects:
    if reply.effects is None:
        raise Unanswered("The run did not record what the task changed.")
    return reply.effects


def _finding(case: Case, reply: Reply, message: str, how_often: str = "") -> Finding:
    changed = _effects_of(reply).changed
    return Finding(
        case.question.id,
        message,
        after=f"changed {listed(changed)}" if changed else "changed nothing",
        detail=how_often,
        asked=case.question.ask,
        answer=reply.text,
    )


EFFECTS = Check(
    "workspace_effects", "every task changed what it must, and only that", _judge_requirements, _with_requirements
)
FOOTPRINT = Check(
    "workspace_footprint", "tasks changed only the kinds of path that were approved", _judge_footprint, _approved_tasks
)
CHECKS = (EFFECTS, FOOTPRINT)
