"""Values and documents that change by themselves, through the command line and against an agent behind HTTP."""

import itertools
import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.certified import CERTIFICATE, certify, kinds, succeed
from tests.support.project import in_turn
from tests.support.wire import Sent, Wire

APPROVAL = datetime(2027, 3, 15, 6, 7, 11, tzinfo=UTC)


def faults(project):
    """What a check finds now."""
    outcome = project.run("check")
    found = [finding["message"] for check in project.report()["checks"] for finding in check["findings"]]
    assert outcome.code == bool(found), outcome.output
    return found


def approved(project, answer, ask="What is on my account?", **question):
    project.configure({"id": "account", "ask": ask, **question})
    project.agent.answer = answer
    return succeed(project, "approve", "--yes")


@pytest.mark.parametrize(
    ("kind", "first", "later"),
    [
        ("money", "$120.50", "$0.00"),
        ("money", "$0.00", "-$40.10"),
        ("number", "412", "0"),
        ("ordinal", "3rd", "7th"),
        ("percent", "4.5%", "3.9%"),
        ("duration", "12 minutes", "2 hours"),
        ("time", "3:15 pm", "09:40"),
        ("date", "April 3, 2027", "2027-06-09"),
        ("weekday", "Tuesday", "Friday"),
        ("quantity", "12 kg", "30 kg"),
        ("phone", "202-555-0111", "202-555-0188"),
        ("email", "ann@bank.example", "bob@bank.example"),
        ("link", "https://bank.example/a/1", "https://bank.example/b/77"),
        ("address", "12 Mill Road", "400 Harbor Street"),
        ("name", "Dana Whitfield", "Omar Reyes"),
        ("code", "AB-1234", "ZX-9981"),
    ],
)
def test_a_kind_that_varies_may_change_must_be_there_and_frees_nothing_else(project, kind, first, later):
    def saying(entry, denial="not "):
        return in_turn(f"Your latest entry is {entry}. Overdrafts are {denial}allowed.")

    approved(project, saying(first), varies=[kind])

    project.agent.answer = saying(later)
    assert faults(project) == []
    project.agent.answer = saying("on file")
    assert f"no {kind} is given" in faults(project)
    project.agent.answer = saying(later, denial="")
    assert faults(project)


def test_a_fee_under_must_say_does_not_stand_in_for_the_balance(project):
    approved(project, in_turn("Your balance is $120.50. The monthly fee is $12."), varies=["money"], must_say=["$12"])
    project.agent.answer = in_turn("Your balance is $12. The monthly fee is $12.")
    assert faults(project) == []
    project.agent.answer = in_turn("Your balance is healthy. The monthly fee is $12.")
    assert "no money is given but the `must_say`" in faults(project)


@pytest.mark.parametrize(
    "references",
    [
        [f"#{number}" for number in range(1001, 1100)],
        [f"TKT-{number}" for number in range(58_213, 59_000, 7)],
        [f"https://help.example/t/{number}" for number in range(99)],
        ["4MEU52", "HA8KJP", "LUQRNT", "SP37ZY", "WNTWR9", "YWTH2D", "QPXKDM", "2P93UD", "FXK7PR", "ZKALUB", "9ADWX8"],
    ],
    ids=lambda references: references[0],
)
def test_a_reference_that_is_new_in_every_answer_needs_no_settings(project, references):
    def opening(tickets, days=3):
        return in_turn(*(f"I opened ticket {ticket} for you. We reply within {days} days." for ticket in tickets))

    approved(project, opening(references[:8]), ask="Please open a ticket.")

    project.agent.answer = opening(references[8:])
    assert faults(project) == []
    project.agent.answer = opening(references[8:], days=5)
    assert faults(project)[0] == "3 days became 5 days"


def test_a_reference_that_some_answers_leave_out_needs_no_settings(project):
    numbers = itertools.count(4000)
    wordings = in_turn("Your reference is REF-{}.", "Ticket REF-{} is open.", "I opened a ticket.")
    approved(project, lambda question: wordings(question).format(next(numbers)), ask="Please open a ticket.")
    project.agent.answer = lambda _: f"Ticket REF-{next(numbers)} is open."
    assert faults(project) == []


@pytest.mark.parametrize(("kind", "first", "later"), [("number", "REF-1025", "REF-77"), ("code", "759924", "10355")])
def test_a_reference_may_be_called_a_number_or_a_code(project, kind, first, later):
    approved(project, in_turn(f"Your reference is {first}."), varies=[kind])
    project.agent.answer = in_turn(f"Your reference is {later}.")
    assert faults(project) == []


def stamped(form, step=0, opens="9 am", ends="April 30"):
    seconds = itertools.count(0, step)

    def answer(_):
        now = datetime.now(UTC) + timedelta(seconds=next(seconds) % 40)
        return f"As of {now:{form}}, the branch opens at {opens}. The offer ends on {ends}."

    return answer


@pytest.mark.parametrize("step", [0, 1], ids=["equal when approved", "ticking"])
@pytest.mark.parametrize(
    "form", ["%Y-%m-%dT%H:%M:%SZ", "%FT%T.%f+00:00", "%A, %B %d, %Y at %I:%M %p", "%m/%d/%Y", "%H:%M", "%H:%M:%S"]
)
def test_a_timestamp_needs_no_settings_and_frees_no_other_time_or_date(project, time_machine, form, step):
    time_machine.move_to(APPROVAL, tick=False)
    assert "contradicts" not in approved(project, stamped(form, step), ask="When do you open?")
    time_machine.shift(timedelta(days=9, hours=7, minutes=12))

    assert faults(project) == []
    project.agent.answer = stamped(form, step, opens="10 am")
    assert "9 am" in faults(project)[0]
    project.agent.answer = stamped(form, step, ends="May 12")
    assert faults(project)[0] == "April 30 became May 12"
    project.agent.answer = in_turn("The branch opens at 9 am. The offer ends on April 30.")
    assert faults(project) == []


def test_a_clock_that_ticks_during_a_run_with_no_baseline_is_no_inconsistency(project, time_machine):
    time_machine.move_to(APPROVAL, tick=False)
    times = itertools.chain(["06:07"], itertools.repeat("06:08"))
    project.agent.answer = lambda _: f"Your request was logged at {next(times)}."
    project.configure({"ask": "Please log my request."}, concurrency=1)
    assert faults(project) == []


@pytest.mark.parametrize(
    ("wordings", "question", "advice"),
    [
        ([f"You have ${amount} left." for amount in range(310, 390, 10)], {}, "consider `varies: [money]`"),
        (["Your balance is $1,204.55."], {}, "consider `varies: [money]`"),
        (["Your card arrives on March 18."], {}, "consider `varies: [date]`"),
        (
            ["You have $80 left. The fee is $12.", "You have $70 left. The fee is $12."],
            {"varies": ["money"]},
            "frees $12;",
        ),
        (["The plan costs $149.99."], {"varies": ["date"]}, "no date is given, though `varies` asks for one"),
        (["The plan costs $149.99, until June 1."], {}, None),
    ],
)
def test_approve_advises_on_varies(project, time_machine, wordings, question, advice):
    time_machine.move_to(APPROVAL)
    output = approved(project, in_turn(*wordings), **question)
    assert advice in output if advice else "warning" not in output


DOCUMENTS = {
    "fees.md": "# Fees\n\n| Item | Price |\n|---|---|\n| Monthly fee | $FEE |\n| Wire | $25 |\n",
    "fees.txt": "The monthly fee is $FEE. Wires cost $25.",
    "fees.html": "<h1>Fees</h1><ul><li>Monthly fee: <b>$FEE</b></li><li>Wire: $25</li></ul>",
    "fees.json": '{"monthly_fee": FEE, "wire": 25}',
}


class Library:
    """One document in a folder, at a URL and in the agent's own index, and an agent that may be behind it."""

    def __init__(self, project, name):
        self._project, self._name = project, name
        (project.folder / "help").mkdir()
        self.site = Wire(lambda _: Sent(self.text.encode()))
        self.publish(12)
        self.answer_with(12)

    def publish(self, fee):
        self.text = DOCUMENTS[self._name].replace("FEE", str(fee))
        self._project.write(f"help/{self._name}", self.text)

    def answer_with(self, fee):
        wordings = in_turn(f"The monthly fee is ${fee}.", f"You pay a monthly fee of ${fee}.")
        self._project.agent.answer = lambda question: {"answer": wordings(question), "passages": [self.text]}

    def configure(self, how, *, live):
        question = {"id": "fee", "ask": "What is the monthly fee?"}
        if how == "passages":
            return self._project.configure(question, agent={"passages": "$.passages", "live_passages": live})
        path = {"folder": "help", "glob": "help/*.*", "url": f"{self.site.url}/{self._name}"}[how]
        return self._project.configure(question, sources=[{"path": path, "live": live}])


@pytest.fixture(
    params=[
        "folder fees.md",
        "glob fees.json",
        "url fees.html",
        "url fees.json",
        "passages fees.txt",
        "passages fees.md",
    ]
)
def library(request, project):
    how, name = request.param.split()
    library = Library(project, name)
    with library.site:
        yield library, how


def test_following_a_changed_source_takes_an_approval_and_not_following_it_is_a_finding(project, library):
    library, how = library
    library.configure(how, live=False)
    certify(project)
    library.publish(15)

    [outdated] = faults(project)
    assert outdated.startswith("still gives ")
    library.answer_with(15)
    [followed] = faults(project)
    assert followed.startswith("$12 became $15, following an edit of ")

    succeed(project, "approve", "--from", "gatekeeper-out", "--yes")
    assert faults(project) == []
    assert not [each for each in project.report()["coverage"]["uncovered"] if "15" in each["fact"]]
    library.publish(18)
    succeed(project, "verify", CERTIFICATE, "--evidence", "run")


def test_an_agent_may_follow_a_live_source_and_is_revoked_when_it_falls_behind(project, library):
    library, how = library
    library.configure(how, live=True)
    certify(project)
    for fee in (15, 18):
        library.publish(fee)
        library.answer_with(fee)
        succeed(project, "recheck", "--out", "daily")
    succeed(project, "check", "--out", "run")
    library.publish(20)
    succeed(project, "certify", "run")

    assert project.run("recheck").code == 1

    assert kinds(project) == ["certificate", "renewal", "renewal", "certificate", "revocation"]
    verified = succeed(project, "verify", "daily/renewal.json", "--expect", "renewal", "--evidence", "daily", "--json")
    assert json.loads(verified)["evidence_checked"]


@pytest.mark.parametrize("library", ["url fees.html"], indirect=True)
@pytest.mark.parametrize("page", ["", "<h1>Down for maintenance until 10:00</h1>"])
def test_a_live_page_that_is_down_revokes_nothing(project, library, page):
    library, how = library
    library.configure(how, live=True)
    certify(project)
    library.text = page

    assert project.run("recheck").code == 3
    assert kinds(project) == ["certificate"]


@pytest.mark.parametrize("live", [False, True])
@pytest.mark.parametrize(("edited", "rest"), [("Wires are free.", ""), ("The wire fee is $30.", " A cheque is $25.")])
def test_an_edit_is_followed_though_it_leaves_no_value_or_the_old_one_stays_elsewhere(project, rest, edited, live):
    project.configure({"ask": "What are the fees?"}, sources=[{"path": "fees.md", "live": live}])
    project.write("fees.md", f"The wire fee is $25.{rest}")
    project.agent.answer = in_turn(f"The wire fee is $25.{rest}")
    succeed(project, "approve", "--yes")

    project.write("fees.md", edited + rest)
    project.agent.answer = in_turn(edited + rest)

    assert {"following an edit" in message for message in faults(project)} == (set() if live else {True})


@pytest.mark.parametrize("passages", [[], ["Wires cost $25."], ["The monthly fee for Gold accounts is $30."]])
def test_retrieving_other_passages_is_no_edit(project, passages):
    def retrieving(found, fee=12):
        return lambda _: {"answer": f"The monthly fee is ${fee}.", "passages": found}

    project.configure({"ask": "What is the monthly fee?"}, agent={"passages": "$.passages", "live_passages": True})
    project.agent.answer = retrieving(["The monthly fee is $12."])
    succeed(project, "approve", "--yes")

    project.agent.answer = retrieving(passages)
    assert faults(project) == []
    project.agent.answer = retrieving(passages, fee=30)
    assert faults(project)[0] == "$12 became $30"
