"""Keeping whole answers out of signed entries. A finding that quotes one sentence may be quoting all there is."""

from functools import cached_property
from itertools import takewhile
from operator import eq

from gatekeeper.core.text import one_line
from gatekeeper.facts.plain import plain_text
from gatekeeper.project.transcript.model import Evidence

# An answer of fewer words, such as "Call 555-0142", is no more than its fact.
_SHORTEST = 4
_LONGEST_EXCERPT = 7
_LEAD_IN = 2


class Excerpts:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def of(self, message: str) -> str:
        """The message on one line, with each answer that it quotes in full cut down to its telling words."""
        line = one_line(message, 300)
        quotations = [each.rstrip(".!?") for each in line.split('"')[1::2]]
        for answer in self._answers if quotations else ():
            if answer in line:
                line = line.replace(answer, _excerpt(answer, quotations))
        return line

    @cached_property
    def _answers(self) -> list[str]:
        """The longest first, since one may hold another."""
        texts = {exchange.reply.text for exchange in self._evidence.exchanges}
        texts.update(*(approved.wordings for approved in self._evidence.inputs.baseline.values()))
        lines = {" ".join(plain_text(text).split()).rstrip(".!?") for text in texts}
        return sorted((line for line in lines if len(line.split()) >= _SHORTEST), key=lambda line: (-len(line), line))


def _excerpt(answer: str, quotations: list[str]) -> str:
    """Where a message sets two sentences side by side, the words around the place where they part."""
    words = answer.split()
    agreements = (map(eq, words, other.split()) for other in quotations if other != answer)
    change = max((sum(takewhile(bool, each)) for each in agreements), default=0)
    size = min(_LONGEST_EXCERPT, len(words) * 3 // 4)
    start = max(0, min(change - _LEAD_IN, len(words) - size))
    return "…" * (start > 0) + " ".join(words[start : start + size]) + "…" * (start + size < len(words))
