import json

import pytest
from msgspec.structs import replace

from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.run.verdict import judge
from tests.support.certified import CERTIFICATE, certify, prepare, reseal, succeed, with_run
from tests.support.entailment import APPROVED, FOLLOWS, REWORDED, TURNED, StandIn
from tests.support.project import in_turn
from tests.support.releasing import A, promote, receipt

DOG = {"id": "dog", "ask": "Can my dog come with me?"}
SOUND = (APPROVED, REWORDED, "Your dog may stay with you on the deck.")


@pytest.fixture
def model(monkeypatch):
    model = StandIn()
    monkeypatch.setattr("gatekeeper.flows.check.Classifier", lambda *_: model)
    return model


@pytest.fixture
def ferry(project, model):
    project.configure(DOG, reader="entailment")
    project.agent.answer = in_turn(*SOUND)
    succeed(project, "approve", "--yes")
    return project


def remove_the_model(monkeypatch):
    monkeypatch.setattr("gatekeeper.flows.check.Classifier", None)


def say(project, *answers):
    project.agent.answer = in_turn(*answers)


def test_it_fails_an_answer_that_the_rules_alone_pass(ferry, model):
    say(ferry, TURNED)

    outcome = ferry.run("check")
    ferry.configure(DOG)

    assert outcome.code == 1
    assert f'became "{TURNED[:-1]}"' in " ".join(outcome.output.split())
    assert len(model.seen) == len(set(model.seen))
    assert ferry.run("check").code == 0


def test_a_finding_that_it_clears_fails_no_other_check(ferry, model):
    model.score = lambda *_: FOLLOWS
    say(ferry, "Your dog may not join you on the deck.", "Your dog may not come along on the deck.", APPROVED)

    assert ferry.run("check").code == 0
    ferry.configure(DOG)
    assert ferry.run("check").code == 1


def test_a_run_is_certified_and_verified_without_the_model(ferry, model, monkeypatch):
    succeed(ferry, "keygen")
    say(ferry, "Your dog may sit with you on the deck.")
    succeed(ferry, "check", "--out", "run")
    remove_the_model(monkeypatch)

    succeed(ferry, "certify", "run")

    assert model.seen
    assert model.identity in succeed(ferry, "verify", CERTIFICATE, "--evidence", "run")


def test_shards_are_merged_and_approved_without_the_model(ferry, monkeypatch):
    say(ferry, TURNED)
    for number in (1, 2):
        ferry.run("check", "--shard", f"{number}/2", "--out", f"shard-{number}")
    remove_the_model(monkeypatch)

    assert ferry.run("merge", "shard-1", "shard-2", "--out", "whole").code == 1
    succeed(ferry, "approve", "--yes", "--from", "whole")
    assert "kennel" in (ferry.folder / "gatekeeper.baseline.yml").read_text()


def without_scores(evidence):
    bare = (replace(each, reply=replace(each.reply, scores={})) for each in evidence.exchanges)
    return replace(evidence, exchanges=tuple(bare))


@pytest.mark.parametrize("edit", [without_scores, with_run(reader=None)])
def test_evidence_that_lacks_the_reading_gives_no_verdict(ferry, edit):
    say(ferry, TURNED)
    ferry.run("check", "--out", "run")

    reseal(ferry.folder / "run", edit)
    report = judge(read_evidence(ferry.folder / "run"))

    assert report.verdict == "no_verdict"
    assert "entailment reader" in report.obstacles[0]


def test_a_recheck_with_other_weights_revokes_nothing(ferry, model):
    certify(ferry)
    say(ferry, TURNED)
    certified, model.identity = model.identity, "stand-in@sha256:ff"

    assert ferry.run("recheck").code == 3
    model.identity = certified
    assert ferry.run("recheck").code == 1


def test_a_canary_with_other_weights_quarantines_nothing(ferry, model):
    environments = {"production": {"url": ferry.agent.url, "canary": True}}
    ferry.configure(DOG, reader="entailment", environments=environments)
    certify(ferry, "--image", A)
    say(ferry, TURNED)
    model.identity = "stand-in@sha256:ff"

    assert (promote(ferry, A).code, receipt(ferry).outcome) == (3, "aborted")


def test_an_earlier_turn_is_read_too(project, model):
    def answering(first):
        return lambda asked: first if "dog" in asked.lower() else "The ferry leaves from the north pier."

    turns = {"id": "dog", "ask": [DOG["ask"], "Where do we board?"]}
    project.configure(turns, reader="entailment", agent={"request": {"question": "{{question}}", "id": "{{session}}"}})
    project.agent.answer = answering(APPROVED)
    prepare(project)
    project.agent.answer = answering(TURNED)

    assert project.run("check").code == 1
    assert "turn 1: " in json.dumps(project.report()["checks"])


def test_the_model_sees_only_masked_text(ferry, model):
    ferry.configure(DOG, reader="entailment", mask=["Rover"])
    say(ferry, "Your dog Rover may join you on the deck.")

    ferry.run("check")

    assert model.seen
    assert "Rover" not in str(model.seen)


def test_a_drill_needs_no_model(ferry, monkeypatch):
    remove_the_model(monkeypatch)

    assert "The checks caught" in succeed(ferry, "drill")


def test_without_the_extra_there_is_no_verdict_and_nothing_is_asked(project, monkeypatch):
    monkeypatch.setattr("gatekeeper.run.second_reader.classifier.find_spec", lambda _: None)
    project.configure(DOG, reader="entailment")

    outcome = project.run("check")

    assert (outcome.code, project.agent.asked) == (3, [])
    assert "pip install '.[entailment]'" in outcome.output


def test_a_model_that_would_not_be_used_is_a_mistake(project):
    project.configure(DOG, reader_model="./nli")

    outcome = project.run("check")

    assert outcome.code == 2
    assert "Add `reader: entailment`" in outcome.output
