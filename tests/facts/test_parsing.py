from gatekeeper.facts.meaning.knowledge import Knowledge
from gatekeeper.facts.reader import Reader

PARKING = "Parking costs $9, but bikes are free."


def parse(text):
    return Knowledge(Reader(), {}).parse(text)


def test_a_sentence_that_was_parsed_before_takes_its_place_in_each_text():
    parse(PARKING)
    said = parse(f"Sure. {PARKING} Dogs are welcome. {PARKING}")
    prices = [term for term in said.terms if term.value]
    assert [term.value for term in prices] == list(said.values)
    assert [(term.sentence, term.clause) for term in prices] == [(1, 1), (3, 4)]
    assert [said.around(term).text for term in prices] == ["Parking costs $9"] * 2


def test_a_sentence_that_was_parsed_before_still_falls_under_its_heading():
    assert all(term.polarity > 0 for term in parse("Allowed:\nLarge dogs").by_sentence[1])
    assert not any(term.polarity for term in parse("Not allowed:\nLarge dogs").by_sentence[1])


def test_the_sources_are_indexed_by_the_concepts_that_their_sentences_have():
    source = "The Plus plan is interest-free. Plus members can't park. Grade A costs $9."
    knowledge = Knowledge(Reader(), {"guide.md": source})
    for term in knowledge.parse(source).terms:
        assert any(term.concept in line.statement.by_concept for line in knowledge.related([term.concept]))
