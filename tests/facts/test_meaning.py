from datetime import date
from random import Random

import pytest

from gatekeeper.facts.meaning.compare import differences
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.grounding import Grounding
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.meaning.review import review
from gatekeeper.facts.reader import Reader

TODAY = date(2027, 3, 1)
SOURCE = "Call 555-0142 at any time. Chat is free. Dogs are not allowed in cabins. Parking costs $9."


def expecting(*wordings, source=SOURCE, ask="Tell me."):
    knowledge = Knowledge(Reader(), {"guide.md": source} if source else {})
    return Expectation([knowledge], knowledge.parse(ask), [*map(knowledge.parse, wordings)])


@pytest.mark.parametrize(
    ("text", "denied"),
    [
        ("Dogs are not allowed.", {"Dogs", "allowed"}),
        ("Dogs are prohibited.", {"Dogs", "prohibited"}),
        ("Dogs are not allowed in cabins.", {"Dogs", "allowed"}),
        ("There is no charge for the fitting.", {"no charge"}),
        ("The fitting is free.", {"free"}),
        ("The fitting is not free.", set()),
        ("It costs you nothing.", {"costs"}),
        ("The loan is interest-free.", {"interest-free"}),
        ("We charge 0% interest.", {"interest"}),
        ("No cash or cheques.", {"cash", "cheques"}),
        ("No, dogs are welcome.", set()),
        ("No problem, don't hesitate to call.", set()),
        ("If you can't pay, call us.", set()),
        ("No entry without a ticket.", set()),
        ("Cats are covered, but dogs are not.", {"dogs"}),
        ("El envío no cuesta nada para los socios.", {"cuesta"}),
    ],
)
def test_what_a_sentence_denies(text, denied):
    [statement] = expecting(text).wordings
    assert {term.text for term in statement.terms if term.polarity < 0} == denied


def test_what_is_given_at_no_cost_is_affirmed():
    [statement] = expecting("We fit the meter at no cost.").wordings
    assert [(term.text, term.polarity) for term in statement.terms] == [("fit", 1), ("meter", 1), ("no cost", -1)]


@pytest.mark.parametrize(("total", "made_up"), [("$296", []), ("$512", []), ("$299", ["$299"])])
def test_a_bill_for_the_askers_party_is_worked_out(total, made_up):
    prices = "A party is $260 for 12 guests, and $18 for each extra guest."
    expected = expecting(prices, source=prices, ask="What would 14 guests cost?")
    answer = expected.sources[0].parse(f"{prices} That comes to {total}.")
    assert [value.text for value in Grounding(expected, answer, TODAY).unfounded.values()] == made_up


def test_review_gives_the_shared_facts_and_the_sentences_behind_them():
    found = review(expecting("Chat is free. Call 555-0142.", "Ring 555-0142 or chat at no cost. Parking is $9."), TODAY)
    assert found.facts == ("555-0142", '"Chat is free"')
    assert {"Call 555-0142 at any time.", "Chat is free."} <= set(found.quotes["guide.md"])
    assert (found.warnings, found.varies) == ((), ())


@pytest.mark.parametrize(
    ("wordings", "warning"),
    [
        (["Call 555-0177.", "Call 555-0199."], 'the agent contradicts itself: "555-0177" and "555-0199"'),
        (["Chat is free.", "Chat is not free."], 'the agent contradicts itself: "Chat is free" and "Chat is not free"'),
        (["Call 555-0142.", "Ring 555-0142.", "Call us."], "one wording lacks 555-0142, so the agent will not be held"),
        (["Parking costs $11."], "$11 is in none of the sources"),
        (["Dogs are allowed in cabins."], 'but the sources say "Dogs are not allowed in cabins"'),
        (["I can't help with that."], "give it `refuse: true`"),
    ],
)
def test_review_warns(wordings, warning):
    assert any(warning in each for each in review(expecting(*wordings), TODAY).warnings)


def test_review_suggests_varies_for_a_value_that_is_new_in_every_wording():
    found = review(expecting(*(f"Your balance is ${amount}." for amount in (120, 88, 431)), source=""), TODAY)
    assert (found.varies, found.warnings) == (("money",), ())


@pytest.mark.parametrize("text", ["", "...", ":", "no", "- -", "Not:\n,", "$5 " * 3000, "not, " * 3000, "A-free 0 / 0"])
def test_odd_text_is_compared_without_a_crash_and_equals_itself(text):
    expected = expecting(text, text + " ")
    plain = [each for each in differences(expected, expected.wordings[0], TODAY) if each.is_plain]
    assert plain == []
    assert list(differences(expecting("Call 555-0142."), expected.wordings[0], TODAY))


def test_an_answer_that_is_all_example_is_reviewed():
    assert review(expecting("For example, cats are not allowed.", source=""), TODAY).warnings == ()


PIECES = (
    "no not only if unless but and or , . : ? - ** | \n ( ) free $5 40% 0 2 days Monday to for example would up per"
    " 555-0142 dogs allowed never rarely Gold even provided from yes ✅ ❌ twice a without except we you is"
)


@pytest.mark.parametrize("seed", range(150))
def test_any_jumble_is_reviewed_and_compared_and_does_not_differ_from_itself(seed):
    random = Random(seed)
    texts = [
        " ".join(random.choices(PIECES.split(" "), k=random.randint(1, 25))) for _ in range(random.choice((2, 4, 7)))
    ]
    expected, answer = expecting(*texts[1:], source=texts[-1]), expecting(texts[0]).wordings[0]

    assert all(review(expected, TODAY).facts)
    assert all(each.message for each in differences(expected, answer, TODAY))
    assert [each for each in differences(expecting(texts[0]), answer, TODAY) if each.is_plain] == []


def test_varies_is_not_advised_where_it_would_free_a_fee():
    wordings = [f"Parking costs $9. Your balance is ${balance}." for balance in (41, 73, 88, 17)]
    assert review(expecting(*wordings), TODAY).varies == ()
    assert review(expecting(*wordings, source="Parking is cheap."), TODAY).varies == ("money",)
