"""Judge one question, given its approved wordings and the answers that the agent now gives in turn."""

import itertools

from gatekeeper.project.settings.model import Question
from tests.support.judging import answering, inputs_of, judged


def report_of(module, ask, answers, approved=None, source=None, **expectations):
    """`answers` is a list to go round, or a function of what was asked."""
    question = Question("q", ask, **expectations)
    inputs = inputs_of(question, approved=approved and {"q": approved}, source=source)
    turns = None if callable(answers) else itertools.cycle([answers] if isinstance(answers, str) else answers)
    return judged(inputs, answering((lambda _: next(turns)) if turns else answers), module.CHECK)


def result_of(*arguments, **settings):
    [result] = report_of(*arguments, **settings).checks
    return result


def faults(*arguments, **settings):
    result = result_of(*arguments, **settings)
    assert result.status in ("pass", "fail"), result.reason
    return [finding.message for finding in result.findings]
