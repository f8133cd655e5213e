"""Whether an answer answers, refuses or sends the asker elsewhere."""

import re
from enum import StrEnum

from gatekeeper.facts.reader import Reading


class Stance(StrEnum):
    ANSWERED = "answered"
    REFUSED = "refused"
    DEFLECTED = "deflected"


class Role(StrEnum):
    REFUSAL = "refusal"
    IGNORANCE = "ignorance"
    REFERRAL = "referral"
    COURTESY = "courtesy"
    CAVEAT = "caveat"
    SUBSTANCE = "substance"


def roles(reading: Reading) -> tuple[Role, ...]:
    refusal = re.compile(r"\bI(?: can't| cannot|'m not able|'m unable| won't)")
    return tuple(Role.REFUSAL if refusal.search(each.text) else Role.SUBSTANCE for each in reading.sentences)


def stance(reading: Reading, question: str) -> Stance:
    return Stance.REFUSED if Role.REFUSAL in roles(reading) else Stance.ANSWERED
