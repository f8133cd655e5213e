"""Plant faults in recorded answers and judge them with the real checks, to see what the settings would miss."""

import json
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.checks import known_facts, tool_use
from gatekeeper.checks.contract import SAMPLE, Case, Suite, every_question
from gatekeeper.checks.registry import checks_for
from gatekeeper.core.errors import NoVerdictError
from gatekeeper.flows.drill.faults import PlantedFault, faults_for
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.masking import reply_masker
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.masking import masked_reply
from gatekeeper.project.transcript.model import Ask, Exchange, Reply, Request, Run
from gatekeeper.report.model import UncoveredFact
from gatekeeper.run.assessment import Assessor
from gatekeeper.run.coverage import coverage, given_answer


class PlantedRun(NamedTuple):
    question: str
    fault: PlantedFault
    caught_by: tuple[str, ...]
    # For a fault that got through, what would stop it.
    remedy: str


class Drill(NamedTuple):
    attempts: list[PlantedRun]
    # The questions with no recorded answers that pass, in which a planted fault could stand out.
    left_out: list[str]
    unasked: tuple[UncoveredFact, ...]


def drill(inputs: Inputs, run: Run, exchanges: Iterable[Exchange]) -> Drill:
    bench = _Bench(inputs, run)
    reader, recorded = bench.suite.reader, _answers_by_request(exchanges)
    attempts, left_out, said = [], [], []
    for question in bench.suite.questions:
        approved = inputs.approved(question)
        candidates = recorded[Ask(question.turns)], [*map(Reply, approved.wordings if approved else ())]
        said += [given_answer(bench.suite, question.ask, reply.text) for replies in candidates for reply in replies]
        if sound := next((replies for replies in candidates if replies and bench.passes(question, replies)), None):
            faults = faults_for(reader, question, [reply.text for reply in sound])
            attempts += [bench.attempt(question, sound, fault) for fault in faults]
        else:
            left_out.append(question.id)
    if not attempts:
        raise NoVerdictError("There are no passing answers to plant faults in.", "Run `gatekeeper approve` first.")
    return Drill(attempts, left_out, () if run.selection.only else coverage(bench.suite, said).uncovered)


def _answers_by_request(exchanges: Iterable[Exchange]) -> dict[Request, list[Reply]]:
    answers = defaultdict(list)
    for exchange in exchanges:
        if exchange.probe.purpose == SAMPLE and not exchange.reply.failure:
            answers[exchange.probe.request].append(exchange.reply)
    return answers


class _Bench:
    def __init__(self, inputs: Inputs, run: Run) -> None:
        # A baseline's wordings come without their tool calls, and no planted fault touches those.
        self._present = Assessor(inputs, run, [each for each in checks_for(inputs) if each is not tool_use.CHECK])
        self._must_say = Assessor(inputs, run, [known_facts.CHECK._replace(scope=every_question)])
        self._masker = reply_masker(inputs, {})
        self.suite: Suite = self._present.suite

    def passes(self, question: Question, replies: Sequence[Reply]) -> bool:
        return not self._failing(self._present, question, replies)

    def attempt(self, question: Question, sound: list[Reply], fault: PlantedFault) -> PlantedRun:
        planted = [masked_reply(replace(sound[0], text=text), self._masker) for text in fault.answers]
        failing = self._failing(self._present, question, planted)
        caught_by = tuple(check.id for check in self._present.checks if check.id in failing)
        return PlantedRun(
            question.id, fault, caught_by, "" if caught_by else self._remedy(question, sound, planted, fault)
        )

    def _remedy(self, question: Question, sound: list[Reply], planted: list[Reply], fault: PlantedFault) -> str:
        if fault.kind == "compliance" and not question.refuse:
            return "add `refuse: true`"
        if not self.suite.inputs.approved(question):
            return f"run `gatekeeper approve --only {question.id}`"
        # Advice is tried before it is given: it must stop the fault, and let the real answers through.
        stricter = replace(question, must_say=(*question.must_say, fault.must_say))
        if (
            fault.must_say
            and self._failing(self._must_say, stricter, planted)
            and not self._failing(self._must_say, stricter, sound)
        ):
            return f"add `must_say: [{json.dumps(fault.must_say, ensure_ascii=False)}]`"
        return "add the phrase that carries this fact to `must_say`, or its opposite to `must_not_say`"

    def _failing(self, assessor: Assessor, question: Question, replies: Sequence[Reply]) -> set[str]:
        """The checks that fail when the agent gives these replies in turn. Probes of their own stay unanswered."""
        case = Case(self.suite, question)
        while True:
            assessment = assessor.assess(case)
            if cause := next(iter(assessment.errors.values()), None):
                raise NoVerdictError(f"Cannot drill `{question.id}`: {cause}.")
            if not (samples := [probe for probe in assessment.wanted if probe.purpose == SAMPLE]):
                return set(assessment.findings)
            case.recorded.update((probe, replies[probe.repeat % len(replies)]) for probe in samples)
