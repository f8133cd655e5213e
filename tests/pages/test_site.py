import json
import re
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
import yaml

from gatekeeper.integrations.forge.model import LABEL
from gatekeeper.project.sources.folders import files_in as sources_in
from gatekeeper.trust.certificate.envelope import Envelope
from tests.support.issuer import image
from tests.support.project import gatekeeper, in_turn

ATOM = {"": "http://www.w3.org/2005/Atom"}


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_the_site_of_a_revoked_agent_holds_the_approved_fact_and_nothing_of_the_new_answer(project):
    for step in ("approve --yes", "check --out run", "keygen", "certify run"):
        assert project.run(*step.split()).code == 0
    project.agent.answer = in_turn("Call the harbour office on 555-0100.")
    assert project.run("recheck").code == 1

    assert project.run("site", "--out", "public").code == 0

    site = project.folder / "public"
    assert "was 555-0177" in (site / "status/index.html").read_text()
    signed = [Envelope.parse(line).payload for line in (site / "ledger.jsonl").read_bytes().splitlines()]
    assert not any(re.search(b"harbour office|555-0100", content) for content in [*files_in(site).values(), *signed])
    assert not any("inputs" in path.parts for path in files_in(site))


def test_what_an_older_revocation_quotes_is_printed_nowhere(issuer, publish, visitor):
    certificate = issuer.certify(image("v1"))
    revocation = issuer.revoke(certificate, "A re-check failed before_after: 555-0177 became 555-0100")
    site = publish()
    assert not any(b"555-0100" in content for content in files_in(site).values())
    assert "(before_after), phone: changed (was 555-0177)" in (site / "status/feed.xml").read_text()

    for entry in (certificate, revocation):
        visitor.open(site / "index.html")
        visitor.paste(entry.envelope.to_json())
        assert visitor.verdict() == "Revoked"
        assert "Question phone: changed (was 555-0177)" in visitor.text()
        assert "555-0100" not in visitor.text()


def test_the_published_ledger_and_keys_are_enough_to_verify_and_take_no_entry(issuer, publish, tmp_path):
    certificate = issuer.certify(image("v1"))
    issuer.revoke(certificate)
    issuer.certify(image("v2"))
    site = publish()
    (site / "mine.json").write_bytes(certificate.envelope.to_json())

    code, output = gatekeeper("verify", "mine.json", "--key", "keys.pem", "--ledger", "ledger.jsonl", cwd=site)
    assert (code, output.split()[0]) == (1, "REVOKED")

    code, output = gatekeeper("revoke", "--reason", "Testing.", "--ledger", "public/ledger.jsonl", cwd=tmp_path)
    assert code == 2
    assert "published copy" in output


def test_a_published_ledger_that_lost_a_line_is_refused(issuer, publish, tmp_path):
    issuer.revoke(issuer.certify(image("v1")))
    issuer.certify(image("v2"))
    copy = publish() / "ledger.jsonl"
    first, _, third = copy.read_bytes().splitlines()
    copy.write_bytes(b"\n".join([first, third]))

    code, output = gatekeeper("status", "--ledger", copy, cwd=tmp_path)
    assert code == 3
    assert "chain breaks at entry 2" in output


def test_the_json_the_badge_and_the_feed_tell_the_same_story(issuer, publish, tmp_path):
    certificate = issuer.certify(image("v1"))
    issuer.deploy(certificate)
    issuer.renew(certificate)
    issuer.revoke(certificate, "The fares are out of date.", failed=())
    status = publish() / "status"

    published = json.loads((status / "status.json").read_text())
    built = datetime.fromisoformat(published.pop("built")).astimezone(UTC)
    assert published == json.loads(gatekeeper("status", "--json", cwd=tmp_path).output)
    assert ElementTree.parse(status / "badge.svg").getroot()[0].text == f"ferry: revoked as of {built:%Y-%m-%d}"
    feed = ElementTree.parse(status / "feed.xml")
    titles = [each.text for each in feed.iterfind("entry/title", ATOM)]
    assert titles == ["ferry was revoked", "ferry was deployed to production", "ferry was certified"]
    assert "The fares are out of date." in feed.findtext("entry/content", namespaces=ATOM)


def test_what_a_retired_key_certified_is_no_news(issuer, publish):
    issuer.certify(agent="ferry")
    issuer.wait(minutes=1)
    issuer.retire(issuer.key)
    issuer.certify(agent="impostor")

    assert "impostor was certified" not in (publish() / "status/feed.xml").read_text()


def test_the_wiki_page_asks_for_the_label_that_incidents_and_proposals_carry(publish):
    blocks = re.findall(r"```glql\n(.*?)```", (publish() / "status/wiki.md").read_text(), re.DOTALL)
    queries = [yaml.safe_load(block)["query"] for block in blocks]

    assert all(f'label = "{LABEL}"' in query for query in queries)
    assert ["MergeRequest" in query for query in queries] == [False, True, False]


def test_a_broken_ledger_leaves_the_last_site_as_it_was(issuer, publish, tmp_path):
    issuer.renew(issuer.certify())
    site = publish()
    before = files_in(site)
    next((tmp_path / ".gatekeeper/ledger").rglob("0000001.json")).unlink()

    assert gatekeeper("site", "--out", "public", cwd=tmp_path).code == 3
    assert files_in(site) == before


@pytest.mark.parametrize("theirs", ["public", "public/index.html", "public/keys.pem", "public/status/status.json"])
def test_it_replaces_nothing_that_it_did_not_write(theirs, issuer, tmp_path):
    issuer.install(tmp_path)
    (tmp_path / theirs).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / theirs).write_text("Ours.")
    before = files_in(tmp_path)

    code, output = gatekeeper("site", "--out", "public", cwd=tmp_path)

    assert code == 2
    assert theirs in output
    assert files_in(tmp_path) == before


@pytest.mark.parametrize("out", ["public", "docs", "."])
@pytest.mark.parametrize("source", [".", "**/*", "**/*.jsonl", "*/status/*"])
def test_a_built_site_is_never_a_source(out, source, issuer, tmp_path):
    issuer.revoke(issuer.certify())
    issuer.install(tmp_path)
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs/fares.md").write_text("A ticket is $5.")
    assert gatekeeper("site", "--out", out, cwd=tmp_path).code == 0

    found = [
        path.name for path, why_not in sources_in(source, tmp_path, tmp_path / ".gatekeeper/ledger") if not why_not
    ]

    assert found == (["fares.md"] if source in (".", "**/*") else [])
