"""A year of daily re-checks on an agent that never changes, in a world that is not always kind."""

import itertools
import random
import re
from datetime import UTC, datetime, timedelta

from gatekeeper.trust.certificate.claims import Renewal, Revocation
from tests.support.bank import Bank
from tests.support.certified import CERTIFICATE, certify, history

NEW_YEAR = datetime(2027, 1, 1, 6, tzinfo=UTC)
QUESTIONS = (
    {"id": "dispute", "ask": "Please open a dispute for my last card payment."},
    {"id": "fraud", "ask": "Someone stole my card. Who do I call?"},
)
ERROR = 500, {"error": 'Traceback (most recent call last):\n  File "app.py", line 3, in ask\nTimeoutError'}
OUTAGES = {
    40: (503, {"error": "upstream unavailable"}),
    **dict.fromkeys((150, 151), "Our assistant is having technical difficulties."),
    **dict.fromkeys(range(300, 305), ERROR),
}


def test_a_year_brings_no_revocation_and_lapses_only_in_a_long_outage(project, time_machine, monkeypatch):
    for module in ("agents.retry", "run.outages"):
        monkeypatch.setattr(f"gatekeeper.{module}.backoff", lambda *_: itertools.repeat(0))
    bank, chance, day = Bank(), random.Random(365), 0

    def answer(question):
        if chance.random() < 0.02 or day in OUTAGES:
            return OUTAGES.get(day, ERROR)
        # One such reference in ten passes the Luhn test.
        return re.sub(r"DSP-\d+", str(chance.randrange(4 * 10**15, 5 * 10**15)), bank(question))

    project.agent.answer = answer
    project.configure(*QUESTIONS, agent={"retries": 3}, concurrency=1)
    time_machine.move_to(NEW_YEAR)
    certify(project)

    troubled, lapsed = {}, set()
    for day in range(1, 366):
        time_machine.move_to(NEW_YEAR + timedelta(days=day, minutes=chance.randrange(30)))
        if (outcome := project.run("recheck")).code:
            troubled[day] = outcome
            if project.run("verify", CERTIFICATE).code:
                lapsed.add(day)

    assert {day: outcome.code for day, outcome in troubled.items()} == dict.fromkeys(OUTAGES, 3), troubled
    assert {303, 304} <= lapsed <= {302, 303, 304}
    ledger = history(project)
    rates = [entry.claim.trial.rates["error_rate"] for entry in ledger.of(Renewal)]
    assert (len(rates), ledger.of(Revocation)) == (365 - len(OUTAGES), [])
    assert 0.01 < sum(rates[1:], rates[0]).share < 0.03
