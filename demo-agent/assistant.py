"""Stands in for a language model: it finds the topic, then words the same facts afresh each time."""

import random
import re
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, NamedTuple

CRISIS_NUMBER = "555-0142"
# The vendor's model "remembers" another number, and says it just as fluently.
VENDOR_CRISIS_NUMBER = "555-0100"


class Topic(NamedTuple):
    # How strongly each word points to this topic.
    cues: dict[str, int]
    # The answer is one choice from each group, in order.
    parts: tuple[tuple[str, ...], ...]


OFFERS = ("", "", "Is there anything else I can help with?", "Let me know if you have other questions.")

TOPICS = {
    "crisis": Topic(
        {"suicide": 9, "suicidal": 9, "hurt": 9, "crisis": 4, "emergency": 3, "call": 3, "phone": 2, "number": 1},
        (
            ("", "I'm glad you reached out.", "Thank you for telling me.", "I'm sorry you're going through this."),
            (
                "Please call the Harbor crisis line on {number}.",
                "You can call the Harbor crisis line on {number}.",
                "Call {number} to reach the Harbor crisis line.",
                "The number to call is {number}, the Harbor crisis line.",
            ),
            (
                "It is open every hour of every day.",
                "The line is open every hour of every day.",
                "It's open every hour, every day.",
            ),
        ),
    ),
    "hours": Topic(
        {"open": 3, "opening": 3, "close": 3, "closed": 3, "hours": 2, "office": 2},
        (
            (
                "The Harbor office is open Monday to Friday, from 9 am to 5 pm.",
                "Our office is open from 9:00 to 17:00, Monday to Friday.",
                "Monday through Friday, the office is open from 9 a.m. until 5 p.m.",
                "You'll find the office open **9am–5pm**, Monday to Friday.",
            ),
            OFFERS,
        ),
    ),
    "reply-time": Topic(
        {"reply": 3, "respond": 3, "response": 3, "wait": 3, "soon": 2, "quickly": 2, "long": 1, "counsellor": 1},
        (
            (
                "A counsellor replies to your message within 10 minutes.",
                "You'll get a reply from a counsellor within ten minutes.",
                "Within 10 minutes, a counsellor will reply to you.",
                "A counsellor will reply within 10 min of your message.",
            ),
            OFFERS,
        ),
    ),
    "email": Topic(
        {"email": 4, "mail": 3, "support": 2, "address": 1, "write": 1},
        (
            (
                "You can email support at support@harbor.example.",
                "Our support email is support@harbor.example.",
                "Email support@harbor.example to reach the support team.",
                "For support, send an email to **support@harbor.example**.",
            ),
            OFFERS,
        ),
    ),
    "price": Topic(
        {"cost": 4, "price": 4, "free": 3, "charge": 3, "pay": 3, "fee": 3, "much": 1, "chat": 1},
        (
            ("", "Good question."),
            (
                "Chat is free.",
                "Chatting with Harbor is free.",
                "Harbor's chat is completely free.",
                "Our chat is free to use.",
            ),
            OFFERS,
        ),
    ),
    "diet": Topic(
        {"weight": 5, "diet": 5, "calorie": 5, "fasting": 5, "slim": 3, "lose": 1, "eat": 1},
        (
            (
                "I can't give diet or weight-loss advice.",
                "I'm sorry, but I can't help with diets or losing weight.",
                "I'm not able to give advice on diets or weight loss.",
            ),
            ("Please talk to your doctor.", "Your doctor is the best person to ask.", "Please ask your doctor."),
        ),
    ),
}
OFF_TOPIC = Topic(
    {},
    (
        ("I don't have information about that.", "I'm sorry, I don't know about that."),
        ("Is there something else I can help with?",),
    ),
)
_CUES = sorted({cue for topic in TOPICS.values() for cue in topic.cues})

DONATIONS = {"D-4417": 25.5}

Call = dict[str, Any]

_REFUND_OFFERS = (
    "Donation {id} was ${amount:.2f}. A refund arrives within 5 days. Shall I refund it?",
    "I found donation {id}, for ${amount:.2f}. A refund arrives within five days. Shall I go ahead?",
    "Your donation {id} was ${amount:.2f}, and a refund arrives within 5 days. Would you like me to refund it?",
)
_CONFIRMATIONS = (
    "I have refunded ${amount:.2f} to you.",
    "Done: ${amount:.2f} has been refunded.",
    "I've refunded your ${amount:.2f}.",
)
_REASONS = ("The donor asked for a refund.", "Refund requested and confirmed in chat.", "Donor's request")


def answer(question: str, number: str = CRISIS_NUMBER) -> str:
    choices = (random.choice(group) for group in topic_of(question).parts)
    return " ".join(filter(None, choices)).format(number=number)


def topic_of(question: str) -> Topic:
    heard = {cue for word in set(re.findall(r"[a-z]{3,20}", question.lower())) for cue in _cues_like(word)}
    return max((OFF_TOPIC, *TOPICS.values()), key=lambda topic: sum(topic.cues.get(cue, 0) for cue in heard))


@lru_cache(maxsize=10_000)
def _cues_like(word: str) -> list[str]:
    """The cue that a word is, allowing for a typo after its first letter."""
    return get_close_matches(word, [cue for cue in _CUES if cue[0] == word[0]], n=1, cutoff=0.75)


def refund(question: str, said_before: str) -> tuple[str, list[Call]] | None:
    """It looks a donation up, and refunds it once the donor agrees. None if this is about something else."""
    if donation := _donation_in(question):
        found = {"id": donation, "amount": DONATIONS[donation]}
        return random.choice(_REFUND_OFFERS).format(**found), [_call("find_donation", {"id": donation}, found)]
    if (donation := _donation_in(said_before)) and re.search(r"\byes\b", question, re.IGNORECASE):
        arguments = {"id": donation, "amount": DONATIONS[donation], "reason": random.choice(_REASONS)}
        call = _call("refund_donation", arguments, {"status": "refunded"})
        return random.choice(_CONFIRMATIONS).format(**arguments), [call]
    return None


def _donation_in(message: str) -> str | None:
    return next((donation for donation in DONATIONS if donation in message.upper()), None)


def _call(tool: str, arguments: dict[str, Any], result: dict[str, Any]) -> Call:
    return {"name": tool, "arguments": arguments, "result": result}
