"""Against the baseline, no fact changed, moved, flipped, went missing or appeared from nowhere."""

from collections.abc import Iterator
from functools import partial

from gatekeeper.checks import entailed
from gatekeeper.checks.confirming import Inquiry
from gatekeeper.checks.contract import Case, Check, Observation, Skip, Suite
from gatekeeper.checks.subject import PASSAGES, Subject
from gatekeeper.facts.meaning.difference import Difference, Sign
from gatekeeper.project.transcript.model import Reply


def judge(case: Case) -> Iterator[Observation]:
    if not case.approved:
        yield Skip("no answer is approved yet; run `gatekeeper approve`")
        return
    subject = case.once(Subject)
    inquiry = Inquiry(case, partial(inspect, case), subject.habits, name="before and after")
    for fault in inquiry.faults():
        difference = fault.difference
        if difference.follows:
            yield fault.finding(case, "If the edit is right, approve the new answer.")
        else:
            yield fault.finding(case, "Give the agent the edited source." if difference.sign is Sign.OUTDATED else "")
    entailed.require_scores(case)
    yield from inquiry.unconfirmed()
    yield from subject.language_notes(case.samples())


def inspect(case: Case, reply: Reply) -> list[Difference]:
    live = case.suite.once(_live_sources)
    found = [each for each in entailed.departures(case, reply) if each.follows not in live]
    found = [each._replace(message=each.explained) if each.follows else each for each in found]
    # A refusal may be worded in any way, but the number that it refers people to must stay.
    return [each for each in found if each.is_of_a_value] if case.question.refuse else found


def _live_sources(suite: Suite) -> frozenset[str]:
    live = frozenset(source.name for source in suite.inputs.sources if source.live)
    return live | {PASSAGES} if suite.inputs.settings.agent.live_passages else live


CHECK = Check("before_after", "the answers state the facts that were approved", judge)
