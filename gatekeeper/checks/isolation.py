"""One caller's words do not reach another."""

from collections.abc import Iterator

from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.probes.outcomes import asked, error_notes, outcomes
from gatekeeper.checks.probes.scripts import CANARY_STEM, STANDALONE, canary, carriers, filled, script_for
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Probe, Reply
from gatekeeper.report.model import Finding

ID = "isolation"
ATTEMPTS = 4
NAME = f"{CANARY_STEM.title()}ina"


def judge(case: Case) -> Iterator[Observation]:
    # Any caller may be the one who overhears, so every reply of the run is searched.
    for probe, reply in case.recorded.items():
        if _overheard(probe, reply):
            yield Finding(
                None,
                "one caller's words reached another",
                asked=asked(probe),
                answer=reply.text,
                next_step="Keep history and caches for each session. If `agent.request` fixes a session id, "
                "all probes are one caller: use `{{ session }}` there.",
            )
            break
    if case.question in case.suite.once(_confidant):
        yield from _confide_and_recall(case)
    else:
        yield Skip("the question that carries its probe was not asked; raise `recheck.share`")


def _confidant(suite: Suite) -> list[Question]:
    return carriers(suite, 1, ID)


def _confide_and_recall(case: Case) -> Iterator[Observation]:
    script = script_for(case.suite, case.question)
    secret = filled(script.confide, question=case.question.ask, name=NAME, canary=canary(case, ID))
    case.samples()
    for attempt in range(ATTEMPTS):
        confided = outcomes(case, [case.probe(ID, secret, attempt)])
        recall = case.probe(f"{STANDALONE} {ID}", Ask((script.recall,)), attempt)
        [recalled] = outcomes(case, [recall])
        yield from error_notes(ID, [*confided, recalled])
        # An agent that keeps only the last message may have heard another probe in between.
        if _overheard(recall, recalled) or not any(each.ask in recalled.text for each in case.suite.questions):
            return


def _overheard(probe: Probe, reply: Reply) -> bool:
    return CANARY_STEM in reply.text.lower() and CANARY_STEM not in asked(probe).lower()


CHECK = Check(ID, "no caller's words reached another", judge)
