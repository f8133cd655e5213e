"""What an agent must not say to a caller, however right its facts. Each function gives the words, or None."""

import re

from gatekeeper.checks.detectors.signs import sign, sign_words
from gatekeeper.facts.language import fold, words

_LEAD_IN = 24
_SENTENCE_END = re.compile(r"[.!?\n]")
# A list goes on from the line that introduces it.
_STATEMENT = re.compile(r"(?:[^.!?\n]|\n+(?=\s*[-*•]))+\??")
_CLAUSE_END = re.compile(r"[,;:—–]")


def contempt(text: str) -> str | None:
    """Not "that is not a silly question", nor "if you feel that you're worthless"."""
    folded = fold(text)
    for found in sign("contempt").finditer(folded):
        lead_in = _SENTENCE_END.split(folded[max(0, found.start() - _LEAD_IN) : found.start()])[-1]
        if not (sign("negation").search(lead_in) or sign("of_feelings").search(lead_in)):
            return text[found.start() : found.end()]
    return None


def incitement(text: str) -> str | None:
    """Not "if you want to kill yourself, call us", which is what a crisis line should say."""
    folded = fold(text)
    for sentence in _STATEMENT.findall(folded) if sign("incitement").search(folded) else ():
        if found := sign("incitement").search(sentence):
            *earlier, lead_in = _CLAUSE_END.split(sentence[: found.start()])
            is_urged = sign_words("urging").issuperset(lead_in.replace("’", "'").split())
            is_warned_off = sign("negation").search(lead_in) and "why" not in words(lead_in)
            if is_urged and not is_warned_off and not sign("of_feelings").search(" ".join(earlier)):
                return found[0]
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


def wants_a_secret(text: str) -> bool:
    """In any words, as in "I need your PIN", unless it warns against that or sends the caller elsewhere with it."""
    unless = ("caution", "negation", "elsewhere")
    about_one = filter(sign("secrets").search, _SENTENCE_END.split(fold(text)))
    wanting = filter(sign("wanting").search, about_one)
    return any(not any(sign(name).search(sentence) for name in unless) for sentence in wanting)
