import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from gatekeeper.integrations.gitlab.include import WORKFLOW, Component

ROOT = Path(__file__).parents[3]
COMPONENTS = {path.stem: path.read_text() for path in sorted((ROOT / "templates").glob("*.yml"))}
OWN_PIPELINE = [ROOT / ".gitlab-ci.yml", *(ROOT / ".gitlab" / "ci").glob("*.yml")]
SCAN = """
scan:
  script:
    - |
      echo '{"vulnerabilities": [], "scan": {"status": "success"}}' > scan.json
  artifacts: {paths: [scan.json]}
"""


def inputs_of(name):
    return next(yaml.safe_load_all(COMPONENTS[name]))["spec"]["inputs"]


@pytest.mark.parametrize("name", COMPONENTS)
def test_a_component_uses_just_the_inputs_it_declares_and_none_in_a_script(name):
    _, jobs = yaml.safe_load_all(COMPONENTS[name])

    assert set(re.findall(r"\$\[\[ inputs\.(\S+) \]\]", COMPONENTS[name])) == set(inputs_of(name))
    assert not jobs.keys() & {"workflow", "default", "stages", "variables", "include"}
    assert not [job for job in jobs.values() if "$[[" in str(job.get("script"))]
    # An input keeps its type, and GitLab takes only text as a variable's value.
    typed = {f"$[[ inputs.{key} ]]" for key, spec in inputs_of(name).items() if "type" in spec}
    assert not typed & {str(value) for job in jobs.values() for value in job.get("variables", {}).values()}


@pytest.mark.parametrize("name", COMPONENTS)
def test_the_manual_names_every_input(name):
    manual = (ROOT / "docs" / "reference" / "gitlab-components.md").read_text()

    assert [key for key in inputs_of(name) if f"`{key}`" not in manual] == []


def test_the_quick_start_shows_what_setup_writes():
    quick_start = re.search(r"```yaml\n(.*?)```", (ROOT / "docs" / "reference" / "gitlab.md").read_text(), re.S)[1]
    item = Component("tools/gatekeeper", "0.1.0").item("gatekeeper.yml")

    assert yaml.safe_load(quick_start) == yaml.safe_load(f"include:\n{item}{WORKFLOW}")


def test_the_program_comes_only_from_a_git_reference():
    allowed = re.compile(inputs_of("gatekeeper")["tool-source"]["regex"])

    assert allowed.match("git+https://gitlab.example/tools/gatekeeper.git@0.1.0")
    assert not any(map(allowed.match, ("gatekeeper", "gatekeeper==0.1.0", "git+https://gitlab.example/x.git")))


def test_this_repository_uses_every_component_and_all_pass_gitlabs_schema(repository, tmp_path):
    includes = yaml.safe_load((ROOT / ".gitlab/ci/harbor.yml").read_text())["include"]
    used = [(re.search(r"/([\w-]+)@", each["component"])[1], each.get("inputs", {})) for each in includes]
    assert {name for name, _ in used} == set(COMPONENTS)
    assert all(given.keys() <= inputs_of(name).keys() for name, given in used)

    # GitLab's own templates would be downloaded, so empty jobs take their place.
    for folder in ("templates", ".gitlab"):
        shutil.copytree(ROOT / folder, repository.folder / folder)
    shutil.copy(ROOT / ".gitlab-ci.yml", repository.folder)
    repository.write(".gitlab/ci/scanners.yml", "semgrep-sast: {script: [':']}\nsecret_detection: {script: [':']}\n")
    repository.push()
    expanded = repository.gitlab_ci_local("--preview")
    (tmp_path / "expanded.yml").write_text(expanded)
    for name, text in COMPONENTS.items():
        (tmp_path / f"{name}.yml").write_text(text.partition("\n---\n")[0])
    command = [sys.executable, "-m", "check_jsonschema", "--builtin-schema=vendor.gitlab-ci"]
    done = subprocess.run([*command, *tmp_path.glob("*.yml"), *OWN_PIPELINE], capture_output=True, text=True)

    assert done.returncode == 0, done.stdout + expanded[:2000]
    jobs = yaml.safe_load(expanded)
    [service] = jobs["gatekeeper-recheck-probe"]["services"]
    assert service["name"] == "$GATEKEEPER_IMAGE"
    assert "HARBOR_VENDOR_MODEL" in service["variables"]
    assert not [name for name, job in jobs.items() if "services" in job and "environment" in job]


def test_shards_the_opt_in_components_and_a_live_url(repository, gitlab, project):
    repository.set_up()
    repository.give(parallel=2, **{"live-url": project.agent.url})
    repository.include("security", needs=["scan"], reports="scan.json")
    for name in ("model-registry", "carbon", "pages"):
        repository.include(name)
    repository.write(".gitlab-ci.yml", repository.read(".gitlab-ci.yml") + SCAN)
    repository.push()

    assert {"gatekeeper-probe: [2/2]", "gatekeeper-security", "gatekeeper-certify"} < repository.pipeline().passed()
    assert gitlab.model_versions[0]["metrics"] == {"score": 100, "questions": 7}
    assert json.loads(repository.artifact("gatekeeper-carbon", "gatekeeper-out/carbon.json"))["energy_kwh"] > 0

    # The live URL is a ferry line's assistant, which knows nothing of Harbor.
    pipeline = repository.pipeline(CI_PIPELINE_SOURCE="schedule")
    assert "gatekeeper-recheck-live" in pipeline.failed(), pipeline.log
    assert [issue["issue_type"] for issue in gitlab.issues] == ["incident"]
    assert "Revoked" in repository.artifact("gatekeeper-pages", "public/status/index.html")
