"""The manual's examples are run, so that they cannot fall behind the product."""

import re
import shlex
import subprocess
from contextlib import ExitStack
from pathlib import Path

import click
import pytest
import yaml
from jsonschema import Draft7Validator

from gatekeeper.cli.commands import gatekeeper
from scripts.settings_schema import settings_schema
from tests.support.github.server import ADMIN_TOKEN
from tests.support.issuer import image
from tests.support.project import gatekeeper as run_gatekeeper
from tests.support.tools import need

ROOT = Path(__file__).parents[2]
GUIDES = ROOT / "docs/guides"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", ROOT / "demo-agent/README.md", *sorted(ROOT.glob("docs/**/*.md"))]
IMAGE = image("manual")
# What stays the same from run to run: a verdict, a finding's message, and all that guard says of a turn.
STEADY = re.compile(r"^[A-Z]{5,}(?=  )|^  \w+: .*(?= \(in \d)|^(?:Turn|Wrote|Approved|[-+]echo) .*", re.MULTILINE)
FAILURE = re.compile(r"^(FAILED|REVOKED)  |^Turn \d+ quarantined", re.MULTILINE)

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
        monkeypatch.setenv(token, "as the guide says to set it")
    for arguments in commands(page):
        parse(gatekeeper, arguments)

    schema = settings_schema()
    for example in (yaml.load(block, yaml.CSafeLoader) for block in blocks(page, "yaml")):
        if isinstance(example, dict) and example.keys() & schema["properties"].keys():
            whole = {"questions": ["Hello?"]} | example | {"agent": {"name": "ferry"} | example.get("agent", {})}
            Draft7Validator(schema).validate(whole)

    assert [link for link in links(page) if not leads_somewhere(page, link)] == []


def links(page):
    return re.findall(r"\]\(([^):]+)\)", re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8")))


def leads_somewhere(page, link):
    path, _, section = link.partition("#")
    target = page.parent / (path or page.name)
    if not (section and target.exists()):
        return target.exists()
    headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
    return section in (re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings)


def test_the_readme_leads_to_every_page():
    indexes = (ROOT / "README.md", ROOT / "docs/reference/checks/README.md")
    linked = {index.parent / link.partition("#")[0] for index in indexes for link in links(index)}

    assert set(ROOT.glob("docs/**/*.md")) - linked == set()


class Terminal(ExitStack):
    """Types the `$` lines of a page, starting in the clone, with a folder of its own for /tmp."""

    def __init__(self, scratch):
        super().__init__()
        self.folder = ROOT
        self.stand_ins = {"/tmp/": f"{scratch}/"}

    def follow(self, *sessions):
        for line, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", "".join(sessions), re.MULTILINE):
            for written, used in self.stand_ins.items():
                line = line.replace(written, used)
            self.type(line, shown)

    def type(self, line, shown):
        program, *arguments = shlex.split(line)
        if program == "gatekeeper":
            code, output = run_gatekeeper(*arguments, cwd=self.folder)
            assert code == bool(FAILURE.search(shown)), (line, output)
            assert [each for each in STEADY.findall(shown) if each not in output] == [], output
        elif program == "cd":
            self.folder = Path(*arguments)
        elif arguments[-1] == "&":
            self.serve(line.removesuffix("&"), shown)
        else:
            subprocess.run(line, shell=True, cwd=self.folder, check=True)

    def serve(self, line, shown):
        """On a free port, which then stands in for the one on the page."""
        server = subprocess.Popen(f"PORT=0 exec {line}", shell=True, stdout=subprocess.PIPE, text=True)
        self.enter_context(server)
        self.callback(server.terminate)
        self.stand_ins[shown.split()[-1]] = server.stdout.readline().split()[-1]


@pytest.fixture
def terminal(tmp_path_factory):
    with Terminal(tmp_path_factory.mktemp("tmp")) as terminal:
        yield terminal


@pytest.mark.parametrize("guide", ["first-verdict", "a-check-failed", "a-certificate-was-revoked"])
def test_a_guide_runs_as_shown(terminal, guide):
    terminal.follow(*blocks(GUIDES / f"{guide}.md", "console"))

    assert (terminal.folder / "gatekeeper-out/report.html").is_file()


@pytest.mark.parametrize("page", [ROOT / "README.md", GUIDES / "guard-a-coding-agent.md"], ids=["readme", "guide"])
def test_a_guarded_turn_runs_as_shown(terminal, tmp_path, page):
    need("bwrap")
    terminal.folder = tmp_path

    terminal.follow(*blocks(page, "console"))

    assert "committed" in run_gatekeeper("guard", "log", cwd=terminal.folder).output


def test_the_other_ways_out_of_a_failed_check_run_as_written(terminal):
    page = GUIDES / "a-check-failed.md"
    terminal.follow(blocks(page, "console")[0])
    add, accept = commands(page)

    assert run_gatekeeper(*accept, cwd=terminal.folder).code == 0
    assert "no longer be held to" in run_gatekeeper(*add, "--yes", cwd=terminal.folder).output


def test_an_image_is_reinstated_as_written(ferry):
    ferry.spoil()
    assert ferry.run("recheck").code == 1

    play(ferry, GUIDES / "a-certificate-was-revoked.md")

    assert "reinstated" in ferry.run("log").output


def test_a_pipeline_is_set_up_as_written(clone, forge, monkeypatch):
    name = type(forge).__name__.lower()
    if name == "github":
        monkeypatch.setenv("GATEKEEPER_GITHUB_TOKEN", ADMIN_TOKEN)
    for written in (each for each in commands(GUIDES / "gate-a-merge-request.md") if each[0] == name):
        arguments = [forge.project_url if "://" in each else each for each in written]
        outcome = clone.run(*arguments, "--yes" if "setup" in arguments else "--force")
        assert outcome.code == 0, outcome.output
    clone.push()

    assert clone.run(name, "doctor").code == 0


def play(project, page):
    for arguments in commands(ROOT / page):
        arguments = [each.replace("http://localhost:8080/ask", project.agent.url) for each in arguments]
        outcome = project.run(*arguments)
        assert outcome.code == 0, (arguments, outcome.output)


def test_the_readme_runs_as_written(project):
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
