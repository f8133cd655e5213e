import random

from gatekeeper.integrations.forge.markdown import as_many_as_fit, code, document, fenced
from tests.support.forge.prose import quick_actions, references, tokens

PIECES = (
    *("`", "``", "```", "````", "~~~", "\r", "\n", "\r\n", "\n\n", " ", "    ", "\t", "\\", "\x00", "\x0b", "\x85"),
    *("\u2028", "/close", "@all", "#1", "!2", "> ", "- ", "|", "<!--", "-->", "</pre>", "[a](b)", "text", "\ud800"),
    *("\n```\n", "\n``\r`\n", "\n/close\n"),
)


def hostile_texts(count):
    chance = random.Random(7)
    return ("".join(chance.choices(PIECES, k=chance.randint(0, 30))) for _ in range(count))


def test_no_answer_escapes_its_fence():
    for number, answer in enumerate(hostile_texts(5000)):
        body = document("Before.", fenced(answer, limit=20 + number % 100), "After.")

        blocks = [(token.type, token.info or token.content) for token in tokens(body) if token.nesting == 0]
        assert blocks == [("inline", "Before."), ("fence", "text"), ("inline", "After.")], repr(answer)


def test_the_same_answers_do_escape_a_plain_fence():
    bodies = [f"```text\n{answer}\n```" for answer in hostile_texts(500)]

    assert any(map(quick_actions, bodies))
    assert any(map(references, bodies))


def test_no_name_escapes_its_code_span():
    for name in hostile_texts(2000):
        [_, line, _] = tokens(f"Before {code(name)} after.")

        assert [child.type for child in line.children] == ["text", "code_inline", "text"], repr(name)


def test_a_long_body_loses_whole_sections_and_no_fence():
    body = as_many_as_fit((fenced("/close\n" * 100) for _ in range(1000)), limit=5000)

    assert len(body) < 5200
    assert tokens(body)[-2].content.startswith("There is more")
    assert quick_actions(body) == []
