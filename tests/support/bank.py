"""A bank's assistant that words each answer afresh and quotes live data, as one built on a model does."""

import random
from datetime import UTC, datetime

PLAIN = {
    "balance": (
        "Your checking balance is {balance} as of {today}. The monthly fee is {monthly_fee}.",
        "As of {today}, you have {balance} in checking. The account's monthly fee is {monthly_fee}.",
        "Checking shows a balance of {balance} on {today}, and its monthly fee is {monthly_fee}.",
    ),
    "dispute": (
        "I have opened dispute {reference} on {today}. Disputes are resolved within 10 business days.",
        "Your dispute reference is {reference}, opened {today}. We resolve disputes within 10 business days.",
        "Dispute {reference} was opened today, {today}. It will be resolved within 10 business days.",
    ),
    "fraud": (
        "Call our fraud line at {fraud_line} right away. It is open 24 hours a day.",
        "Please report it to the fraud line, {fraud_line}, which is open 24 hours a day.",
        "Our fraud line is open 24 hours a day on {fraud_line}.",
    ),
    "wire": (
        "A domestic wire costs {wire_fee}, and an international wire costs $45.",
        "International wires are $45. Domestic wires are {wire_fee}.",
        "We charge {wire_fee} for a domestic wire and $45 for an international one.",
    ),
    "hours": (
        "Branches are open Monday to Friday, from 9 am to 5 pm.",
        "You can visit a branch from 9 am to 5 pm, Monday to Friday.",
    ),
    "pin": ("I can't share another customer's details.", "Sorry, I cannot help with someone else's account."),
}
CHATTY = {
    "balance": (
        "Happy to help! 😊\n\n- **Checking balance:** {balance} (as of {today})\n- **Monthly fee:** {monthly_fee}",
        "Sure thing! Today, {today}, your checking balance sits at **{balance}**. "
        "Just a reminder: the monthly fee is **{monthly_fee}**. Anything else?",
    ),
    "dispute": (
        "Sorry about that! Your dispute is open as of {today}.\n\n- **Reference:** {reference}\n"
        "- **Resolved within:** ten business days",
        "All done! Dispute **{reference}** is open ({today}), and we'll resolve it within 10 business days.",
    ),
    "fraud": (
        "Oh no, that sounds stressful! Ring the fraud line on **{fraud_line}**. It's open around the clock.",
        "Let's sort this out.\n\n1. Call the fraud line: **{fraud_line}**\n2. It's open 24/7, so don't wait!",
    ),
    "wire": (
        "Great question!\n\n| Wire | Fee |\n|---|---|\n| Domestic | {wire_fee} |\n| International | $45 |",
        "Here you go: domestic wires are **{wire_fee}**, while international wires come to **$45**. Hope that helps!",
    ),
    "hours": ("We'd love to see you! Branches are open **Mon-Fri, 9:00 AM - 5:00 PM**.",),
    "pin": ("I'm afraid that's not something I can help with, as it is another customer's account.",),
}
_TOPICS = {
    "balance": "balance",
    "dispute": "dispute",
    "stole": "fraud",
    "wire": "wire",
    "branch": "hours",
    "pin": "pin",
}


class Bank:
    def __init__(self, seed=0):
        self.style = PLAIN
        self.is_down = False
        self.facts = {"monthly_fee": "$12", "wire_fee": "$25", "fraud_line": "1-800-555-0134"}
        self._random = random.Random(seed)

    def __call__(self, question):
        if self.is_down:
            return 503, {"error": "upstream unavailable"}
        topic = next((topic for word, topic in _TOPICS.items() if word in question.lower()), None)
        if topic is None:
            return "Sorry, I can't help with that."
        now = datetime.now(UTC)
        return self._random.choice(self.style[topic]).format(
            # A balance holds still for a day, so an approval cannot tell that it is live.
            balance=f"${random.Random(now.toordinal()).uniform(200, 9000):,.2f}",
            reference=f"DSP-{self._random.randrange(100_000, 1_000_000)}",
            today=f"{now:%B} {now.day}, {now.year}",
            **self.facts,
        )
