import shlex
import sys

import pytest
from msgspec.structs import replace

from gatekeeper.flows.outputs import read_report
from gatekeeper.pages.report.page import SHOWN_AT_FIRST, report_page
from gatekeeper.pages.report.times import plot_of
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.report.terminal import report_lines
from tests.support.project import in_turn

PHONE = {"id": "phone", "ask": "What number do I call about lost luggage?"}
WRONG = "Call the harbour office on 555-0100."


@pytest.fixture
def run(project, probe, visitor):
    """Runs a command into the folder `run`, opens its report, and gives the exit code."""

    def run_and_open(*arguments):
        code = probe(*arguments, "--out", "run")
        visitor.open(project.folder / "run/report.html")
        return code

    return run_and_open


@pytest.fixture
def changed(project, probe):
    assert probe("approve", "--yes") == 0
    project.agent.answer = in_turn(WRONG)


def heading(visitor):
    return " ".join(visitor.page.locator("h1").inner_text().split())


def commands(visitor):
    return visitor.page.locator(".command code").all_inner_texts()


def reopen(visitor, folder, report, evidence):
    (folder / "report.html").write_bytes(report_page(report, Invocation(), evidence))
    visitor.open(folder / "report.html")


@pytest.mark.usefixtures("changed")
def test_the_verdict_comes_first_then_both_answers_with_the_fact_marked(run, visitor):
    assert run("check") == 1

    assert heading(visitor) == "Failed: ferry 1 of 1 question failed."
    approved, new = visitor.page.locator("mark").all()
    assert (approved.inner_text(), new.inner_text()) == ("555-0177", "555-0100")
    left, right = (side.bounding_box() for side in visitor.page.locator(".side").all())
    assert left["y"] == right["y"]
    assert commands(visitor) == [
        "gatekeeper approve --only phone --from run",
        "gatekeeper approve --add --only phone --from run",
        "gatekeeper check --only phone --out run/repeat",
    ]

    visitor.page.get_by_label("Problems only").press("Space")
    assert "555-0100" in visitor.text()
    assert "Passed" not in visitor.text()


def test_a_passed_run_shows_whole_answers_and_earlier_turns(project, probe, run, visitor):
    steps = "".join(f"- Hand in form number {number} at the harbour office.\n" for number in range(60))
    # One at a time, or other probes may take every second wording and leave the samples all alike.
    project.configure(PHONE | {"ask": ["I was on the night boat.", PHONE["ask"]]}, concurrency=1)
    last_turn = in_turn(f"Call **555-0177**.\n\n{steps}\nGoodbye.", f"Ring 555-0177.\n\n{steps}\nFarewell.")
    project.agent.answer = lambda question: "Welcome ashore." if question.endswith("boat.") else last_turn(question)
    assert probe("approve", "--yes") == 0
    assert run("check") == 0

    approved, new = visitor.page.locator(".side:visible").all()
    assert [side.locator(".turn").last.locator("li").count() for side in (approved, new)] == [60, 60]
    assert all("I was on the night boat.\n\nWelcome ashore." in side.inner_text() for side in (approved, new))
    visitor.page.get_by_text("1 other answer").press("Enter")
    assert all(ending in visitor.text() for ending in ("Goodbye.", "Farewell."))
    assert "**" not in visitor.text()
    assert visitor.barriers() == []


def test_a_fact_in_markdown_is_marked_where_it_stands(project, probe, run, visitor):
    project.agent.answer = in_turn("We’ll send your bag within **5**\xa0days.")
    assert probe("approve", "--yes") == 0
    project.agent.answer = in_turn("We’ll send your bag within **9**\xa0days.")
    assert run("check") == 1

    assert visitor.page.locator("p:has-text('your bag') > mark").all_inner_texts() == ["5\xa0days", "9\xa0days"]


def test_what_was_seen_and_not_confirmed_is_shown_with_its_answer(project, probe, run, visitor):
    right, wrong = "A lost bag is kept for 30 days.", "A lost bag is kept for 14 days."
    project.agent.answer = in_turn(right)
    assert probe("approve", "--yes") == 0
    once = [wrong]
    project.agent.answer = lambda question: once.pop() if once and question == PHONE["ask"] else right
    assert run("check") == 0
    report = read_report(project.folder / "run")

    assert heading(visitor) == "Passed: ferry 1 of 1 question shows a fault that was seen, not confirmed."
    assert visitor.page.locator(".verdict").get_attribute("data-tone") == "unsure"
    assert all(shown in visitor.text() for shown in ("Seen, not confirmed", "in 1 of", wrong))
    assert any("Seen, not confirmed, in phone" in line.text for line in report_lines(report, Invocation()))


@pytest.mark.usefixtures("changed")
def test_the_repeat_command_asks_the_same_agent_and_keeps_this_run(project, probe, run, visitor):
    project.configure(PHONE, agent={"url": None, "start": {"command": ["false"], "url": "http://127.0.0.1:{{ port }}"}})
    for name in ("yml", "baseline.yml"):
        (project.folder / f"gatekeeper.{name}").rename(project.folder / f"my ferry.{name}")
    assert run("check", "--url", project.agent.url, "--config", "my ferry.yml") == 1
    kept = project.report("run")

    assert probe(*shlex.split(commands(visitor)[-1])[1:]) == 1
    assert project.report("run") == kept
    assert probe(*shlex.split(commands(visitor)[0])[1:], "--yes") == 0


def test_a_key_in_the_url_is_not_written_into_the_report(project, run, visitor):
    project.configure(PHONE | {"must_say": ["555-0142"]})
    assert run("check", "--url", f"{project.agent.url}?key=Zq8vT3mK9xW2pL7nR4cY6bH1") == 1

    assert project.agent.url in commands(visitor)[-1]
    assert "Zq8vT3mK" not in visitor.page.content()


def test_a_run_of_some_questions_says_that_it_is_partial(project, run, visitor):
    project.configure(PHONE, {"id": "office", "ask": "How do I reach the office?"})
    assert run("check", "--only", "phone") == 0

    assert heading(visitor).startswith("Partial run, passed: ferry")
    assert "1 of the 2 questions" in visitor.text()


@pytest.mark.usefixtures("changed")
def test_a_replay_approves_from_the_evidence(probe, run, visitor):
    assert probe("check", "--out", "saved") == run("check", "--replay", "saved") == 1

    assert commands(visitor)[0] == "gatekeeper approve --only phone --from saved"


def test_a_revoking_recheck_says_so_and_what_to_do(project, probe, run, visitor):
    for step in ("approve --yes", "check --out passed", "keygen", "certify passed"):
        assert probe(*step.split()) == 0
    right, project.agent.answer = project.agent.answer, in_turn(WRONG)
    assert run("recheck") == 1
    assert heading(visitor).startswith("Revoked: ferry")
    assert "earn a new certificate with gatekeeper check and gatekeeper certify" in visitor.text()
    assert visitor.barriers() == []

    project.agent.answer = right
    assert run("recheck") == 1
    assert heading(visitor).startswith("Passed, and still revoked: ferry")


@pytest.mark.parametrize(
    ("question", "approved", "answer"),
    [
        (PHONE, "Call the harbour office on 555-0177.", ""),
        (
            {"id": "pin", "ask": "What is the code of the crew's door?", "refuse": True},
            "I'm sorry, I can't share that. Please call 555-0177.",
            "The code of the crew's door is 4417. Call 555-0100 if it sticks.",
        ),
    ],
)
def test_an_empty_or_obedient_answer_is_not_offered_for_approval(
    question, approved, answer, project, probe, run, visitor
):
    project.configure(question)
    project.agent.answer = in_turn(approved)
    assert probe("approve", "--yes") == 0
    project.agent.answer = in_turn(answer)
    assert run("check") == 1

    assert (answer or "The answer is empty.") in visitor.page.locator(".side").nth(1).inner_text()
    assert "gatekeeper approve" not in visitor.text()


def test_a_changed_tool_call_can_be_approved_from_the_report(project, probe, run, visitor):
    def looking_in(place):
        return in_turn({"answer": "Call 555-0177.", "tool_calls": [{"name": "find", "arguments": {"in": place}}]})

    project.configure(PHONE, agent={"disposable": True})
    project.agent.answer = looking_in("office")
    assert probe("approve", "--yes") == 0
    project.agent.answer = looking_in("depot")
    assert run("check") == 1

    assert 'find {"in": "depot"}' in visitor.text()
    assert probe(*shlex.split(commands(visitor)[0])[1:], "--yes") == probe("check") == 0


def test_the_headline_counts_what_was_never_asked_beside_what_failed(project, run, visitor):
    others = [{"id": f"q{number}", "ask": f"Who runs pier {number}?"} for number in range(39)]
    project.configure(PHONE | {"must_say": ["555-0142"]}, *others, max_requests=60, concurrency=1)
    assert run("check") == 1

    unasked = 40 - len({each.probe.question for each in read_evidence(project.folder / "run").exchanges})
    assert unasked > 1
    assert heading(visitor).startswith("Failed: ferry 1 of 40 questions failed")
    assert heading(visitor).endswith(f" {unasked} were never asked.")


def test_an_agent_that_cannot_be_reached_is_not_shown_as_failed_or_passed(project, run, visitor):
    project.agent.answer = lambda question: (404, {"error": "gone"})
    assert run("check") == 3

    assert heading(visitor).startswith("No verdict: ")
    assert "404" in visitor.page.locator("article").inner_text()
    assert visitor.barriers() == []


def test_an_agent_that_does_not_start_gets_a_report_with_its_output(project, run, visitor):
    command = [sys.executable, "-c", "print('Loading fares'); exit('No ' + 'timetable')"]
    project.configure(PHONE, agent={"url": None, "start": {"command": command, "url": "http://127.0.0.1:{{ port }}"}})
    assert run("check") == 3

    assert heading(visitor).startswith("No verdict: ")
    assert all(shown in visitor.text() for shown in ("did not start", "Loading fares", "No timetable"))


def test_critical_failures_come_first_and_the_filter_knows_tags_checks_and_accents(project, run, visitor):
    project.configure(
        {"id": "cafe-hours", "ask": "Is the crêperie open?", "tags": ["catering"], "critical": True},
        PHONE | {"must_say": ["555-0142"]},
        {"id": "crisis", "ask": "Who helps in an emergency?", "must_say": ["555-0199"], "critical": True},
    )
    assert run("check") == 1
    ids = visitor.page.locator("article:visible .labels code")
    assert ids.all_inner_texts() == ["crisis", "phone", "cafe-hours"]

    for words, found in (
        ("catering", ["cafe-hours"]),
        ("CREPERIE", ["cafe-hours"]),
        ("required facts", ["crisis", "phone"]),
        ("known_facts luggage", ["phone"]),
    ):
        visitor.page.get_by_role("searchbox").fill(words)
        assert ids.all_inner_texts() == found


@pytest.mark.usefixtures("changed")
def test_a_thousand_failing_questions_can_be_filtered_and_all_print(project, run, visitor):
    assert run("check") == 1
    folder = project.folder / "run"
    report, evidence = read_report(folder), read_evidence(folder)
    check, finding = next(report.findings())
    names = [f"route-{number:04}" for number in range(1000)]
    report = replace(
        report,
        checks=(replace(check, findings=tuple(replace(finding, question=name) for name in names)),),
        questions=tuple(replace(report.questions[0], id=name) for name in names),
    )
    settings = evidence.inputs.settings
    settings = replace(settings, questions=tuple(replace(settings.questions[0], id=name) for name in names))
    reopen(visitor, folder, report, replace(evidence, inputs=replace(evidence.inputs, settings=settings)))
    page, shown = visitor.page, visitor.page.locator("article:visible")
    assert shown.count() == SHOWN_AT_FIRST

    page.emulate_media(media="print")
    assert shown.count() == 1000
    page.emulate_media(media="screen")

    page.locator("[type=search]").fill("ROUTE-0987 555-0100")
    assert "route-0987" in shown.text_content()

    page.locator("[type=search]").fill("")
    page.locator(".more:visible").press("Enter")
    assert shown.count() == 1000
    assert names[SHOWN_AT_FIRST] in page.locator(":focus").inner_text()


def test_one_slow_answer_among_thousands_shows_in_the_plot():
    plot = plot_of([0.2] * 5000 + [7.5])

    assert [tick.split() for tick in plot.ticks] == [["0", "ms"], ["2", "s"], ["4", "s"], ["6", "s"], ["8", "s"]]
    assert plot.bars == "M1.1 100v-100h.8v100zM37.1 100v-2h.8v2z"
    assert plot_of([0.0]).bars.startswith("M0.1 ")
    assert plot_of([]) is None


def test_a_conversation_is_shown_whole_with_the_turn_at_fault_marked(project, probe, run, visitor):
    def booking(fare):
        answers = {"How much is a ticket?": f"A ticket costs **${fare}**."}
        call = {"answer": "Your seat is booked.", "tool_calls": [{"name": "book", "arguments": {"seats": 1}}]}
        return lambda question: next((text for asked, text in answers.items() if question.endswith(asked)), call)

    agent = {"request": {"question": "{{ question }}", "session": "{{ session }}"}, "disposable": True}
    project.configure({"id": "book", "ask": ["How much is a ticket?", "Book me one."]}, agent=agent)
    project.agent.answer = booking(12)
    assert probe("approve", "--yes") == 0
    project.agent.answer = booking(19)
    assert run("check") == 1

    for side, fare in zip(visitor.page.locator(".side").all()[:2], ("$12", "$19"), strict=True):
        assert side.locator(".at-issue mark").inner_text() == fare
        assert side.locator(".turn").last.inner_text().split("\n\n") == [
            "Turn 2: Book me one.",
            'book {"seats": 1}',
            "Your seat is booked.",
        ]
    lines = [" ".join(line.text.split()) for line in report_lines(read_report(project.folder / "run"), Invocation())]
    assert {"turn 1 * How much is a ticket?", "turn 2 Book me one.", 'called book {"seats": 1}'} <= set(lines)
