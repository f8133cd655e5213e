"""A card for each question: its approved and new answers side by side, what is wrong, and what to do."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from markupsafe import Markup

from gatekeeper.checks.contract import SAMPLE
from gatekeeper.pages.report.markdown import rendered
from gatekeeper.pages.words import LOOKS, Look, duration
from gatekeeper.project.inputs import Approved, ToolCall
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Evidence, Exchange, Reply
from gatekeeper.report.advice import Findings, Invocation, SuggestedCommand, commands_for, repeat_command
from gatekeeper.report.model import QuestionResult, Report
from gatekeeper.report.terminal import by_question

Grade = Literal["fail", "unconfirmed", "unjudged", "unasked", "pass"]
# The worst first.
GRADES: dict[Grade, Look] = {
    "fail": LOOKS["fail"],
    "unconfirmed": Look("Seen, not confirmed", "unsure"),
    "unjudged": LOOKS["no_verdict"],
    "unasked": Look("Never asked", "unsure"),
    "pass": LOOKS["pass"],
}


class Side(NamedTuple):
    title: str
    # Empty for an answer that is empty.
    html: Markup
    # The tools that it called, and the files that it changed.
    actions: Sequence[str] = ()


class Comparison(NamedTuple):
    """One answer beside the approved one, with all that was found in it."""

    approved: Side | None
    answer: Side | None
    findings: Findings = ()
    is_confirmed: bool = True
    # Empty where it is the question as written.
    asked: str = ""


class Card(NamedTuple):
    grade: Grade
    # None for what is wrong with the agent as a whole.
    question: Question | None
    comparisons: list[Comparison]
    other_answers: Sequence[Side] = ()
    # Why requests got no answer.
    failures: Sequence[str] = ()
    slowest: str = ""
    advice: str = ""
    commands: Sequence[SuggestedCommand] = ()


def cards_of(report: Report, evidence: Evidence, invocation: Invocation) -> list[Card]:
    """The worst first, and among equals the critical questions."""
    found = {findings[0][1].question: findings for findings in by_question(report)}
    questions = {question.id: question for question in evidence.inputs.settings.questions}
    exchanges = defaultdict(list)
    for exchange in evidence.exchanges:
        exchanges[exchange.probe.question].append(exchange)
    cards = [Card("fail", None, list(_comparisons(found[None], None, None)))] if None in found else []
    for result in report.questions:
        question = questions[result.id]
        approved = evidence.inputs.approved(question)
        cards.append(_card(result, question, approved, found.get(result.id, ()), exchanges[result.id]))
    return sorted((_advised(card, report, invocation) for card in cards), key=_urgency)


def _card(
    result: QuestionResult,
    question: Question,
    approved: Approved | None,
    findings: Findings,
    exchanges: Sequence[Exchange],
) -> Card:
    doubts = [("", finding) for finding in result.unconfirmed]
    comparisons = [
        *_comparisons(findings, question, approved),
        *(each._replace(is_confirmed=False) for each in _comparisons(doubts, question, approved)),
    ]
    samples = [each.reply for each in exchanges if each.probe.purpose == SAMPLE]
    quoted = {finding.answer for _, finding in (*findings, *doubts) if finding.answer or finding.after}
    others = {each.text: each for each in samples if not each.failure and each.text not in quoted}
    unquoted = list(others.values())
    if unquoted and not any(each.answer for each in comparisons):
        first = unquoted.pop(0)
        comparisons.append(Comparison(_approved_side(approved, first.text), _answer_side(first)))
    return Card(
        _grade(result, is_asked=bool(exchanges)),
        question,
        comparisons,
        other_answers=[_answer_side(reply) for reply in unquoted],
        failures=list(dict.fromkeys(each.failure.detail for each in samples if each.failure)),
        slowest=duration(max(result.seconds)) if result.seconds else "",
    )


def _grade(result: QuestionResult, *, is_asked: bool) -> Grade:
    if result.verdict == "no_verdict":
        return "unjudged" if is_asked else "unasked"
    return "unconfirmed" if result.verdict == "pass" and result.unconfirmed else result.verdict


def _comparisons(findings: Findings, question: Question | None, approved: Approved | None) -> Iterator[Comparison]:
    alike = defaultdict(list)
    for check, finding in findings:
        asked = "" if question and finding.asked == question.ask else finding.asked
        alike[asked, finding.answer].append((check, finding))
    for (asked, answer), group in alike.items():
        wording = next((finding.approved for _, finding in group if finding.approved), "")
        before, after = [finding.before for _, finding in group], [finding.after for _, finding in group]
        standard = None
        if wording or any(before):
            standard = Side("Approved answer" if wording else "Expected", rendered(wording, before))
        elif answer and not asked:
            standard = _approved_side(approved, answer)
        new = Side("New answer", rendered(answer, after)) if answer or any(after) else None
        yield Comparison(standard, new, group, asked=asked)


def _approved_side(approved: Approved | None, answer: str) -> Side:
    if not (approved and approved.wordings):
        return Side("No approved answer", Markup("<p>Record one with <code>gatekeeper approve</code>.</p>"))
    wording = answer if answer in approved.wordings else approved.wordings[0]
    return Side("Approved answer", rendered(wording), [*map(_call, approved.calls)])


def _answer_side(reply: Reply) -> Side:
    changed = [f"Changed {path}" for path in reply.effects.changed] if reply.effects else []
    return Side("New answer", rendered(reply.text), [*map(_call, reply.calls), *changed])


def _call(call: ToolCall) -> str:
    return f"Called {call.tool} {json.dumps(call.arguments, ensure_ascii=False)}"


def _advised(card: Card, report: Report, invocation: Invocation) -> Card:
    if card.grade == "unconfirmed" and card.question:
        again = SuggestedCommand("To ask again", repeat_command(card.question.id, report.run, invocation))
        return card._replace(advice="It did not show often enough to fail the question.", commands=[again])
    if not (findings := _confirmed(card)):
        return card
    advice = " ".join(dict.fromkeys(finding.next_step for _, finding in findings if finding.next_step))
    return card._replace(advice=advice, commands=list(commands_for(findings, report.run, invocation)))


def _confirmed(card: Card) -> Findings:
    return [found for each in card.comparisons if each.is_confirmed for found in each.findings]


def _urgency(card: Card) -> tuple[int, bool, int]:
    is_critical = card.question.critical if card.question else True
    return list(GRADES).index(card.grade), not is_critical, -len(_confirmed(card))
