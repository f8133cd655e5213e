import pytest

from gatekeeper.integrations.github.server import remote_at
from tests.support.git import git
from tests.support.github.server import ADMIN_TOKEN

LEDGER = "gatekeeper-ledger"


@pytest.fixture
def ready(github_clone):
    github_clone.set_up()
    github_clone.push()
    github_clone.github.calls.clear()
    return github_clone


def ruleset(github, word):
    return next(each for each in github.rulesets if each["name"].endswith(word))


def environment(github):
    return github.environments["gatekeeper"]


def test_it_shows_then_makes_and_a_second_time_changes_nothing(github_clone, github):
    shown = github_clone.as_admin("setup", "--pages")
    assert shown.output.count("Will do") == 8
    assert (github.writes, github_clone.git("status", "--short"), github.branches()) == ([], "", ["main"])

    made = github_clone.as_admin("setup", "--pages", "--yes")
    key = github_clone.read(".gatekeeper/signing.key").strip()
    assert made.code == 0
    assert not {key, ADMIN_TOKEN} & set(made.output.split())
    assert environment(github)["secrets"] == {"GATEKEEPER_SIGNING_KEY": key}
    assert [each["name"] for each in environment(github)["policies"]] == ["main"]
    [required] = ruleset(github, "gate")["rules"][1]["parameters"]["required_status_checks"]
    assert required["context"] == github_clone.workflow("check")["jobs"]["gate"]["name"]
    assert (github.branches(), github.variables) == ([LEDGER, "main"], {"GATEKEEPER_PAGES": "true"})

    github_clone.push()
    github.calls.clear()
    assert "nothing to change" in github_clone.as_admin("setup", "--pages", "--yes").output
    assert (github_clone.as_admin("doctor").code, github.writes) == (0, [])


@pytest.mark.parametrize(
    ("damage", "diagnosis"),
    [
        (lambda github: github.workflow_states.update({7: "disabled_inactivity"}), "after 60 days"),
        (lambda github: github.rulesets.remove(ruleset(github, "gate")), "blocks nothing"),
        (lambda github: ruleset(github, LEDGER).update(enforcement="disabled"), "hide a revocation"),
        (lambda github: ruleset(github, "*")["conditions"]["ref_name"].update(include=["refs/tags/*"]), "anchor tags"),
        (lambda github: environment(github).update(restriction=None, policies=[]), "so read the key"),
        (lambda github: environment(github)["policies"].append({"id": 99, "name": "main", "type": "tag"}), "or tags"),
        (lambda github: environment(github)["secrets"].clear(), "it is not set"),
        (lambda github: github.settings.update(has_issues=False), "a revocation opens none"),
    ],
)
def test_doctor_finds_it_and_setup_mends_it(ready, github, damage, diagnosis):
    damage(github)

    outcome = ready.as_admin("doctor")
    assert (outcome.code, outcome.output.count("FAULT"), github.writes) == (1, 1, [])
    assert diagnosis in outcome.output
    ready.set_up()
    assert ready.as_admin("doctor").code == 0


def test_doctor_finds_what_only_a_person_can_mend(ready, github):
    github.secrets["GATEKEEPER_SIGNING_KEY"] = "a key"
    ruleset(github, "gate")["conditions"]["ref_name"]["include"] = ["~ALL"]
    ready.git("rm", "-r", "--quiet", ".github")
    ready.push()

    outcome = ready.as_admin("doctor")

    assert (outcome.code, outcome.output.count("FAULT")) == (1, 4)
    for part in ("any branch can read", "keeps the signing job from pushing", "github workflows", "is not on main"):
        assert part in outcome.output


def test_classic_branch_protection_counts(ready, github):
    github.rulesets[:] = [ruleset(github, "*")]
    github.classic_protection = {
        "main": {"required_status_checks": {"contexts": ["gatekeeper-gate"]}},
        LEDGER: {"allow_force_pushes": {"enabled": False}},
    }
    assert ready.as_admin("doctor").code == 0

    github.classic_protection[LEDGER]["allow_force_pushes"]["enabled"] = True
    assert ready.as_admin("doctor").code == 1


def test_the_key_is_not_stored_unless_the_environment_could_be_restricted(github_clone, github):
    github.fail("PUT", "environments/gatekeeper", 422)

    assert github_clone.as_admin("setup", "--yes").code == 3
    assert github.writes == [("PUT", "environments/gatekeeper")]


def test_a_site_that_is_there_is_not_replaced(ready, github):
    github.site = {"build_type": "legacy"}

    assert (ready.as_admin("setup", "--pages", "--yes").code, github.writes) == (1, [])


def test_the_ledger_does_not_become_an_empty_repositorys_default_branch(github_clone, github):
    git(github.repository, "update-ref", "-d", "refs/heads/main")

    assert (github_clone.as_admin("setup", "--yes").code, github.branches()) == (1, [])


def test_a_weak_token_is_named_and_sets_nothing_up(github_clone, github):
    outcome = github_clone.run("github", "setup", "--yes")

    assert (outcome.code, github.writes) == (1, [])
    assert "not an administrator's" in outcome.output


@pytest.mark.parametrize(
    ("url", "api"),
    [
        ("https://github.com/acme/agent", "https://api.github.com"),
        (" https://www.GitHub.com/acme/agent.git ", "https://api.github.com"),
        ("https://acme.ghe.com/acme/agent/tree/main", "https://api.acme.ghe.com"),
        ("https://github.example/acme/agent/", "https://github.example/api/v3"),
    ],
)
def test_the_api_is_found_from_the_address_in_a_browser(monkeypatch, url, api):
    monkeypatch.setenv("GATEKEEPER_GITHUB_TOKEN", "a token")

    assert remote_at(url) == (api, "acme/agent", "a token")


@pytest.mark.parametrize("arguments", [(), ("acme/agent",), ("https://github.example/acme",)])
def test_there_is_no_default_server(project, monkeypatch, arguments):
    monkeypatch.setenv("GATEKEEPER_GITHUB_TOKEN", "a token")

    assert project.run("github", "doctor", *arguments).code == 2
