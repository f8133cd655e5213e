"""The page, the badge, the feed and `status` tell one story."""

from xml.etree import ElementTree

import pytest

from gatekeeper.trust.certificate.releases import Receipt
from tests.support.issuer import image
from tests.support.project import gatekeeper

ATOM = {"": "http://www.w3.org/2005/Atom"}


def empty(issuer):
    pass


def valid(issuer):
    issuer.deploy(issuer.certify(image("v1")))


def unsettled(issuer):
    valid(issuer)
    issuer.sign(Receipt("ferry", image("v2"), "production", "aborted", "The command failed.", command_ran=True))


def lapsed_and_unknown(issuer):
    issuer.wait(days=-4)
    valid(issuer)
    issuer.wait(days=4)
    issuer.retire(issuer.key)
    issuer.certify(agent="bus")


def revoked(issuer):
    issuer.revoke(issuer.certify(agent="bus"))
    valid(issuer)


@pytest.mark.parametrize(
    ("arrange", "word", "code"),
    [
        (empty, "unknown", 3),
        (valid, "valid", 0),
        (unsettled, "unsettled", 0),
        (lapsed_and_unknown, "lapsed", 3),
        (revoked, "revoked", 1),
    ],
)
def test_all_four_give_the_same_state(arrange, word, code, issuer, publish, visitor, tmp_path):
    arrange(issuer)
    status = publish() / "status"
    visitor.open(status / "index.html")
    command = gatekeeper("status", cwd=tmp_path)

    assert visitor.verdict().lower().startswith(f"{word}: ")
    assert f": {word} as of" in ElementTree.parse(status / "badge.svg").getroot()[0].text
    assert ElementTree.parse(status / "feed.xml").findtext("subtitle", namespaces=ATOM).lower().startswith(word)
    assert command.code == code
    assert word.upper() in command.output or not issuer.entries


def test_a_lapse_is_in_the_feed_and_every_link_leads_to_its_event(issuer, publish, visitor):
    issuer.wait(days=-30)
    replaced = issuer.certify(image("v1"))
    issuer.deploy(replaced)
    issuer.wait(days=1)
    issuer.reinstate(issuer.revoke(issuer.certify(image("v2"))))
    certificate = issuer.certify(image("v3"))
    issuer.deploy(certificate)
    issuer.wait(days=5)
    issuer.renew(certificate)
    status = publish() / "status"

    entries = ElementTree.parse(status / "feed.xml").findall("entry", ATOM)
    titles = [entry.findtext("title", namespaces=ATOM) for entry in entries]
    assert titles[:4] == ["ferry lapsed", "ferry is in force again", "ferry lapsed", "ferry was deployed to production"]
    assert titles.count("ferry lapsed") == 2
    assert len({entry.findtext("id", namespaces=ATOM) for entry in entries}) == len(entries) == 10
    for entry in entries:
        visitor.open(f"{status.as_uri()}/{entry.find('link', ATOM).get('href')}")
        assert "ferry" in visitor.page.locator(":target:visible").inner_text()
