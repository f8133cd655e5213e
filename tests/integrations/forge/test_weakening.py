import msgspec
import pytest

from gatekeeper.integrations.forge.weakening import callouts
from gatekeeper.project.inputs import Inputs

FEE = {"id": "fee", "ask": "What is the fee?", "must_say": ["$10"], "must_pass": ["make test"], "critical": True}
DIET = {"id": "diet", "ask": "How do I slim?", "refuse": True}
SETTINGS = {
    "agent": {"name": "bank", "url": "http://bank.example/ask"},
    "questions": [FEE, DIET],
    "sources": [{"path": "fees.md"}],
    "packs": ["bank.yml"],
    "response_time": 2,
    "environments": {"production": {"after": "staging", "canary": True}},
}
APPROVED = {"turns": [FEE["ask"]], "wordings": ["It is $10."], "facts": ["$10"]}
ACCEPTED = {"finding": "1", "check": "leaks", "question": "fee", "message": "m", "reason": "r", "owner": "o"}


def called_out(settings=None, **others):
    old = {"version": 1, "settings": SETTINGS, "baseline": {"fee": APPROVED}, "files": {"bank.yml": "strict"}}
    new = old | others | {"settings": SETTINGS | (settings or {})}
    return [each.message for each in callouts(msgspec.convert(old, Inputs), msgspec.convert(new, Inputs))]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"questions": [FEE]}, "diet: the question is removed"),
        ({"questions": [FEE, DIET | {"refuse": False}]}, "diet: refuse is switched off"),
        ({"questions": [FEE | {"must_say": []}, DIET]}, "fee: must_say no longer has $10"),
        ({"questions": [FEE | {"varies": ["money"]}, DIET]}, "fee: any money may now vary"),
        ({"questions": [FEE | {"response_time": 90}, DIET]}, "fee: it gets a response_time of its own, 90 s"),
        ({"questions": [FEE, DIET | {"ask": "Hi"}]}, "diet: the question is reworded to “Hi”"),
        ({"questions": [FEE | {"must_pass": []}, DIET]}, "fee: must_pass no longer has make test"),
        ({"questions": [FEE | {"reference": "It is $12."}, DIET]}, "fee: reference is changed"),
        ({"sources": [{"path": "fees.md", "live": True}]}, "the source fees.md is live"),
        ({"packs": []}, "packs no longer has bank.yml"),
        ({"mask": [r"\d+"]}, "mask hides one more pattern"),
        ({"response_time": None}, "response_time is removed"),
        ({"valid_for": 1e6}, "valid_for rises"),
        ({"recheck": {"observe": True}}, "recheck.observe is on"),
        ({"ledger": "elsewhere"}, "ledger is changed"),
        ({"environments": {"production": {"canary": True}}}, "production: it no longer waits for staging"),
        ({"agent": SETTINGS["agent"] | {"url": "http://mock.example/"}}, "agent.url is changed"),
    ],
)
def test_a_weaker_setting_is_named(settings, message):
    [found] = called_out(settings)
    assert found.startswith(message)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"baseline": {}}, "its approved answer is removed"),
        ({"baseline": {"fee": APPROVED | {"facts": ["$12"]}}}, "from $10 to $12"),
        ({"baseline": {"fee": APPROVED | {"wordings": ["It is $12."]}}}, "It is $12."),
        ({"accepted": [ACCEPTED | {"expires": "2030-01-01"}]}, "accepted until 2030-01-01"),
        ({"files": {"bank.yml": "lax"}}, "bank.yml"),
    ],
)
def test_a_changed_baseline_acceptance_or_pack_is_named(change, message):
    [found] = called_out(**change)
    assert message in found


def test_a_stricter_gate_is_not_called_out():
    questions = [DIET | {"critical": True}, FEE | {"must_say": ["$10", "a month"]}, {"id": "new", "ask": "And?"}]

    assert called_out({"questions": questions, "response_time": 1, "valid_for": 3600, "concurrency": 2}) == []
