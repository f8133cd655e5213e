from datetime import UTC, datetime, timedelta

import pytest
import yaml

from gatekeeper.integrations.gitlab.include import Component, include_need
from gatekeeper.trust.certificate.keys import SigningKey
from tests.support.gitlab.pipelines import COMPONENT
from tests.support.gitlab.routing import DEVELOPER, User
from tests.support.gitlab.server import TOKEN

NEXT_WEEK = str((datetime.now(UTC) + timedelta(days=7)).date())


def test_it_shows_then_makes_and_a_second_time_changes_nothing(repository, gitlab, monkeypatch):
    monkeypatch.delenv("CI_SERVER_URL")
    command = ("gitlab", "setup", gitlab.project_url, "--component", COMPONENT)

    shown = repository.run(*command)
    assert shown.output.count("Will do") == 6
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
    assert set(gitlab.branches()) == gitlab.protected == {"main", "gatekeeper-ledger"}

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
        (lambda gitlab: gitlab.protected.remove("gatekeeper-ledger"), "hide a revocation"),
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
