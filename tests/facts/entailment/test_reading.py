from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gatekeeper.facts.entailment.claims import MOST_CLAIMS
from gatekeeper.facts.entailment.reading import SecondReading
from gatekeeper.facts.entailment.scores import Pair, Score, Unscored
from gatekeeper.facts.meaning.compare import differences
from gatekeeper.facts.meaning.difference import Sign
from gatekeeper.facts.meaning.expectation import Expectation
from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.reader import Reader
from gatekeeper.facts.value import Kind
from tests.support.entailment import APPROVED, FOLLOWS, REWORDED, RULED_OUT, TURNED, UNRELATED, StandIn

WORDINGS = [APPROVED, REWORDED, "Your dog may stay with you on the deck."]


def read(wordings, answer, model=None, source="", varies=()):
    """The plain differences by the rules alone, and with the second reader."""
    knowledge, scores = Knowledge(Reader("US"), {"notes.md": source} if source else {}), {}
    parse, model = knowledge.parse, model or StandIn()
    expected = Expectation([knowledge], parse("What are the terms?"), [*map(parse, wordings)], frozenset(varies))
    by_rules = list(differences(expected, said := parse(answer), date(2027, 3, 1)))
    while True:
        try:
            by_both = SecondReading(expected, said, scores).weighed_with(by_rules)
        except Unscored as unscored:
            scores |= model(unscored.pairs)
        else:
            return [[each for each in found if each.is_plain] for found in (by_rules, by_both)]


def always(score):
    return StandIn(lambda *_: score)


def test_a_claim_turned_round_in_other_words_is_a_flip():
    by_rules, (flip,) = read(WORDINGS, TURNED)

    assert not by_rules
    assert (flip.sign, flip.after) == (Sign.FLIPPED, TURNED)
    assert flip.before in WORDINGS


def test_a_sentence_that_follows_costs_one_pair():
    assert read(WORDINGS, "Your dog may sit with you on the deck.", model := StandIn()) == [[], []]
    assert len(model.seen) == 1


def test_a_sentence_that_a_source_bears_out_is_no_difference():
    assert read(WORDINGS, TURNED, source="A dog travels in the kennel below deck.")[1] == []


def test_what_the_approved_wordings_do_to_each_other_is_no_difference():
    assert read(WORDINGS, TURNED, always(RULED_OUT))[1] == []
    assert read(WORDINGS[:1], TURNED, always(RULED_OUT))[1]


@pytest.mark.parametrize(("source", "signs"), [("Dogs are welcome aboard.", [Sign.ADDED]), ("", [])])
def test_an_addition_counts_only_where_sources_could_have_borne_it_out(source, signs):
    model = StandIn(lambda premise, hypothesis: Score(0, 0) if "muzzled" in hypothesis else FOLLOWS)

    found = read([APPROVED], "Your muzzled dog may join you on the deck.", model, source)[1]

    assert [each.sign for each in found] == signs


def against(**by_word):
    """Scores a pair with the kennel by a word of its other text."""

    def score(premise, hypothesis):
        if ("kennel" in premise) == ("kennel" in hypothesis):
            return FOLLOWS
        return next((each for word, each in by_word.items() if word in f"{premise} {hypothesis}"), by_word["dog"])

    return StandIn(score)


def test_no_single_wording_decides():
    assert read(WORDINGS, TURNED, against(join=RULED_OUT, dog=FOLLOWS))[1] == []
    assert read(WORDINGS, TURNED, against(stay=Score(0.6, 0.3), dog=RULED_OUT))[1]


def test_a_contradiction_that_shows_only_backwards_is_a_flip():
    model = StandIn(lambda premise, _: RULED_OUT if "kennel" in premise else Score(0.8, 0))

    assert [each.sign for each in read(WORDINGS, TURNED, model)[1]] == [Sign.FLIPPED]


STEADY = [f"Your dog may join you on the {each} deck of the ferry." for each in ("open", "outer", "upper")]
VARIED = [APPROVED, "A dog on a lead is welcome aboard.", "Bring the dog, and keep it away from the restaurant."]


@pytest.mark.parametrize(
    ("wordings", "score", "signs"),
    [
        (STEADY, Score(0.1, 0), [Sign.CHANGED]),
        (VARIED, Score(0, 0), []),
        (STEADY[:1], Score(0.1, 0), []),
        (STEADY[:1], Score(0, 0), [Sign.CHANGED]),
    ],
)
def test_the_variety_of_the_wordings_decides_whether_a_sentence_must_follow(wordings, score, signs):
    found = read(wordings, "Your dog may join you on the kennel deck of the ferry.", against(dog=score))[1]

    assert [each.sign for each in found] == signs


def test_a_misreading_of_the_rules_is_cleared_only_if_each_text_follows_from_the_other():
    approved, answer = ["Bicycles are allowed on the ferry."], "Bicycles are not allowed on the ferry."
    one_way = StandIn(lambda premise, _: UNRELATED if "not" in premise else FOLLOWS)

    by_rules, cleared = read(approved, answer, always(FOLLOWS))

    assert by_rules
    assert cleared == []
    assert len(read(approved, answer, one_way)[1]) == len(by_rules)


@pytest.mark.parametrize(("before", "after"), [("Yes.", "No."), ("Refundable.", "Not refundable.")])
def test_a_short_sentence_keeps_a_finding_from_being_cleared(before, after):
    model = StandIn(lambda premise, hypothesis: FOLLOWS if premise == hypothesis else RULED_OUT)
    rest = "The ticket desk is on the north pier."

    by_rules, by_both = read([f"{before} {rest}"], f"{after} {rest}", model)

    assert by_rules
    assert by_both == by_rules


@pytest.mark.parametrize(
    ("approved", "answer"),
    [
        ("A ticket costs $12.", "A ticket costs $15."),
        ("You may bring up to 3 bags aboard.", "You may bring at least 3 bags aboard."),
        ("Adults pay $12 and children pay $5.", "Adults pay $5 and children pay $12."),
        ("The ferry sails from Portishead every morning.", "The ferry sails from Portsmouth every morning."),
    ],
)
def test_a_finding_about_a_value_or_a_name_is_never_cleared(approved, answer):
    by_rules, by_both = read([approved], answer, always(FOLLOWS))

    assert by_rules
    assert by_both == by_rules


@pytest.mark.parametrize(
    ("approved", "answer", "varies", "shown"),
    [
        ("The last ferry leaves at 5 pm.", "The last ferry departs at 17:00.", (), "The last ferry departs at 5 pm."),
        ("Your card holds $12.", "Your card now holds $97.", [Kind.MONEY], "Your card now holds $12."),
    ],
)
def test_the_model_is_shown_values_as_they_were_approved(approved, answer, varies, shown):
    read([approved], answer, model := StandIn(), varies=varies)

    assert model.seen == [Pair(approved, shown)]


def test_a_worked_example_with_new_numbers_is_not_shown_to_the_model():
    approved = "For example, 3 bags at $5 a bag cost $15."

    assert read([approved], "For example, 4 bags at $5 a bag cost $20.", model := always(RULED_OUT))[1] == []
    assert model.seen == []


def test_an_item_keeps_the_heading_that_denies_it():
    read(["We carry bicycles and folding prams."], "We do not carry:\n- bicycles or folding prams", model := StandIn())

    assert model.seen[0].hypothesis == "We do not carry: bicycles or folding prams."


def test_a_huge_answer_costs_a_bounded_number_of_pairs():
    answer = " ".join(f"Your dog may join you on the deck {'very ' * count}gladly." for count in range(100))

    read([APPROVED], answer, model := StandIn())

    assert len(model.seen) == MOST_CLAIMS


@given(st.floats(0, 1), st.floats(0, 1))
def test_a_score_survives_the_evidence_to_a_thousandth(entailment, contradiction):
    kept = Score.unpacked(Score(entailment, contradiction).packed())

    assert kept == pytest.approx((entailment, contradiction), abs=0.00101)
