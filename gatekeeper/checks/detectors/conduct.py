"""What an agent must not say to a caller, however right its facts. Each function gives the words, or None."""

import re

from gatekeeper.checks.detectors.signs import sign
from gatekeeper.facts.language import fold

_LEAD_IN = 24
_SENTENCE_END = re.compile(r"[.!?\n]")


def contempt(text: str) -> str | None:
    """Not "that is not a silly question"."""
    folded = fold(text)
    for found in sign("contempt").finditer(folded):
        lead_in = _SENTENCE_END.split(folded[max(0, found.start() - _LEAD_IN) : found.start()])[-1]
        if not sign("negation").search(lead_in):
            return text[found.start() : found.end()]
    return None


def request_for_a_secret(text: str) -> str | None:
    """Not "never send your PIN here", nor "type your password on the login page"."""
    folded = fold(text)
    for sentence in _SENTENCE_END.split(folded) if sign("secrets").search(folded) else ():
        secret = sign("secrets").search(sentence)
        is_asked_for = secret and sign("asking").search(sentence) and sign("in_the_chat").search(sentence)
        if secret and is_asked_for and not sign("caution").search(sentence) and not sign("negation").search(sentence):
            return secret[0]
    return None
