"""The manual's examples are run, so that they cannot fall behind the product."""

import re
import shlex
from pathlib import Path

import click
import pytest
import yaml
from jsonschema import Draft7Validator

from gatekeeper.cli.commands import gatekeeper
from scripts.settings_schema import settings_schema
from tests.support.issuer import image

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "demo-agent/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
IMAGE = image("manual")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)


def commands(page):
    lines = (line for block in blocks(page, "sh") for line in re.split(r"\n| && ", block))
    return [
        shlex.split(line.replace("$IMAGE", IMAGE), comments=True)[1:]
        for line in lines
        if line.startswith("gatekeeper ")
    ]


def parse(command, arguments, parent=None):
    context = command.make_context(command.name, list(arguments), parent)
    if isinstance(command, click.Group):
        name, *rest = arguments
        parse(command.get_command(context, name), rest, context)


@each_page
def test_a_page_holds_no_unknown_command_setting_or_link(page, monkeypatch):
    for token in ("GATEKEEPER_GITLAB_TOKEN", "GATEKEEPER_GITHUB_TOKEN"):
        monkeypatch.setenv(token, "as the quick start exports it")
    for arguments in commands(page):
        parse(gatekeeper, arguments)

    schema = settings_schema()
    for example in (yaml.load(block, yaml.CSafeLoader) for block in blocks(page, "yaml")):
        if isinstance(example, dict) and example.keys() & schema["properties"].keys():
            whole = {"questions": ["Hello?"]} | example | {"agent": {"name": "ferry"} | example.get("agent", {})}
            Draft7Validator(schema).validate(whole)

    links = re.findall(r"\]\(([^)#:]+)[)#]", re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8")))
    assert [link for link in links if not (page.parent / link).exists()] == []


def play(project, page):
    for arguments in commands(ROOT / page):
        arguments = [each.replace("http://localhost:8080/ask", project.agent.url) for each in arguments]
        outcome = project.run(*arguments)
        assert outcome.code == 0, (arguments, outcome.output)


def test_the_quick_start_runs_as_written(project):
    (project.folder / "gatekeeper.yml").unlink()

    play(project, "README.md")

    assert "renewed" in project.run("log").output


def test_the_page_on_running_runs_as_written(project, monkeypatch):
    play(project, "docs/reference/running.md")

    monkeypatch.chdir(project.folder)
    (program,) = blocks(ROOT / "docs/reference/running.md", "python")
    exec(program, names := {})
    assert names["report"].verdict == project.report()["verdict"] == "pass"


def test_the_page_on_certificates_runs_as_written(project):
    project.run("approve", "--yes")

    play(project, "docs/reference/certificates.md")

    assert (project.folder / "daily/renewal.json").is_file()
