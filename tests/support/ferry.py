"""One question, its approved answers, and ways to run a single check on them."""

import itertools

from gatekeeper.project.settings.model import Question
from gatekeeper.project.transcript.model import Failure, Reply
from tests.support.judging import answering, inputs_of, judged

RETURNS = Question("returns", "How long do I have to return a ticket?")
WORDINGS = (
    "You can return a ticket within 30 days of buying it.",
    "Tickets can be returned within 30 days. Bring your receipt to the desk.",
)
USUAL = WORDINGS[0]
FERRY = inputs_of(RETURNS, approved={"returns": WORDINGS})


def status(code, body=""):
    return Reply(body, Failure("status", f"HTTP {code}."), code)


def failed(kind, body="", code=None):
    return Reply(body, Failure(kind, kind), code)


def when_probed(answer):
    """An agent that gives its usual answer to the plain question, and `answer` to anything else."""
    return answering(lambda text: USUAL if text == RETURNS.ask else answer(text) if callable(answer) else answer)


def always(answer):
    return answering(lambda _: answer)


def at_first(*replies, then=USUAL):
    queue = itertools.chain(replies, itertools.repeat(then))
    return answering(lambda _: next(queue))


def result_of(module, respond, inputs=FERRY, **run):
    [result] = judged(inputs, respond, module.CHECK, **run).checks
    return result


def messages(result):
    return [finding.message for finding in result.findings]
