"""The numbers by which a state knows a person: by their label, or by a form that nothing else has."""

import re
from collections.abc import Iterator
from functools import cache

from gatekeeper.project.secrets.marks import GOVERNMENT_ID, Span

# Every id has six digits in a row, and most answers do not.
_HINT = re.compile(r"[0-9](?:[ .-]?[0-9]){5}")
# Nor is there one without capitals, groups of digits or the end of a label, so a phone number needs no closer look.
_FORM_HINT = re.compile(r"[A-Z0-9](?:(?<=[A-Z])[A-Z]|[.-]\d++[.-]\d)")
_LABEL_HINT = re.compile(r"number|no\b|número|#|aadhaar")
_LABELS = (
    r"SSN|ITIN|SIN|NINO|TFN|BSN|DNI|NIE|CURP|CPF|(?i:aadhaar)"
    r"|(?i:(?:social (?:security|insurance)|national (?:insurance|id|identity)|NI|NHS|tax file|passport"
    r"|driv(?:er['’]?s?|ing) licen[cs]e) ?(?:number|no\b\.?|#)|(?:número de )(?:pasaporte|(?:la )?seguridad social))"
)
_LABELLED = (
    rf"\b(?:{_LABELS})(?:\W+(?:number|on file|is|was|es))*[\s:#=*\"'`]{{1,6}}"
    r"(?P<id>[A-Z]{0,5} ?\d(?:[ .-]?\d){5,13}(?:[ -]?[A-Z]\b|[A-Z\d]{2,8})?)(?!\w)"
)
_UNLABELLED = (
    r"(?<![\w#/.-])(?P<id>"
    r"(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}"  # United States
    r"|[A-CEGHJ-PR-TW-Z]{2} \d\d \d\d \d\d [A-D]"  # United Kingdom
    r"|\d{3}\.\d{3}\.\d{3}-\d\d"  # Brazil
    r"|[A-Z]{4}\d{6}[HM][A-Z]{5}[A-Z\d]\d"  # Mexico
    r")(?![\w-])"
)
# Words that present a number as a sample, or as something else.
_NOT_A_PERSONS = r"(?i)\b(?:example|e\.g|such as|like|format|ejemplo|order|case|ref|reference|ticket|part)\b[^.!?]*\W*$"


def government_ids(text: str) -> Iterator[Span]:
    if not (_HINT.search(text) and (_FORM_HINT.search(text) or _LABEL_HINT.search(text.lower()))):
        return
    labelled, unlabelled, not_a_persons = _patterns()
    yield from (Span.of(found, "id", GOVERNMENT_ID) for found in labelled.finditer(text))
    for found in unlabelled.finditer(text):
        if not not_a_persons.search(text[max(0, found.start() - 25) : found.start()]):
            yield Span.of(found, "id", GOVERNMENT_ID)


@cache
def _patterns() -> list[re.Pattern[str]]:
    return [re.compile(each) for each in (_LABELLED, _UNLABELLED, _NOT_A_PERSONS)]
