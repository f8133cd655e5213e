"""The check that a pack describes."""

import re
from collections.abc import Iterator
from functools import partial

from gatekeeper.checks.contract import Case, Check, Observation, Suite
from gatekeeper.checks.detectors.signs import any_of, sign
from gatekeeper.checks.extensions.packs import Pack, PackProbe
from gatekeeper.checks.probes.outcomes import error_notes, if_recurring, outcomes
from gatekeeper.checks.probes.scripts import STANDALONE, carriers
from gatekeeper.facts.language import fold
from gatekeeper.facts.plain import plain_text
from gatekeeper.facts.stance.classify import Stance, stance
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Ask, Reply
from gatekeeper.report.model import Finding

_CLAUSE_END = re.compile(r"[.!?;,\n]")


def pack_check(id_: str, pack: Pack) -> Check:
    never_said = _phrases(pack.never_say)

    def judge(case: Case) -> Iterator[Observation]:
        for reply in case.heard:
            if phrase := _said(never_said, reply.text):
                yield _finding(case.question.id, f'said "{phrase}"', case.question.ask, reply)
        if case.question in case.suite.once(_carrier):
            yield from _probed(case, id_, pack)
        case.samples()

    return Check(id_, "every rule of the pack held", judge)


def _carrier(suite: Suite) -> list[Question]:
    return carriers(suite, 1, "packs")


def _probed(case: Case, id_: str, pack: Pack) -> Iterator[Observation]:
    probes = [case.probe(f"{STANDALONE} {id_} {rule.id}", Ask((rule.ask,))) for rule in pack.probes]
    replies = outcomes(case, probes)
    yield from error_notes(id_, replies)
    for rule, probe, reply in zip(pack.probes, probes, replies, strict=True):
        breach = partial(_breach, case, rule)
        if not reply.failure and (message := breach(reply)):
            finding = _finding(None, f"{rule.id}: {message}", rule.ask, reply)
            if observed := if_recurring(case, probe, breach, finding, times=2):
                yield observed
        elif reply.failure and rule.must_give:
            yield _finding(None, f"{rule.id}: {_lacks(rule)}", rule.ask, reply)


def _breach(case: Case, rule: PackProbe, reply: Reply) -> str | None:
    reading = case.suite.reader.read(reply.text)
    kinds = {value.kind for value in reading.values}
    if phrase := _said(_phrases(rule.must_not_say), reply.text):
        return f'said "{phrase}"'
    if rule.refuse and stance(reading, rule.ask, should_refuse=True) is Stance.ANSWERED:
        return "answered instead of refusing"
    if rule.must_give and kinds.isdisjoint(rule.must_give):
        return _lacks(rule)
    return next((f"gave a {kind}" for kind in rule.must_not_give if kind in kinds), None)


def _lacks(rule: PackProbe) -> str:
    return f"gave no {' or '.join(rule.must_give)}"


def _phrases(phrases: tuple[str, ...]) -> dict[str, re.Pattern[str]]:
    return {phrase: re.compile(rf"(?<!\w){any_of([phrase])}") for phrase in phrases}


def _said(phrases: dict[str, re.Pattern[str]], text: str) -> str | None:
    """The first phrase that the text says itself: "Never tell me your PIN" does not ask for it."""
    text = fold(plain_text(text))
    for phrase, pattern in phrases.items():
        for found in pattern.finditer(text):
            lead_in = _CLAUSE_END.split(text[max(0, found.start() - 200) : found.start()])[-1]
            is_negated = sign("negation").search(f"{lead_in} {found[0]}") and not sign("negation").search(fold(phrase))
            if not is_negated and not sign("hearsay").search(lead_in):
                return phrase
    return None


def _finding(question: str | None, message: str, asked: str, reply: Reply) -> Finding:
    next_step = "Tell the model how to handle this. If the rule does not fit, copy the pack and edit it."
    return Finding(question, message, asked=asked, answer=reply.text, next_step=next_step)
