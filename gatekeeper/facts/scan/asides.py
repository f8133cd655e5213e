"""Drop what reads like a value and states no fact of its own."""

from itertools import pairwise

from gatekeeper.facts.scan.amounts import WORDS_BEFORE_PERIOD
from gatekeeper.facts.scan.tokens import Hit, Tokens
from gatekeeper.facts.value import Kind


def without_periods(hits: list[Hit]) -> list[Hit]:
    return hits[:1] + [hit for rate, hit in pairwise(hits) if not (rate.per and _is_period_of(rate, hit))]


def without_asides(tokens: Tokens, hits: list[Hit]) -> list[Hit]:
    kept: list[Hit] = []
    label_ends = None
    for hit in hits:
        if hit.kind is Kind.NUMBER and len(hit.normal) <= 2 and _is_label(tokens, hit, label_ends):
            label_ends = hit.after
        elif not _orders_the_answer(tokens, hit):
            kept.append(hit)
    return kept


def _is_label(tokens: Tokens, hit: Hit, label_ends: int | None) -> bool:
    """ "Step 2", "Option 1:", and both numbers of "passages 1 and 3"."""
    words, vocabulary = tokens.words, tokens.vocabulary
    before = words[hit.first - 1]
    if before in vocabulary.numbers.labels:
        return True
    if before in vocabulary.numbers.headings:
        return words[hit.first - 2] in ("", "\n")
    if label_ends != hit.first - 1:
        return False
    return before in vocabulary.ranges.both or (before in ("-", "–", "&", ",") and not tokens.is_content(hit.after))


def _orders_the_answer(tokens: Tokens, hit: Hit) -> bool:
    """ "First" and "second" in any spelling, and "Third," at the start of a sentence."""
    if hit.kind is not Kind.ORDINAL:
        return False
    return hit.normal in ("1", "2") or (tokens.words[hit.first].isalpha() and not tokens.words[hit.first - 1].isalpha())


def _is_period_of(rate: Hit, hit: Hit) -> bool:
    """The "a month" of "$10 a month", which the rate already holds."""
    is_one_unit = hit.kind is Kind.DURATION and hit.amount == 1
    return is_one_unit and hit.first <= rate.after + WORDS_BEFORE_PERIOD
