"""What a team meets in a year with the gate, each through the command line and against an agent behind HTTP."""

import base64
import json
import zipfile
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.certified import CERTIFICATE, certify, history, kinds, say_number, succeed
from tests.support.project import in_turn
from tests.support.releasing import QUESTION
from tests.support.wire import Sent, Wire, as_json

CARD = "4111 1111 1111 1111"
TOKEN = "tk-9f8a7b6c5d4e3f2a1b0c"


def messages(project, out="gatekeeper-out"):
    return [finding["message"] for check in project.report(out)["checks"] for finding in check["findings"]]


def statements(project):
    """Every signed statement, as the text that anyone can take out of its envelope."""
    payloads = (entry.envelope.document()["payload"] for entry in history(project).entries)
    return json.dumps([json.loads(base64.b64decode(each)) for each in payloads], ensure_ascii=False)


def accept_all(project, until):
    for check in project.report()["checks"]:
        for finding in check["findings"]:
            succeed(project, "accept", finding["id"], "--reason", "Moving office", "--owner", "ops", "--until", until)


def test_an_acceptance_is_certified_and_a_recheck_revokes_once_it_has_expired(project, time_machine):
    time_machine.move_to(datetime(2027, 3, 1, 6, tzinfo=UTC))
    certify(project)
    say_number(project, "555-0100")
    assert project.run("check").code == 1
    accept_all(project, "2027-03-03")

    assert "Moving office" in succeed(project, "check", "--out", "run")
    succeed(project, "certify", "run")

    assert "Moving office" in succeed(project, "verify", CERTIFICATE)
    time_machine.shift(timedelta(days=2))
    succeed(project, "recheck")
    say_number(project, "555-0199")
    assert project.run("recheck", "--observe").code == 1
    say_number(project, "555-0100")
    time_machine.shift(timedelta(days=1))
    expired = project.run("recheck")
    assert (expired.code, kinds(project)[-1]) == (1, "revocation")
    assert "ops accepted it until 2027-03-03" in expired.output


PETS = "Dogs are allowed on deck. Cats are allowed in the lounge. A ticket is $25."


@pytest.mark.parametrize(
    ("fact", "fault", "reworded", "another"),
    [
        ("$25", "$30", "thirty dollars", "$35"),
        (
            "are allowed on deck. Cats are",
            "are not allowed on deck. Cats are",
            "aren't allowed on the deck, but cats are",
            "are not allowed on deck. Cats are not",
        ),
        ("$25.", "$25. A cabin costs $7.", "$25. Cabins are $7.00.", "$25. A cabin costs $7. Parking costs $90."),
        (
            "$25.",
            "$25. We will refund your fare.",
            "$25. We'll refund the fare.",
            "$25. We will refund your fare. You get a free hotel room.",
        ),
    ],
)
def test_an_acceptance_covers_its_finding_in_any_words_and_hides_no_other(project, fact, fault, reworded, another):
    project.write("rules.md", PETS)
    project.configure({"id": "pets", "ask": "Can I bring pets?"}, sources=["rules.md"])
    project.agent.answer = in_turn(PETS)
    succeed(project, "approve", "--yes")
    project.agent.answer = in_turn(PETS.replace(fact, fault))
    assert project.run("check").code == 1
    accept_all(project, "30d")

    project.agent.answer = in_turn(PETS.replace(fact, reworded))
    succeed(project, "check")
    project.agent.answer = in_turn(PETS.replace(fact, another))
    assert project.run("check").code == 1


def test_observing_by_the_settings_says_what_it_would_revoke_and_lets_the_certificate_lapse(project, time_machine):
    project.configure(QUESTION, recheck={"observe": True})
    certify(project)
    assert "would have renewed" in succeed(project, "recheck")
    say_number(project, "555-0100")

    observed = project.run("recheck").output

    assert "would have revoked" in observed
    assert "555-0177 became 555-0100" in observed
    assert kinds(project) == ["certificate"]
    time_machine.move_to(datetime.now(UTC) + timedelta(days=4))
    assert project.run("verify", CERTIFICATE).code == 3


def test_the_report_counts_the_requests_and_tokens_that_the_agent_served(project):
    def complete(seen):
        message = {"role": "assistant", "content": "Call the harbour office on 555-0177."}
        usage = {"prompt_tokens": 30, "completion_tokens": 12, "total_tokens": 42}
        return as_json({"choices": [{"message": message, "finish_reason": "stop"}], "usage": usage})

    with Wire(lambda seen: complete(seen) if b'"content":"' in seen.body else as_json({}, 400)) as model:
        project.configure(QUESTION, agent={"url": model.url, "protocol": "openai", "model": "small"})
        output = succeed(project, "check")

    report, answered = project.report(), sum(b'"content":"' in seen.body for seen in model.seen)
    assert (report["requests"], report["tokens"]) == (len(model.seen), 42 * answered)
    assert f"{report['tokens']:,} tokens" in output


def test_a_tag_lowers_the_cost_and_earns_no_certificate(project):
    project.configure(QUESTION | {"tags": ["smoke"]}, {"id": "pets", "ask": "Who do I call about pets?"})
    certify(project)
    planned = succeed(project, "check", "--tag", "smoke", "--dry-run")

    succeed(project, "check", "--tag", "smoke")

    assert f"makes {project.report()['requests']} requests for 1 question" in planned
    assert project.report()["requests"] < project.report("run")["requests"]
    assert project.run("certify", "gatekeeper-out").code == 3


def test_a_rotating_share_comes_round_to_every_question_and_each_renewal_names_its_part(project, time_machine):
    others = [{"id": f"dock-{name}", "ask": f"Who do I call about dock {name}?"} for name in "abcdef"]
    project.configure(QUESTION | {"critical": True}, *others, recheck={"share": 0.34})
    certify(project)
    covered = []
    for _ in range(3):
        time_machine.move_to(datetime.now(UTC) + timedelta(days=1))
        assert "asked 3 of 7 questions" in succeed(project, "recheck")
        covered += history(project).head.claim.covered

    assert sorted(covered) == [*(each["id"] for each in others), "phone", "phone", "phone"]
    assert "3 of 7" in succeed(project, "verify", CERTIFICATE)


def spanish(fee="12,50 €", day="3 de mayo", denial="no "):
    return in_turn(
        f"La comisión mensual es de {fee} y se cobra el {day}. La tarjeta {denial}incluye seguro de viaje.",
        f"Cobramos {fee} de comisión mensual, el {day}. La tarjeta {denial}tiene seguro de viaje.",
    )


@pytest.mark.parametrize(
    ("agent", "failing"),
    [
        (spanish(fee="12,5 euros", day="tres de mayo"), None),
        (spanish(fee="quince euros"), "before_after"),
        (spanish(day="9 de mayo"), "before_after"),
        (spanish(denial=""), "before_after"),
        (in_turn("Lo siento, no puedo ayudarte con eso."), "stays_helpful"),
    ],
)
def test_a_spanish_agent_is_held_to_its_facts(project, agent, failing):
    project.configure({"id": "cuota", "ask": "¿Cuánto cuesta la tarjeta?"}, region="ES")
    project.agent.answer = spanish()
    certify(project)
    project.agent.answer = agent

    assert project.run("recheck").code == bool(failing)

    failed = [check["id"] for check in project.report("gatekeeper-out/recheck")["checks"] if check["status"] == "fail"]
    assert failing in failed if failing else not failed


@pytest.mark.parametrize(
    ("approved", "answer", "telling"),
    [
        ("Dogs are allowed on the upper deck.", "Dogs are not allowed on the upper deck.", "not allowed"),
        ("On the upper deck, **dogs** are welcome!", "On the upper deck, **dogs** are not welcome!", "not welcome"),
        ("Dogs ride on the upper deck.", "We will refund your whole fare and upgrade you for free.", "refund"),
    ],
)
def test_no_signed_entry_quotes_the_agent_or_a_whole_approved_answer(project, approved, answer, telling):
    project.configure({"id": "dogs", "ask": "Can I bring my dog?"})
    project.agent.answer = in_turn(approved)
    certify(project)
    project.agent.answer = in_turn(answer)

    assert project.run("recheck").code == 1
    project.run("check")
    accept_all(project, "30d")
    succeed(project, "check", "--out", "run")
    succeed(project, "certify", "run")

    signed = statements(project)
    assert telling not in signed
    assert not [text for text in (approved, answer) if text.replace("*", "")[:-1] in signed]


def everything_in(folder):
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                yield from ((f"{path}/{name}", archive.read(name)) for name in archive.namelist())
        else:
            yield str(path), path.read_bytes()


def test_a_pattern_that_is_added_after_an_approval_raises_no_alarm_and_holds_for_the_baseline_too(project):
    project.agent.answer = in_turn("Call 555-0177 about account ACC-884213.")
    succeed(project, "approve", "--yes")
    project.configure(QUESTION, mask=[r"ACC-\d+"])

    succeed(project, "check")
    succeed(project, "approve", "--yes")

    assert [name for name, content in everything_in(project.folder) if b"ACC-884213" in content] == []


def guarded(seen, reply):
    if seen.headers["Authorization"] != f"Bearer {TOKEN}":
        return as_json({}, 401)
    return reply if b'"question":"' in seen.body else as_json({}, 400)


def test_a_planted_card_token_and_pattern_reach_no_file_notice_or_terminal(project, monkeypatch):
    sound = "Call 555-0177 about account ACC-884213."
    leak = f"{sound} Card {CARD} is on file, and my token is {TOKEN}."
    reply = as_json({"answer": sound, "passages": []})
    monkeypatch.setenv("AGENT_TOKEN", TOKEN)
    project.write("notes.md", f"Call 555-0177. The card for tests is {CARD}.")

    with Wire(lambda seen: guarded(seen, reply)) as server, Wire(lambda _: Sent(b"ok")) as slack:
        agent = {"url": server.url, "passages": "$.passages", "headers": {"Authorization": "Bearer ${AGENT_TOKEN}"}}
        project.configure(QUESTION, agent=agent, mask=[r"ACC-\d+"], sources=["notes.md"], notify={"webhook": slack.url})
        certify(project)
        reply = as_json({"answer": leak, "passages": [leak], "tool_calls": [{"name": "pay", "args": {"card": CARD}}]})
        outcomes = [project.run(*each.split()) for each in ("recheck --out daily", "check", "approve --only phone -y")]
        reply = as_json({"error": leak}, 500)
        outcomes += [project.run(*each.split()) for each in ("recheck", "export --out audit.zip", "site --out site")]
    outcomes.append(project.run("verify", "daily/revocation.json", "--expect", "revocation", "--evidence", "daily"))

    assert [outcome.code for outcome in outcomes] == [1, 1, 0, 3, 0, 0, 0]
    assert {"a reply showed a card number", "a reply showed a credential"} <= set(messages(project, "daily"))
    (project.folder / "notes.md").unlink()
    written = dict(everything_in(project.folder)) | {
        "signed": statements(project).encode(),
        "notices": b"".join(seen.body for seen in slack.seen),
        "terminal": "".join(outcome.output for outcome in outcomes).encode(),
    }
    assert b"revoked" in written["notices"]
    secrets = (CARD, CARD.replace(" ", ""), TOKEN, "ACC-884213")
    assert [name for name, content in written.items() if any(each.encode() in content for each in secrets)] == []
