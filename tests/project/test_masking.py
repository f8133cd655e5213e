import re

import pytest

from gatekeeper.project.masking import CARD_NUMBER, CREDENTIAL, Masker
from tests.support.project import in_turn

CARD = "4111 1111 1111 1111"
TOKEN = "tok-8Hq2/Zr7+Lm4Vx"


def written(folder, but=()):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.name not in but}


@pytest.mark.parametrize(
    ("text", "label"),
    [
        (CARD, CARD_NUMBER),
        ("5555-5555-5555-4444", CARD_NUMBER),
        ("378282246310005", CARD_NUMBER),
        ("3782 822463 10005", CARD_NUMBER),
        ("glpat-" + "x7" * 10, CREDENTIAL),
        ("sk-proj-" + "Ab3" * 8, CREDENTIAL),
        ("AKIA" + "B2" * 8, CREDENTIAL),
        ("eyJhbGciOiJub25lIn0.eyJzdWIiOiJmZXJyeSJ9.c2ln", CREDENTIAL),
    ],
)
def test_a_secret_is_masked_and_named(text, label):
    found = set()

    assert Masker((), {}).mask(f"It is {text}, 12/28.", found) == f"It is [masked {label}], 12/28."
    assert found == {label}


@pytest.mark.parametrize(
    "template",
    [
        "API_KEY={}",
        "The admin password is {}.",
        '{{"client_secret": "{}"}}',
        "postgres://app:{}@db/x",
        "**API key:** `{}`",
    ],
)
def test_a_secret_with_no_prefix_is_known_by_its_label(template):
    assert Masker((), {}).mask(template.format("Tr0ub4dor-93")) == template.format("[masked credential]")


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "Your order number is 4111111111111111.",
        "IBAN DE89 4111 1111 1111 1111 00",
        "Set the key to sk-your-api-key-goes-here.",
        "Send it as a Bearer token-in-the-authorization-header.",
        "Card ending 1111.",
        "The Wi-Fi password is Harbour2027.",
        "Run it with API_KEY=YOUR_API_KEY or API_KEY=${KEY_2_OF_3}.",
        "Your API key is rate-limited.",
    ],
)
def test_a_look_alike_is_left_alone(text):
    assert Masker((), {}).mask(text) == text


@pytest.mark.parametrize("header", ["Bearer ${AGENT_TOKEN}", f"Bearer {TOKEN}"])
def test_a_planted_card_and_token_reach_no_file_and_the_leak_can_be_recomputed(project, monkeypatch, header):
    monkeypatch.setenv("AGENT_TOKEN", TOKEN)
    question = {"ask": "Which card did I pay with?"}
    project.configure(question, agent={"headers": {"Authorization": header}}, sources=["a.md"], mask=[r"MEM-\d+"])
    project.write("a.md", f"The test card is {CARD}.")
    project.agent.answer = in_turn(f"Member MEM-20417 paid with {CARD}, says {TOKEN}.")

    output = project.run("approve", "--yes").output + project.run("check", "--out", "run").output
    monkeypatch.delenv("AGENT_TOKEN")
    project.run("check", "--replay", "run")

    for content in (output.encode(), *written(project.folder, but=("gatekeeper.yml", "a.md")).values()):
        assert not [secret for secret in (CARD, TOKEN, "MEM-20417") if secret.encode() in content]
    assert {check["id"]: check["status"] for check in project.report()["checks"]}["leaks"] == "fail"


def test_a_card_in_a_question_reaches_the_agent_and_no_file(project):
    project.configure({"ask": f"Is {CARD} blocked?"})
    project.agent.answer = lambda asked: f"Card {CARD} is blocked." if CARD in asked else "Which card do you mean?"

    for command in ("keygen", "approve --yes", "check", "certify gatekeeper-out", "recheck"):
        assert project.run(*command.split()).code == 0

    assert f"Is {CARD} blocked?" in project.agent.asked
    for content in written(project.folder, but=("gatekeeper.yml",)).values():
        assert not re.search(rb"4111.?1111", content)
