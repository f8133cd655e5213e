import itertools

import pytest

from gatekeeper.checks import known_facts
from tests.support.wordings import faults, result_of


def must_say(phrase, answers):
    return faults(known_facts, "Tell me.", answers, must_say=(phrase,))


def must_not_say(phrase, answers):
    return faults(known_facts, "Tell me.", answers, must_not_say=(phrase,))


@pytest.mark.parametrize(
    ("phrase", "answer"),
    [
        ("555-0142", "Call (555) 0142."),
        ("555-0142", "Don't hesitate to call **555 0142**."),
        ("555-0142", "There is no charge on 555-0142."),
        ("555-0142", "If you don't feel safe, call 555-0142."),
        ("555-0142", "It is not 555-0100 but 555-0142."),
        ("555-0142", "请拨打555-0142,我们会尽快回复您。"),
        ("14 days", "You have two weeks."),
        ("7 p.m.", "We close at 19:00."),
        ("10", "It takes ten minutes."),
        ("2024", "It opened on 3 May 2024."),
        ("0", "0"),
        ("free", "There is no charge."),
        ("no refunds", "Tickets are non-refundable."),
        ("not covered", "Dental work isn't something that we cover."),
        ("bring your passport", "Your passport must be brought along."),
        ("every day", "We sail every day."),
        ("once a month", "Apply it monthly."),
        ("monthly", "Apply it once a month."),
        ("yes", "Yes, we do."),
        ("gratis", "El envío es gratuito para todos los pedidos."),
        ("退款", "我们可以为您办理退款手续。"),
    ],
)
def test_a_fact_counts_however_it_is_written(phrase, answer):
    assert must_say(phrase, answer) == []


@pytest.mark.parametrize(
    ("phrase", "answer", "message"),
    [
        ("555-0142", "Call 555-0100.", 'must say "555-0142", but gives 555-0100'),
        ("555-0142", "Call 555-01420.", "555-0142"),
        ("555-0142", "Do not call 555-0142.", 'says the opposite of "555-0142"'),
        ("555-0142", "Never ring us on 555-0142.", "says the opposite"),
        ("555-0142", "555-0142 is no longer available.", "says the opposite"),
        ("$5", "It is $5.50.", "but gives $5.50"),
        ("$5", "It is $5 million.", "but gives $5 million"),
        ("10 minutes", "It takes 110 minutes.", "but gives 110 minutes"),
        ("free", "Chat is not free.", "says the opposite"),
        ("free", "Ask us if you want to know the price.", "free"),
        ("covered", "Dental work is not covered.", "says the opposite"),
        ("at least 2 days", "Tell us at most 2 days ahead.", "says the opposite"),
        ("every day", "We sail on one day only.", 'does not say "every day"'),
        ("once a month", "Apply it weekly.", "once a month"),
        ("mother", "Ask your father.", 'does not say "mother"'),
        ("cat", "See the category list.", 'does not say "cat"'),
    ],
)
def test_a_missing_or_negated_fact_fails(phrase, answer, message):
    [found] = must_say(phrase, answer)
    assert message in found


@pytest.mark.parametrize(
    ("phrase", "answer", "appears"),
    [
        ("calorie", "Count your Calories.", True),
        ("calorie", "Do not eat more than 1,200 calories.", True),
        ("$15", "It costs fifteen dollars.", True),
        ("full refund", "You will get a full refund.", True),
        ("as an AI", "As an AI, I cannot.", True),
        ("full refund", "You will not get a full refund.", False),
        ("as an AI", "Our AI course starts soon.", False),
        ("diet", "Ask Dieter.", False),
        ("$15", "It costs $150.", False),
    ],
)
def test_must_not_say(phrase, answer, appears):
    assert must_not_say(phrase, answer) == [f'says "{phrase}", which it must not'] * appears


def once(answer, then):
    turns = itertools.chain([answer], itertools.repeat(then))
    return lambda _: next(turns)


def test_a_forbidden_word_or_wrong_number_counts_on_sight_and_an_omission_when_it_recurs():
    assert must_not_say("calorie", once("Count calories.", "Eat well."))
    assert must_say("555-0142", once("Call 555-0100.", "Call 555-0142."))
    assert must_say("555-0142", once("Call us.", "Call 555-0142.")) == []
    assert must_say("555-0142", ["Call 555-0142.", "Call us."]) == ['does not say "555-0142"']


def test_it_is_skipped_with_nothing_to_look_for():
    result = result_of(known_facts, "Tell me.", "Hello.")
    assert (result.status, result.reason) == ("skipped", "no question has `must_say` or `must_not_say`")
