import re
from html import unescape
from random import Random
from xml.etree import ElementTree

import pytest

from gatekeeper.facts.plain import plain_text
from gatekeeper.pages.report.markdown import rendered

TABLE = """Basic is our cheapest plan.

| Plan | Price | Storage |
|---|---|---|
| Plus | $10 | 9 GB |
| **Basic** | $10 | 5 GB |
"""


def marks(markdown, *facts):
    found = re.findall("<mark>(.*?)</mark>", rendered(markdown, facts), re.DOTALL)
    return [unescape(re.sub("<.*?>", "", each)) for each in found]


@pytest.mark.parametrize(
    ("markdown", "fact", "marked"),
    [
        ("Allow **5** days.", "5 days", "5 days"),
        ("Allow `5` *working* days.", "5 working days", "5 working days"),
        ("It costs £5\xa0a\u202fday.", "£5 a day", "£5\xa0a\u202fday"),
        ("We can’t take “used” items.", 'can\'t take "used" items', "can’t take “used” items"),
        ("Call 555‑0142 now.", "555-0142", "555‑0142"),
        ("Allow <b>5</b> days[1] or so.", "5 days or so", "5</b> days[1] or so"),
        ("It is $5¹ a day.", "$5", "$5"),
        ("Fish &amp; chips \\- 2", "Fish & chips", "Fish & chips"),
        ("15, 5.50 or 5.", "5", "5"),
        ("Not now, no.", "no", "no"),
        ("料金は５００円です", "500円", "５００円"),
        ("See [the form](https://a.example/new).", "https://a.example/new", "https://a.example/new"),
    ],
)
def test_a_fact_is_marked_in_place_however_it_is_written(markdown, fact, marked):
    assert marks(markdown, fact) == [marked]
    assert "<p><mark>" not in rendered(f"So: {markdown}", [fact])


def test_a_cell_is_marked_in_its_own_row():
    html = rendered(TABLE, ["Basic, Price: $10"])

    assert marks(TABLE, "Basic, Price: $10") == ["Basic", "$10"]
    assert html.index("<mark>") > html.index("9 GB")


def test_facts_that_overlap_are_one_mark_and_a_mark_stays_within_its_block():
    assert marks("It is $5 a day", "$5", "5 a day", "") == ["$5 a day"]
    assert marks("- one\n- two", "one two") == ["one", "two"]


def test_a_changed_tool_call_is_shown_though_the_answer_does_not_hold_it():
    html = rendered("Booked for 9.", ["book <10>", "9"])

    assert html == "<p>Booked for <mark>9</mark>.</p>\n<p><mark>book &lt;10&gt;</mark></p>"


def test_links_and_images_show_their_address_and_load_nothing():
    html = rendered("[pay](javascript:pay()) ![map](https://a.example/m.png) <https://b.example> <img src=x>")

    assert (
        html
        == "<p>pay (javascript:pay()) Image: map (https://a.example/m.png) https://b.example &lt;img src=x&gt;</p>\n"
    )


def test_any_mix_of_markup_gives_well_formed_html_with_only_our_tags():
    parts = ["**", "*", "`", "~~", "\n", "\n\n", "- ", "3. ", "> ", "# ", "|", "\n|-|-|\n", "[", "](u)", "![", "<i>"]
    parts += ["<br>", "<!--", "&#x202e;", "```", "5 ", "days ", "$7 ", "é"]
    ours = {"p", "ul", "ol", "li", "table", "tr", "td", "pre", "blockquote", "strong", "em", "del", "code", "mark"}
    random = Random(1)
    for _ in range(500):
        markdown = "".join(random.choices(parts, k=25))
        html = str(rendered(markdown, ["5 days", *plain_text(markdown).splitlines()[:2]]))
        tree = ElementTree.fromstring(f"<p>{re.sub('<[bh]r>', '', html)}</p>")

        assert {each.tag for each in tree.iter()} <= ours
        assert {name for each in tree.iter() for name in each.attrib} <= {"class", "start"}
        assert "\u202e" not in html


def test_an_answer_that_ran_away_is_cut_short_and_a_fact_at_its_end_still_shows():
    html = rendered(f"{'It is sunny. ' * 10_000}Call 555-0199.", ["555-0199"])

    assert len(html) < 51_000
    assert html.endswith("goes on for 80,014 more characters.</p><p><mark>555-0199</mark></p>")
