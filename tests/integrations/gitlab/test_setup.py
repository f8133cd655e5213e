from datetime import UTC, datetime, timedelta

import pytest
import yaml

from gatekeeper.integrations.gitlab.include import Component, include_need
from gatekeeper.trust.certificate.keys import SigningKey
from tests.support.git import git
from tests.support.gitlab.pipelines import COMPONENT
from tests.support.gitlab.routing import DEVELOPER, User
from tests.support.gitlab.server import TOKEN

NEXT_WEEK = str((datetime.now(UTC) + timedelta(days=7)).date())
LEDGER = "gatekeeper-ledger"
CLEANUP = {"enabled": True, "name_regex": ".*", "name_regex_keep": "v.*"}


def test_it_shows_then_makes_and_a_second_time_changes_nothing(repository, gitlab, monkeypatch):
    monkeypatch.delenv("CI_SERVER_URL")
    command = ("gitlab", "setup", gitlab.project_url, "--component", COMPONENT)

    shown = repository.run(*command)
    assert shown.output.count("Will do") == 9
    assert (gitlab.writes, repository.git("status", "--short"), gitlab.branches()) == ([], "", ["main"])

    made = repository.run(*command, "--yes")
    key = repository.read(".gatekeeper/signing.key").strip()
    assert made.code == 0
    assert not {key, TOKEN} & set(made.output.split())
    assert [each["value"] for each in gitlab.variables] == [key, TOKEN]
    assert {(v["masked"], v["protected"], v["environment_scope"]) for v in gitlab.variables} == {
        (True, True, "gatekeeper/*")
    }
    assert [(each["cron"], each["cron_timezone"]) for each in gitlab.schedules] == [("0 6 * * *", "UTC")]
    assert set(gitlab.branches()) == set(gitlab.protected) == {"main", "gatekeeper-ledger"}

    repository.push()
    gitlab.calls.clear()
    assert "nothing to change" in repository.run(*command, "--yes").output
    assert (gitlab.writes, repository.git("status", "--short")) == ([], "")
    assert ".gatekeeper/signing.key" not in repository.git("ls-files")
    assert repository.run("gitlab", "doctor", gitlab.project_url).code == 0


def store_token(gitlab, **about):
    gitlab.users["another-token"] = User(2, **about)
    gitlab.variables[1]["value"] = "another-token"


@pytest.mark.parametrize(
    ("damage", "diagnosis"),
    [
        (lambda gitlab: gitlab.schedules.clear(), "no schedule on main"),
        (lambda gitlab: gitlab.schedules[0].update(active=False), "inactive"),
        (lambda gitlab: gitlab.variables[0].update(protected=False), "not protected"),
        (lambda gitlab: gitlab.variables[0].update(environment_scope="*"), "the job that runs the agent"),
        (lambda gitlab: gitlab.protected.pop(LEDGER), "hide a revocation"),
        (lambda gitlab: gitlab.protected[LEDGER].update(allow_force_push=True), "a force push"),
        (lambda gitlab: gitlab.protected[LEDGER].update(push_access_levels=[{"access_level": 30}]), "any Developer"),
        (lambda gitlab: gitlab.protected_tags.clear(), "anchor tags"),
        (lambda gitlab: gitlab.settings.update(only_allow_merge_if_pipeline_succeeds=False), "blocks nothing"),
        (lambda gitlab: gitlab.settings.update(allow_merge_on_skipped_pipeline=True), "[skip ci]"),
        (lambda gitlab: gitlab.settings.update(container_expiration_policy=dict(CLEANUP)), "removes certified images"),
        (lambda gitlab: store_token(gitlab, scopes=["read_api"]), "lacks the api scope"),
        (lambda gitlab: store_token(gitlab, role=DEVELOPER), "below Maintainer"),
        (lambda gitlab: store_token(gitlab, expires_at=NEXT_WEEK), f"expires on {NEXT_WEEK}"),
        (lambda gitlab: store_token(gitlab, expired=True), "has expired"),
    ],
)
def test_doctor_finds_it_and_setup_mends_it(repository, gitlab, damage, diagnosis):
    repository.set_up()
    damage(gitlab)
    gitlab.calls.clear()

    outcome = repository.run("gitlab", "doctor")
    assert (outcome.code, outcome.output.count("FAULT"), gitlab.writes) == (1, 1, [])
    assert diagnosis in outcome.output
    repository.run("gitlab", "setup", "--yes")
    assert repository.run("gitlab", "doctor").code == 0


def model_key(**about):
    def store(repository):
        repository.give(**{"service-secret": "MODEL_KEY"})
        repository.gitlab.variables.append({"key": "MODEL_KEY", "value": "a key", "environment_scope": "*"} | about)

    return store


@pytest.mark.parametrize(
    ("damage", "diagnosis"),
    [
        (lambda repository: setattr(repository.gitlab, "version", "18.0.6-ee"), "need 18.1 or later"),
        (lambda repository: repository.gitlab.protected.update({"*": {"allow_force_push": True}}), "in the rule *"),
        (lambda repository: repository.edit("gatekeeper.yml", "git:origin#", "git:"), "not on a pushed branch"),
        (model_key(protected=True), "no merge request gets it"),
        (model_key(environment_scope="production"), "scoped to an environment"),
    ],
)
def test_doctor_finds_what_only_a_person_can_mend(repository, damage, diagnosis):
    repository.set_up()
    damage(repository)

    outcome = repository.run("gitlab", "doctor")
    assert (outcome.code, outcome.output.count("FAULT")) == (1, 1)
    assert diagnosis in outcome.output


def test_the_ledger_does_not_become_an_empty_projects_default_branch(repository, gitlab):
    git(gitlab.repository, "update-ref", "-d", "refs/heads/main")

    outcome = repository.run("gitlab", "setup", "--component", COMPONENT, "--yes")

    assert (outcome.code, gitlab.branches()) == (1, [])
    assert "push main first" in outcome.output


@pytest.mark.parametrize(
    ("text", "stage"),
    [
        ("stages: [verify, ship]\n", "verify"),
        (".first: &first [.pre, lint]\nstages:\n  - *first\n  - ship\n", "lint"),
        ("include:\n  - local: stages.yml\n", "compile"),
        ("stages: [build, test]\n", None),
    ],
)
def test_the_include_names_a_stage_that_the_pipeline_has(tmp_path, text, stage):
    (tmp_path / "stages.yml").write_text("stages: [compile]\n")
    (pipeline := tmp_path / ".gitlab-ci.yml").write_text(text)

    include_need(pipeline, "gatekeeper.yml", Component.parse(COMPONENT)).make()

    assert yaml.safe_load(pipeline.read_text())["include"][0]["inputs"].get("stage") == stage


def test_a_stored_key_is_never_replaced(repository, gitlab):
    repository.set_up()
    stranger = gitlab.variables[0]["value"] = SigningKey.generate().to_line()

    outcome = repository.run("gitlab", "setup", "--yes")
    assert (outcome.code, gitlab.variables[0]["value"]) == (1, stranger)
    assert "not a key that gatekeeper.pub trusts" in outcome.output


def test_a_weak_token_is_named_and_sets_nothing_up(repository, gitlab):
    gitlab.user.role = DEVELOPER

    assert "below Maintainer" in repository.run("gitlab", "doctor").output
    assert repository.run("gitlab", "setup", "--yes").code == 1
    assert gitlab.writes == []


@pytest.mark.parametrize("arguments", [(), ("acme/agent",), ("https://gitlab.example",), ("http://[",)])
def test_there_is_no_default_server(project, monkeypatch, arguments):
    monkeypatch.setenv("GATEKEEPER_GITLAB_TOKEN", TOKEN)

    assert project.run("gitlab", "doctor", *arguments).code == 2


@pytest.mark.parametrize(
    "text",
    [
        "# Ours\ntest:\n  script: [make]",
        "include:\n  # Why\n  - local: a.yml\ntest: {script: [make]}\n",
        "include:\n- local: a.yml\n",
        "\ufeffinclude:\r\n    - local: a.yml\r\ntest:\r\n    script: [make]\r\n",
    ],
)
def test_the_include_joins_a_pipeline_and_keeps_every_line(tmp_path, text):
    pipeline = tmp_path / ".gitlab-ci.yml"
    pipeline.write_bytes(text.encode())

    include_need(pipeline, "bot/gatekeeper.yml", Component.parse(COMPONENT)).make()

    written = pipeline.read_bytes().decode()
    old, new = yaml.safe_load(text), yaml.safe_load(written)
    assert new["include"].pop(0)["inputs"]["config"] == "bot/gatekeeper.yml"
    assert new == {"include": []} | old
    assert set(text.splitlines()) < set(written.splitlines())
    assert written.count("\r\n") in (0, written.count("\n"))


@pytest.mark.parametrize("text", ["include: a.yml\n", "{include: [a.yml]}", "a: [\n", "# Caf\udce9\na: 1\n"])
def test_a_pipeline_that_cannot_be_added_to_is_left_to_a_person(tmp_path, text):
    pipeline = tmp_path / ".gitlab-ci.yml"
    pipeline.write_bytes(text.encode(errors="surrogateescape"))

    need = include_need(pipeline, "gatekeeper.yml", Component.parse(COMPONENT))
    assert need.make is None
    assert "- component:" in need.cure


def test_an_include_in_another_local_file_counts(tmp_path):
    (tmp_path / ".gitlab-ci.yml").write_text("include:\n  - local: /ci/agent.yml\n")
    (tmp_path / "ci").mkdir()
    (tmp_path / "ci" / "agent.yml").write_text("include:\n  - component: host/tools/gatekeeper/gatekeeper@1\n")

    assert not include_need(tmp_path / ".gitlab-ci.yml", "gatekeeper.yml", None).fault
