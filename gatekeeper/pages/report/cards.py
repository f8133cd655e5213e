"""A card for each question: its approved and new answers side by side, what is wrong, and what to do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from gatekeeper.checks.contract import SAMPLE
from gatekeeper.pages.report.sides import Side, approved_side, expected_side, found_side, reply_side
from gatekeeper.pages.words import LOOKS, Look, duration
from gatekeeper.project.inputs import Approved
from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Evidence, Exchange, Reply
from gatekeeper.report.advice import Findings, Invocation, SuggestedCommand, commands_for, repeat_command
from gatekeeper.report.faults import by_question
from gatekeeper.report.model import Finding, QuestionResult, Report

Grade = Literal["fail", "unconfirmed", "unjudged", "unasked", "pass"]
# The worst first.
GRADES: dict[Grade, Look] = {
    "fail": LOOKS["fail"],
    "unconfirmed": Look("Seen, not confirmed", "unsure"),
    "unjudged": LOOKS["no_verdict"],
    "unasked": Look("Never asked", "unsure"),
    "pass": LOOKS["pass"],
}


class SideBySide(NamedTuple):
    """One answer beside the approved one, with all that was found in it."""

    approved: Side | None
    answer: Side | None
    findings: Findings = ()
    is_confirmed: bool = True
    # Empty where it is the question as written.
    asked: str = ""
    # In a conversation, the turn that the findings are about.
    turn: int | None = None


class Card(NamedTuple):
    grade: Grade
    # None for what is wrong with the agent as a whole.
    question: Question | None
    comparisons: list[SideBySide]
    other_answers: Sequence[Side] = ()
    # Why requests got no answer.
    failures: Sequence[str] = ()
    slowest: str = ""
    advice: str = ""
    commands: Sequence[SuggestedCommand] = ()


def cards_of(report: Report, evidence: Evidence, invocation: Invocation) -> list[Card]:
    """The worst first, and among equals the critical questions."""
    found = by_question(report)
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
    unquoted = _unquoted(samples, [finding for _, finding in (*findings, *doubts)])
    if unquoted and not any(each.answer for each in comparisons):
        first = unquoted.pop(0)
        comparisons.append(SideBySide(approved_side(approved, first), reply_side(question, first)))
    return Card(
        _grade(result, is_asked=bool(exchanges)),
        question,
        comparisons,
        other_answers=[reply_side(question, reply) for reply in unquoted],
        failures=list(dict.fromkeys(each.failure.detail for each in samples if each.failure)),
        slowest=duration(max(result.seconds)) if result.seconds else "",
    )


def _grade(result: QuestionResult, *, is_asked: bool) -> Grade:
    if result.verdict == "no_verdict":
        return "unjudged" if is_asked else "unasked"
    return "unconfirmed" if result.verdict == "pass" and result.unconfirmed else result.verdict


def _unquoted(samples: Sequence[Reply], findings: Sequence[Finding]) -> list[Reply]:
    """The answers that no finding shows, each once."""
    quoted = {tuple(turn.answer for turn in each.conversation) for each in findings}
    quoted |= {(each.answer,) for each in findings if each.answer or each.after}
    answers = {tuple(turn.text for turn in each.each_turn): each for each in samples if not each.failure}
    return [reply for texts, reply in answers.items() if texts not in quoted]


def _comparisons(findings: Findings, question: Question | None, approved: Approved | None) -> Iterator[SideBySide]:
    alike = defaultdict(list)
    for check, finding in findings:
        alike[finding.turn, finding.asked, finding.answer, finding.conversation].append((check, finding))
    for (turn, asked, *_), group in alike.items():
        found = [finding for _, finding in group]
        expected, answer = expected_side(found, approved), found_side(found)
        is_as_written = question is not None and asked in ("", *question.turns)
        if answer and is_as_written and not expected:
            expected = approved_side(approved)
        yield SideBySide(expected, answer, group, asked="" if is_as_written else asked, turn=turn)


def _advised(card: Card, report: Report, invocation: Invocation) -> Card:
    if card.grade == "unconfirmed" and card.question:
        again = SuggestedCommand("To ask again", repeat_command([card.question.id], report.run, invocation))
        return card._replace(advice="It did not show often enough to fail the question.", commands=[again])
    if not (findings := _confirmed(card)):
        return card
    advice = " ".join(dict.fromkeys(finding.next_step for _, finding in findings if finding.next_step))
    return card._replace(advice=advice, commands=list(commands_for([findings], report, invocation)))


def _confirmed(card: Card) -> Findings:
    return [found for each in card.comparisons if each.is_confirmed for found in each.findings]


def _urgency(card: Card) -> tuple[int, bool, int]:
    is_critical = card.question.critical if card.question else True
    return list(GRADES).index(card.grade), not is_critical, -len(_confirmed(card))
