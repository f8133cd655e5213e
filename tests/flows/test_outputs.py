import pytest

from gatekeeper.project.run_files import BUNDLE, CERTIFICATE, EVIDENCE_AND_REPORTS
from tests.support.certified import certify, prepare, succeed

USERS_OWN = '{"version": 1, "settings": {"theme": "dark"}}'


@pytest.mark.parametrize("name", [*EVIDENCE_AND_REPORTS, CERTIFICATE, BUNDLE])
def test_a_file_of_the_users_own_is_never_replaced(project, name):
    project.write(name, USERS_OWN)

    outcome = project.run("check", "--out", ".")

    assert (outcome.code, name in outcome.output, project.agent.asked) == (2, True, [])
    assert (project.folder / name).read_text() == USERS_OWN


def test_nor_by_a_replay_or_a_certificate(project):
    prepare(project)
    for name in ("report.html", "run/certificate.json"):
        project.write(name, USERS_OWN)

    assert project.run("check", "--replay", "run", "--out", ".").code == project.run("certify", "run").code == 2
    assert {(project.folder / name).read_text() for name in ("report.html", "run/certificate.json")} == {USERS_OWN}


def test_an_earlier_run_is_replaced_and_other_files_stay(project):
    certify(project)
    project.write("run/notes.txt", "mine")

    succeed(project, "check", "--out", "run")

    assert {path.name for path in (project.folder / "run").iterdir()} == {*EVIDENCE_AND_REPORTS, "notes.txt"}
