import json

import pytest

from gatekeeper.pages.check import check_page
from gatekeeper.pages.words import LOOKS
from gatekeeper.trust.certificate.keys import keyring_of
from tests.pages.cases import CASES, WEAK_KEY, signed_for_anyone
from tests.support.project import gatekeeper


def page_says(visitor, issuer, content, folder):
    """`site` refuses a broken ledger or a weak key. The page is built directly, to see that it does too."""
    page = folder / "index.html"
    page.write_bytes(check_page(issuer.keys, [entry.envelope for entry in issuer.entries], issuer.now))
    visitor.open(page, at=issuer.now)
    visitor.paste(content)
    return visitor.verdict()


@pytest.mark.parametrize("name", CASES)
def test_the_page_and_the_command_agree(name, issuer, visitor, tmp_path):
    arrange, state = CASES[name]
    issuer.now = issuer.now.replace(microsecond=0)
    content = arrange(issuer)
    issuer.install(tmp_path)
    (tmp_path / "file.json").write_bytes(content)

    command = gatekeeper("verify", "file.json", "--json", "--at", issuer.now.isoformat(), cwd=tmp_path)

    assert json.loads(command.output)["status"] == state
    assert page_says(visitor, issuer, content, tmp_path) == LOOKS[state].word


def test_neither_accepts_a_small_order_key_even_if_it_is_pinned(issuer, visitor, tmp_path):
    content = signed_for_anyone(issuer.certify())
    issuer.keys, issuer.entries = keyring_of([WEAK_KEY]), []
    issuer.install(tmp_path)
    (tmp_path / "file.json").write_bytes(content)

    assert "weak key" in gatekeeper("verify", "file.json", cwd=tmp_path).output
    assert page_says(visitor, issuer, content, tmp_path) == "Not valid"
