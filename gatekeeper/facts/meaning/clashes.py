"""Where two single texts cannot both be right.

One text does not show what comes and goes, so most signs mean little. What counts is a yes against a no, one value
against another, and any contradiction between texts that otherwise use the same words.
"""

from collections.abc import Iterator
from datetime import date

from gatekeeper.facts.meaning.compare import contradictions
from gatekeeper.facts.meaning.difference import CONTRADICTIONS, Difference, Proof, Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.statement import Statement

# Of the concepts in either text, the share that is in both.
_SAME_WORDS = 0.7


def clashes(expected: Expectation, one: Statement, other: Statement, today: date) -> Iterator[Difference]:
    """`expected` supplies the question, the sources and what may vary."""
    alike = len(one.concepts & other.concepts) >= _SAME_WORDS * len(one.concepts | other.concepts)
    for difference in contradictions(expected.narrowed_to([one]), other, today):
        if difference.sign not in CONTRADICTIONS or difference.proof is Proof.HINT:
            continue
        if difference.sign is Sign.VALUE:
            # Two true values may well be about two things.
            both = (
                value for value in (*one.values, *other.values) if value.text in (difference.before, difference.after)
            )
            if alike or not all(value in expected.knowledge.values for value in both):
                yield difference
        elif alike or (difference.sign is Sign.FLIP and one.verdict * other.verdict < 0):
            yield difference
