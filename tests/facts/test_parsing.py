import pytest

from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.reader import Reader

PARKING = "Parking costs $9, but bikes are free."


def parse(text):
    return Knowledge(Reader(), {}).parse(text)


def test_a_sentence_that_is_repeated_takes_its_place_each_time():
    said = parse(f"Sure. {PARKING} Dogs are welcome. {PARKING}")
    prices = [term for term in said.terms if term.value]
    assert [term.value for term in prices] == list(said.values)
    assert [term.sentence for term in prices] == [said.sentences[1], said.sentences[3]]
    assert [term.clause.text for term in prices] == ["Parking costs $9"] * 2


def test_an_item_falls_under_its_heading():
    assert all(term.polarity > 0 for term in parse("Allowed:\n- Large dogs").sentences[1].terms)
    assert not any(term.polarity > 0 for term in parse("Not allowed:\n- Large dogs").sentences[1].terms)


def test_the_sources_are_indexed_by_the_concepts_that_their_sentences_have():
    source = "The Plus plan is interest-free. Plus members can't park. Grade A costs $9."
    knowledge = Knowledge(Reader(), {"guide.md": source})
    for term in knowledge.parse(source).terms:
        assert any(term.concept in line.sentence.concepts for line in knowledge.related([term.concept], 3))


@pytest.mark.parametrize(
    ("text", "word", "leaning"),
    [
        ("A claim without a receipt is paid late.", "receipt", -1),
        ("A claim without a receipt is paid late.", "claim", 1),
        ("Posting without a stamp can delay it.", "delay", 1),
        ("Towels aren't provided.", "towels", -1),
        ("You get a refund provided tickets are unused.", "tickets", 0),
        ("No booking or card fees are due.", "fees", -1),
        ("Sign it before it can be sent.", "can", 0),
        ("Few of our soups contain gluten.", "soups", -1),
        ("| Covered | Not covered |\n|---|---|\n| Vaccines | Surgery |", "vaccines", 1),
        ("| Covered | Not covered |\n|---|---|\n| Vaccines | Surgery |", "surgery", -1),
        ("| Do | Don't |\n|---|---|\n| Rest | Drive |", "rest", 1),
        ("| Do | Don't |\n|---|---|\n| Rest | Drive |", "drive", -1),
    ],
)
def test_how_far_a_denial_reaches(text, word, leaning):
    assert [term.leaning for term in parse(text).terms if term.text.lower() == word] == [leaning]


def test_an_apology_does_not_make_manners_of_the_denial_beside_it():
    assert [clause.text for clause in parse("We don't take cheques, sorry.").denials] == ["We don't take cheques"]


@pytest.mark.parametrize("header", ["Plan price", "Plan fee", "Per plan"])
def test_a_column_that_repeats_the_first_ones_name_keeps_its_rows(header):
    table = parse(f"| Plan | {header} |\n|---|---|\n| Basic | $10 |\n| Pro | $20 |")
    assert [each.text for each in table.sentences] == [f"Basic, {header}: $10", f"Pro, {header}: $20"]
