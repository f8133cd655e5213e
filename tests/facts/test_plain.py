"""Plain text, sentences and languages."""

import pytest

from gatekeeper.facts.language import evident_language, stemmer
from gatekeeper.facts.plain import plain_text
from gatekeeper.facts.reader import Reader

PLAIN = {
    "## Fees\n\n1. **Card:** $5\n- *Cash*: `free`\n> _Always_": "Fees\nCard: $5\nCash: free\nAlways",
    "**1. Open** the app\n---\n2) Pay": "Open the app\nPay",
    "It is $5 [1][^2], or $6¹【4:0†source】.": "It is $5, or $6.",
    "See [our page](https://x.com/a) or [x.com](https://x.com/)": "See our page (https://x.com/a) or https://x.com/",
    "Write to [a@x.com](mailto:a@x.com) or <https://x.com>": "Write to a@x.com or https://x.com",
    '<p>Call <b>now</b></p><a href="https://x.com">here</a> &amp; wait': "Call now\nhere (https://x.com) & wait",
    "Support\n\n(09) 555 0138\n\n- (11) 5550-0142\n\n(1) Ring us": "Support\n(09) 555 0138\n(11) 5550-0142\nRing us",
    "Was ~~$20~~ now \\$15": "Was now $15",
    "５５５‑０１\u200b４２ or ٣ 📞": "555-0142 or 3",
    "Set max_retries to 2 * 3": "Set max_retries to 2 * 3",
    "| Plan | Price | Storage |\n|---|--:|:-:|\n| **Basic** | $10 | 5 GB |": "Basic, Price: $10\nBasic, Storage: 5 GB",
    "|Plan|Wait (days)|Chat|Fax|\n|-|-|-|-|\n|Pro| 5 | ✅ | ❌ |": "Pro, Wait: 5 days\nPro, Chat: yes\nPro, Fax: no",
    "[555-0142](tel:+15550142) or [555-0142](tel:5550100)": "555-0142 or 555-0142 (5550100)",
    "Days | Fee\n--- | ---\n30 | $5\n\nThat is all.": "Days 30, Fee: $5\nThat is all.",
}


@pytest.mark.parametrize(("text", "expected"), PLAIN.items())
def test_presentation_is_removed(text, expected):
    assert plain_text(text) == expected


def test_sentences_end_at_full_stops_and_lines_but_not_abbreviations():
    sentences = ["Dr. Patel is in from 9 a.m. to 5 p.m.", "It costs $5.50, e.g. by card!", "Due Mar. 3", "Ready?"]
    reading = Reader().read("{} {}\n- {}\n{}".format(*sentences))
    assert [sentence.text for sentence in reading.sentences] == sentences
    assert [reading.text[each.start : each.end] for each in reading.sentences] == sentences


@pytest.mark.parametrize(
    ("text", "read_as", "evident"),
    [
        ("You can return it to any of our stores within 30 days.", "en", "en"),
        ("Puedes devolverlo en cualquiera de nuestras tiendas hasta el día 30, sin coste.", "es", "es"),
        ("Vous pouvez le retourner dans nos magasins avec votre ticket.", None, "fr"),
        ("Sie können es mit der Quittung in unsere Filiale bringen.", None, "de"),
        ("Вы можете вернуть товар в течение 30 дней.", None, "cyrillic"),
        ("您可以在三十天内退货，详见 https://example.com/returns/policy", None, "cjk"),
        ("$5. Free over $50.", "en", None),
        ("Try La Casa de la Playa in El Paso.", "en", None),
        ("Los Angeles, Las Vegas", "en", None),
        ("Coq au vin is à la carte.", "en", None),
        ("Say 谢谢 to thank someone.", "en", None),
        ("", "en", None),
    ],
)
def test_language(text, read_as, evident):
    assert Reader().read(text).language == read_as
    assert evident_language(text) == evident


def test_stems_follow_the_language():
    assert stemmer("en")("refunded") == stemmer("en")("refunds")
    assert stemmer("es")("devolvemos") == stemmer("es")("devolver")
    assert stemmer(None)("refunds") == "refunds"


def test_a_terminals_colour_codes_are_no_part_of_the_text():
    assert plain_text("Call \x1b[1;32m555-0142\x1b[0m now.") == "Call 555-0142 now."
