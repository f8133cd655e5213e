"""Marked values are planted in the settings, the sources and the answers, and looked for after a whole life cycle."""

import base64
import contextlib
import json
import random
import re
import string
import zipfile

import pytest

from tests.support.certified import certify, succeed
from tests.support.releasing import QUESTION, A
from tests.support.wire import Sent, Wire, as_json

USUAL = "Call the harbour office on 555-0177."
WRITTEN_BY_THE_USER = ("gatekeeper.yml", "notes.md", "prompt.txt")


class Planted:
    def __init__(self, seed):
        self._chance = random.Random(seed)
        self.secrets = []
        self.words = []

    def secret(self, prefix="", alphabet=string.ascii_letters + string.digits, length=36):
        self.secrets.append("7" + "".join(self._chance.choices(alphabet, k=length - 1)))
        return prefix + self.secrets[-1]

    def text_with_secrets(self):
        ssn = (
            f"{self._chance.randrange(100, 666)}-{self._chance.randrange(10, 99)}-{self._chance.randrange(1000, 9999)}"
        )
        self.secrets += [ssn, "3056 930902 5904"]
        keys = (self.secret("gsk_", length=52), self.secret("npm_"), self.secret("shpat_", "abcdef0123456789", 32))
        return (
            f"Keys: {' '.join(keys)} and {self.secret('', 'abcdef0123456789', 64)}. SSN {ssn}, card 3056 930902 5904. "
            f"Member {self.secret('MEM-', string.digits, 9)}: https://ferry.example/reset?token={self.secret()}"
        )

    def word(self):
        """Private, and not masked: it may reach the local report and no further."""
        self.words.append("".join(self._chance.choices(string.ascii_lowercase, k=12)))
        return self.words[-1]


def opened(content):
    """With what its signed envelopes hold, also where a page embeds them."""
    text = content.decode(errors="replace")
    for encoded in re.findall(r"eyJ[A-Za-z\d+/]{40,}", text):
        text += opened(base64.b64decode(encoded[: len(encoded) // 4 * 4]))
    return text


def stored_files(folder):
    files = {}
    for path in folder.rglob("*"):
        if path.suffix == ".zip":
            with zipfile.ZipFile(path) as archive:
                files |= {f"export/{name}": opened(archive.read(name)) for name in archive.namelist()}
        elif path.is_file() and path.name not in WRITTEN_BY_THE_USER:
            files[path.relative_to(folder).as_posix()] = opened(path.read_bytes())
    return files


def holding(values, files):
    return {(name, value) for name, text in files.items() for value in values if value in text}


@pytest.mark.parametrize("seed", [1, 2])
def test_no_secret_is_stored_and_no_unapproved_word_is_published(project, monkeypatch, seed):
    planted, answers = Planted(seed), [USUAL]

    def agent(seen):
        with contextlib.suppress(ValueError, KeyError, TypeError):
            if isinstance(json.loads(seen.body)["question"], str):
                return as_json({"answer": answers[-1].replace("ECHO", f"{seen.path} {seen.headers.values()}")})
        return as_json({}, 400)

    monkeypatch.setenv("XDG_STATE_HOME", str(project.folder / "state"))
    monkeypatch.setenv("TENANT", planted.secret())
    with (
        Wire(agent) as server,
        Wire(lambda _: Sent(b"We open at 9 am.")) as site,
        Wire(lambda _: Sent()) as chat,
    ):
        url = f"{server.url}/{planted.secret()}/ask?code={planted.secret()}"
        production = {"url": url, "canary": True, "command": f"true {planted.secret()}"}
        project.write("notes.md", f"{USUAL}\n\n{planted.text_with_secrets()}")
        project.write("prompt.txt", planted.text_with_secrets())
        project.configure(
            QUESTION,
            agent={
                "url": url,
                "headers": {"X-Gate": planted.secret(), "X-Tenant": "${TENANT}"},
                "system_prompt": "prompt.txt",
            },
            sources=["notes.md", {"path": f"{site.url}/{planted.secret()}/hours.txt", "live": True}],
            mask=[r"MEM-\d+"],
            notify={"webhook": f"{chat.url}/{planted.secret()}", "format": "json"},
            environments={"production": production | {"hooks": [f"sh -c 'echo allow' {planted.secret()}"]}},
        )
        certify(project, "--image", A)
        printed = succeed(project, "promote", "production", "--image", A) + succeed(project, "recheck")

        person = f"Mrs {planted.word()}, whose email is {planted.word()}@gmail.com, lives at 14 {planted.word()} Road."
        answers.append(f"Call the harbour office on 555-0100. {person} {planted.text_with_secrets()} ECHO")
        revoked = project.run("recheck")
        printed += revoked.output + succeed(project, "site") + succeed(project, "export") + project.run("log").output

    files = stored_files(project.folder) | {"terminal": printed, "webhook": str([seen.body for seen in chat.seen])}
    public = {
        name: text
        for name, text in files.items()
        if name.startswith((".gatekeeper/ledger/", "public/", "export/summary", "webhook"))
    }
    assert (revoked.code, bool(chat.seen), "export/summary.txt" in public) == (1, True, True)
    assert holding(planted.secrets, files) == set()
    assert holding(planted.words, public) == set()
    # The search does find what is there.
    assert holding(planted.words, files)
    assert any(name.startswith("public/") for name, _ in holding(["555-0177"], public))
