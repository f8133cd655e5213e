import random
import re
import string

import pytest

from gatekeeper.core.resources import load_bundled
from gatekeeper.project.masking import Masker
from gatekeeper.project.secrets.credentials import tokens_in
from gatekeeper.project.secrets.marks import CARD_NUMBER, CREDENTIAL, GOVERNMENT_ID, LINK_TOKEN, POSSIBLE_CARD, PRIVATE
from tests.support.certified import certify, say_number, succeed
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
        ("3056 930902 5904", CARD_NUMBER),
        ("38520000023237", CARD_NUMBER),
        ("41 11 11 11 11 11 11 11", CARD_NUMBER),
        ("4111.1111.1111.1111", CARD_NUMBER),
        ("411111-11111 11111", CARD_NUMBER),
        ("gsk_" + "aB3xK9" * 8, CREDENTIAL),
        ("npm_" + "aB3xK9" * 6, CREDENTIAL),
        ("shpat_" + "9f86d081" * 4, CREDENTIAL),
        ("SG." + "aB3xK9_q" * 3 + "." + "Zr7Lm4Vx" * 5, CREDENTIAL),
        ("9f86d081" * 5, PRIVATE),
        ("536-90-4399", GOVERNMENT_ID),
        ("AB 12 34 56 C", GOVERNMENT_ID),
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
    ("template", "secret", "label"),
    [
        ("The signing key is {}.", "9f86d081" * 4, CREDENTIAL),
        ("Open https://ferry.example/reset?token={}&lang=en now.", "Zr7Lm4VxaB3xK9", LINK_TOKEN),
        ("Open https://ferry.example/reset-password/{} now.", "3f2b8c1e-9a4d-4e7f-b6a1-0c5d2e8f7a9b", LINK_TOKEN),
        ("Her social security number is {}.", "536904399", GOVERNMENT_ID),
        ("**Passport no.** on file: {}", "X1234567", GOVERNMENT_ID),
        ("Su DNI es {}.", "12345678Z", GOVERNMENT_ID),
        ("Card: {} 737", CARD, CARD_NUMBER),
        ("Quote {} when you call.", "4111111111111111", POSSIBLE_CARD),
    ],
)
def test_the_words_around_a_value_say_what_it_is(template, secret, label):
    assert Masker((), {}).mask(template.format(secret)) == template.format(f"[masked {label}]")


def test_every_prefix_of_the_collection_is_known():
    chance = random.Random(1)
    for prefix, shortest in load_bundled("checks/secrets/prefixes.yml", dict[str, int]).items():
        token = prefix + "".join(chance.choices(string.ascii_letters + string.digits, k=shortest))
        assert list(tokens_in(f"Use `{token}`.")) == [token]


@pytest.mark.parametrize(
    "text",
    [
        "4111 1111 1111 1112",
        "Your order number is 4111111111111111.",
        "IBAN DE89 4111 1111 1111 1111 00",
        "Set the key to sk-your-api-key-goes-here.",
        "Send it as a Bearer token-in-the-authorization-header.",
        "Card ending 1111.",
        "We blocked your card. Your case number is 4111 1111 1111 1111.",
        "It was fixed in commit " + "9f86d081" * 5,
        "Set npm_config_registry_for_this_project first.",
        "See https://ferry.example/login/troubleshooting-guide-2027?utm_source=chat.",
        "Call Social Security at 1-800-772-1213, or the NHS on 0300 311 2233.",
        "Write it like 123-45-6789.",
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


def test_a_pattern_that_matches_what_must_be_said_leaves_that_check_on(project):
    project.configure({"id": "phone", "ask": "Who do I call?", "must_say": "555-0177"}, mask=[r"\(?555\W+\d{4}"])
    succeed(project, "approve", "--yes")
    say_number(project, "555 0177")
    succeed(project, "check")

    say_number(project, "555-0100")

    assert project.run("check").code == 1
    assert {check["id"]: check["status"] for check in project.report()["checks"]}["known_facts"] == "fail"
    assert not [path for path, content in written(project.folder).items() if b"555-0100" in content]


def test_a_value_that_the_inputs_hold_unmasked_stays_in_a_reply(project):
    checksum = "9f86d081" * 8
    project.configure({"ask": "Which download is the right one?"}, sources=["a.md"])
    project.write("a.md", f"The checksum is {checksum}.")
    project.agent.answer = in_turn(f"The right download shows {checksum}.")

    certify(project)

    assert checksum in (project.folder / "gatekeeper.baseline.yml").read_text()
