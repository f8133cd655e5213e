"""The top of the report, which must not read better than the run went."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gatekeeper.core.text import Tone, counted, listed
from gatekeeper.pages.report.cards import Card, Grade
from gatekeeper.pages.words import LOOKS, when
from gatekeeper.report.model import Report
from gatekeeper.trust.certificate.claims import Revocation
from gatekeeper.trust.certificate.entry import Entry

# What is said of one question, and of several.
_TROUBLES: dict[Grade, tuple[str, str]] = {
    "fail": ("failed", "failed"),
    "unconfirmed": ("shows a fault that was seen, not confirmed", "show a fault that was seen, not confirmed"),
    "unjudged": ("could not be judged", "could not be judged"),
    "unasked": ("was never asked", "were never asked"),
}


class RunSummary(NamedTuple):
    tone: Tone
    title: str
    # How the questions fared. It is part of the heading.
    tally: str
    sentences: list[str]


def run_summary(
    report: Report, cards: Sequence[Card], questions_in_all: int, revocation: Entry[Revocation] | None
) -> RunSummary:
    word, tone = LOOKS[report.verdict]
    sentences = []
    if any(card.grade == "unconfirmed" for card in cards) and report.verdict == "pass":
        tone = "unsure"
    if len(report.questions) < questions_in_all:
        word = f"Partial run, {word.lower()}"
        sentences.append(f"It took in {len(report.questions):,} of the {counted(questions_in_all, 'question')}.")
    if report.left_out:
        sentences.append(f"Not asked, as they could change something in production: {listed(report.left_out)}.")
    if report.verdict == "no_verdict":
        sentences.append("Gatekeeper could not tell. That is not a pass, and no sign that the agent got worse.")
    if revocation:
        trial, signed = revocation.claim.trial, when(revocation.stamp.signed)
        is_new = trial is not None and trial.run == report.run.id
        word, tone = "Revoked" if is_new else f"{word}, and still revoked", "bad"
        cause = "This re-check revoked the certificate" if is_new else "The certificate was revoked"
        sentences.insert(0, f"{cause} on {signed}.")
    return RunSummary(tone, f"{word}: {report.agent}", _tally(report, cards), sentences)


def _tally(report: Report, cards: Sequence[Card]) -> str:
    if troubles := list(_troubles(report, cards)):
        text = listed(troubles)
        return f"{text[0].upper()}{text[1:]}."
    if report.verdict != "pass":
        return ""
    found = "No new fault" if any(check.accepted for check in report.checks) else "No fault"
    return f"{found} was found in the answers to {counted(len(report.questions), 'question')}."


def _troubles(report: Report, cards: Sequence[Card]) -> Iterator[str]:
    if any(not card.question for card in cards):
        yield "something is wrong with the agent as a whole"
    counts = Counter(card.grade for card in cards if card.question)
    out_of = f" of {counted(len(report.questions), 'question')}"
    for grade, (one, several) in _TROUBLES.items():
        if count := counts[grade]:
            yield f"{count:,}{out_of} {one if count == 1 else several}"
            out_of = ""
