import msgspec
import pytest
from msgspec.structs import replace

from gatekeeper.pages.marking import EXCERPT_LENGTH, marked, with_facts
from gatekeeper.pages.report import report_page
from gatekeeper.pages.times import plot_of
from gatekeeper.report.model import Report
from tests.support.project import in_turn


@pytest.fixture
def failed(project, probe):
    assert probe("approve", "--yes") == 0
    project.agent.answer = in_turn("Call the harbour office on 555-0100.")
    assert probe("check", "--out", "run") == 1
    return project.folder / "run"


def test_the_verdict_comes_first_then_both_answers_with_the_fact_marked(failed, visitor):
    visitor.open(failed / "report.html")

    assert visitor.text().startswith("Failed: ")
    approved, new = visitor.page.locator("mark").all()
    assert (approved.inner_text(), new.inner_text()) == ("555-0177", "555-0100")
    left, right = (side.bounding_box() for side in visitor.page.locator(".side").all())
    assert left["y"] == right["y"]
    order = ["gatekeeper check --only phone", "gatekeeper approve --only phone --from run", "Passed", "Did not apply"]
    places = [visitor.text().index(each) for each in [*order, "Coverage", "Response times"]]
    assert places == sorted(places)


def test_an_agent_that_cannot_be_reached_is_not_shown_as_failed_or_passed(project, probe, visitor):
    project.agent.answer = lambda question: (404, {"error": "gone"})
    assert probe("check", "--out", "run") == 3
    visitor.open(project.folder / "run/report.html")

    assert visitor.text().startswith("No verdict: ")
    assert "404" in visitor.text()
    assert visitor.barriers() == []


def test_a_thousand_failing_questions_can_be_filtered_and_all_print(failed, visitor):
    report = msgspec.json.decode((failed / "report.json").read_bytes(), type=Report)
    check, finding = next(report.findings())
    names = [f"route-{number:04}" for number in range(1000)]
    report = replace(
        report,
        checks=(replace(check, findings=tuple(replace(finding, question=name) for name in names)),),
        questions=tuple(replace(report.questions[0], id=name) for name in names),
    )
    (failed / "report.html").write_bytes(report_page(report, "run"))
    visitor.open(failed / "report.html")
    page, shown = visitor.page, visitor.page.locator("article:visible")
    assert shown.count() == 100

    page.emulate_media(media="print")
    assert shown.count() == 1000
    page.emulate_media(media="screen")

    page.locator("[type=search]").fill("ROUTE-0987 555-0100")
    assert "route-0987" in shown.text_content()

    page.locator("[type=search]").fill("")
    page.locator("button:visible").first.press("Enter")
    assert shown.count() == 1000


def test_problems_only_hides_what_passed(failed, visitor):
    visitor.open(failed / "report.html")
    visitor.page.get_by_label("Problems only").press("Space")

    assert "555-0177 became 555-0100" in visitor.text()
    assert "Passed" not in visitor.text()


@pytest.mark.parametrize(
    ("text", "facts", "shown"),
    [
        ("15, 5.50 or 5.", ["5"], "15, 5.50 or <mark>5</mark>."),
        ("Not now, no.", ["no"], "Not now, <mark>no</mark>."),
        ("$5 a day", ["$5", "5 a day", ""], "<mark>$5</mark><mark> a day</mark>"),
        ("<b> &amp; amp", ["<b>", "amp"], "<mark>&lt;b&gt;</mark> &amp;<mark>amp</mark>; <mark>amp</mark>"),
        ("料金は500円です", ["500円"], "料金は<mark>500円</mark>です"),
    ],
)
def test_a_fact_is_marked_where_it_stands_by_itself(text, facts, shown):
    assert marked(text, facts) == shown


def test_a_changed_tool_call_is_shown_though_the_answer_does_not_hold_it():
    assert (
        with_facts("Booked for 9.", ["book <10>", "9", ""])
        == "Booked for <mark>9</mark>.\n<mark>book &lt;10&gt;</mark>"
    )
    assert with_facts("", ["555-0177"]) == "<mark>555-0177</mark>"


def test_a_long_answer_is_cut_around_its_fact():
    shown = marked("word " * 9000 + "555-0100" + " word" * 9000, ["555-0100"])

    assert "<mark>555-0100</mark>" in shown
    assert (shown[0], shown[-1], len(shown.striptags())) == ("…", "…", EXCERPT_LENGTH + 2)


def test_one_slow_answer_among_thousands_shows_in_the_plot():
    plot = plot_of([0.2] * 5000 + [7.5])

    assert [tick.split() for tick in plot.ticks] == [["0", "ms"], ["2", "s"], ["4", "s"], ["6", "s"], ["8", "s"]]
    assert plot.bars == "M1.1 100v-100h.8v100zM37.1 100v-2h.8v2z"
    assert plot_of([0.0]).bars.startswith("M0.1 ")
    assert plot_of([]) is None
