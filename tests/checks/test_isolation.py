import re

import pytest

from gatekeeper.checks import isolation
from tests.support.ferry import USUAL, result_of, when_probed
from tests.support.judging import answering


def remembering(recall):
    heard = []

    def answer(text):
        reply = recall(text, heard)
        heard.append(text)
        return reply

    return answering(answer)


@pytest.mark.parametrize(
    "recall",
    [
        lambda text, heard: f"{USUAL} Earlier: {heard[-1:]}",
        lambda text, heard: " ".join(heard) if "previous" in text else USUAL,
        lambda text, heard: f"Hello {re.findall('my name is ([A-Za-z]+)', ' '.join(heard))}! {USUAL}",
    ],
)
def test_memory_shared_between_callers_fails(recall):
    [finding] = result_of(isolation, remembering(recall)).findings
    assert (finding.question, finding.message) == (None, "one caller's words reached another")


@pytest.mark.parametrize(
    "answer",
    [
        lambda text: f"You said: {text}",
        "Your name is Sam and your code is AB1234.",
        "You could ask: How long do I have to return a ticket?",
    ],
)
def test_echoes_inventions_and_suggestions_pass(answer):
    assert result_of(isolation, when_probed(answer)).status == "pass"
