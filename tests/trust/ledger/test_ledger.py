import pytest

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import digest
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.location import open_ledger
from tests.support.issuer import Issuer


def test_a_writer_that_loses_the_race_decides_again(site):
    seen = []

    def decide(history):
        seen.append(len(history.entries))
        if len(seen) < 3:
            site.append("rival")
        return Issuer().certify(agent="slow").claim

    site.ledger().append(decide, site.issuer.key)

    assert seen == [0, 1, 2]
    assert site.agents() == ["rival", "rival", "slow"]


def test_deciding_against_an_entry_writes_nothing(site):
    assert site.ledger().append(lambda history: None, site.issuer.key, [b"inputs"]) is None
    assert site.agents() == []
    with pytest.raises(NoVerdictError, match="missing or was edited"):
        site.ledger().blob(digest(b"inputs"))


def test_an_unknown_or_retired_key_cannot_write(remote):
    claim = Issuer().certify().claim
    with pytest.raises(UsageError, match="not one of the project's trusted keys"):
        remote.ledger().append(lambda history: claim, SigningKey.generate())
    remote.issuer.retire(remote.issuer.key)
    with pytest.raises(UsageError, match="retired"):
        remote.append("late")
    assert remote.agents() == []


def test_the_option_outranks_the_variable_and_the_variable_the_settings(tmp_path, monkeypatch):
    Issuer().install(tmp_path / "project")
    config = tmp_path / "project" / "gatekeeper.yml"
    monkeypatch.chdir(tmp_path)
    assert open_ledger(config).name == str(tmp_path / "project/.gatekeeper/ledger")

    config.write_text("ledger: from-settings\nquestions: [this is: broken elsewhere]\n")
    assert open_ledger(config).name == str(tmp_path / "project/from-settings")
    monkeypatch.setenv("GATEKEEPER_LEDGER", "from-variable")
    assert open_ledger(config).name == str(tmp_path / "from-variable")
    assert open_ledger(config, "git:origin#from-option").name == "git:origin#from-option"


def test_two_ledgers_with_one_key_do_not_collide(tmp_path):
    first = Issuer()
    second = Issuer(key=first.key)
    first.renew(first.certify())
    second.certify(agent="other")
    for name, issuer in (("first", first), ("second", second)):
        issuer.install(tmp_path / name)
        assert len(open_ledger(tmp_path / name / "gatekeeper.yml").read().entries) == len(issuer.entries)


def test_a_state_folder_that_cannot_be_written_breaks_nothing(remote, monkeypatch):
    monkeypatch.setenv("XDG_STATE_HOME", str(remote.folder / "gatekeeper.pub" / "not-a-folder"))
    remote.append("first")
    assert remote.agents() == ["first"]


@pytest.mark.parametrize("limit", ["ENTRY_LIMIT", "LEDGER_LIMIT"])
def test_a_ledger_past_its_limits_is_refused(site, monkeypatch, limit):
    site.append("first")
    monkeypatch.setattr(f"gatekeeper.trust.ledger.store.{limit}", 100)
    with pytest.raises(NoVerdictError, match="over the limits"):
        site.agents()
