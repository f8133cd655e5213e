import json

import pytest

from tests.support.releasing import QUESTION, A, B, deployed, promote, receipt, script, trusted_state


def with_hooks(project, *bodies):
    hooks = [script(project, f"hook{number}", body) for number, body in enumerate(bodies)]
    project.configure(QUESTION, environments={"production": {"hooks": hooks}})


def test_a_hook_gets_the_proposal_as_json(certified):
    promote(certified, A)
    with_hooks(certified, "cat > proposal; echo allow", """echo '{"decision": "allow"}'""")

    assert promote(certified, B).code == 0

    proposal = json.loads((certified.folder / "proposal").read_text())
    assert proposal.pop("certificate")["trial"]["score"] == 100
    assert proposal == {
        "version": 1,
        "agent": "ferry",
        "environment": "production",
        "image": B,
        "digest": B.partition("@")[2],
        "rollback": False,
        "generation": 1,
        "replaces": A,
    }


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("echo deny: it is Friday", "denied it: it is Friday"),
        ("""echo '{"decision": "deny", "reason": "a freeze"}'; exit 1""", "denied it: a freeze"),
        ("echo allow; exit 2", "exited with code 2"),
        ("echo allow; kill -9 $$", "killed by signal 9"),
        ("true", "neither allow nor deny"),
        ("echo allow; echo deny", "neither allow nor deny"),
        ("echo allowance", "neither allow nor deny"),
        ("""echo '{"decision": true}'""", "neither allow nor deny"),
        ("head -c 70000 /dev/zero; sleep 600", "printed more than"),
    ],
)
def test_a_veto_or_a_broken_hook_quarantines(certified, body, reason):
    with_hooks(certified, "echo allow", body)

    assert (promote(certified, A).code, deployed(certified), trusted_state(certified)) == (1, [], (None, 0))
    assert (receipt(certified).outcome, receipt(certified).command_ran) == ("quarantined", False)
    assert reason in receipt(certified).reason


def test_a_hook_that_hangs_denies(certified, monkeypatch):
    monkeypatch.setattr("gatekeeper.flows.hooks.HOOK_SECONDS", 0.2)
    with_hooks(certified, "echo allow; sleep 600")

    assert (promote(certified, A).code, deployed(certified)) == (1, [])


def test_a_hook_that_is_missing_denies(certified):
    certified.configure(QUESTION, environments={"production": {"hooks": "./gone"}})

    assert (promote(certified, A).code, deployed(certified)) == (1, [])
    assert "cannot be run" in receipt(certified).reason
