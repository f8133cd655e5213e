"""Writing a repository's workflows from the templates in `templates/github/`."""

import json
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import NoVerdictError, UsageError
from gatekeeper.core.files import write_atomically
from gatekeeper.core.resources import BUNDLED
from gatekeeper.flows.fix.checkout import Checkout
from gatekeeper.integrations.forge.yaml_text import text_of
from gatekeeper.integrations.github.environment import ENVIRONMENT
from gatekeeper.integrations.github.server import TOKEN_VARIABLE
from gatekeeper.project.settings.load import load_settings
from gatekeeper.project.settings.paths import DEFAULT_CONFIG
from gatekeeper.project.settings.variables import SIGNING_KEY_VARIABLE, variables_in

FOLDER = Path(".github/workflows")
# Where the action is looked for, unless the user names a repository that holds it.
SUBMODULE = ".github/actions/gatekeeper"
PAGES_VARIABLE = "GATEKEEPER_PAGES"
WORKFLOWS = ("check", "recheck", "site")


class WorkflowOptions(NamedTuple):
    # OWNER/REPOSITORY@COMMIT
    action: str | None = None
    branch: str | None = None
    shards: int = 1
    fix: str = "show"
    live_url: str | None = None
    prefix: str = "gatekeeper"


class WrittenWorkflows(NamedTuple):
    paths: list[Path]
    # The names of the secrets or variables that they hand to Gatekeeper.
    variables: list[str]
    lacks_action: bool


def file_name(prefix: str, workflow: str) -> str:
    return f"{prefix}-{workflow}.yml"


def gate_check(prefix: str) -> str:
    """The gate job's name, by which a branch's rules require it."""
    return f"{prefix}-gate"


def write_workflows(config: Path, options: WorkflowOptions, *, force: bool = False) -> WrittenWorkflows:
    """Writes none of them if one would replace a file that differs, since that may hold the user's own steps."""
    settings, (root, branch) = load_settings(config), _repository(config)
    agent, sources, notify = map(_variables, (settings.agent, settings.sources, settings.notify))
    path = (config.parent.resolve() / config.name).relative_to(root)
    values = options._asdict() | {
        "action": options.action or f"./{SUBMODULE}",
        "is_submodule": not options.action,
        "branch": options.branch or branch,
        "config": None if path == DEFAULT_CONFIG else path.as_posix(),
        "variables": {"probe": agent | sources, "certify": sources, "recheck": notify},
    }
    texts = {root / FOLDER / file_name(options.prefix, name): _rendered(name, values) for name in WORKFLOWS}
    for file, text in texts.items():
        if not force and text_of(file).replace("\r\n", "\n") not in ("", text):
            raise UsageError(f"{file.relative_to(root)} exists, and differs.", "To replace it, add --force.")
    for file, text in texts.items():
        write_atomically(file, text.encode())
    lacks_action = not options.action and not (root / SUBMODULE / "action.yml").exists()
    return WrittenWorkflows([file.relative_to(root) for file in texts], sorted(agent | sources | notify), lacks_action)


def _repository(config: Path) -> tuple[Path, str]:
    """Its root and its default branch. A project that is not yet in git is taken to be a root."""
    try:
        checkout = Checkout(config.parent)
    except NoVerdictError:
        return config.parent.resolve(), "main"
    if checkout.has("origin/HEAD"):
        return checkout.root, checkout.text("rev-parse", "--abbrev-ref", "origin/HEAD").removeprefix("origin/")
    usual = (name for name in ("main", "master") if checkout.has(name))
    return checkout.root, next(usual, None) or checkout.text("branch", "--show-current") or "main"


def _variables(section: object) -> set[str]:
    """The runner sets its own, and ours never go to the agent."""
    ours = (SIGNING_KEY_VARIABLE, TOKEN_VARIABLE)
    return {name for name in variables_in(section) if name not in ours and not name.startswith(("GITHUB_", "RUNNER_"))}


def _rendered(workflow: str, values: dict[str, object]) -> str:
    import jinja2

    # A workflow's own expressions use Jinja's usual braces.
    templates = jinja2.Environment(
        loader=jinja2.FileSystemLoader(BUNDLED / "templates/github"),
        variable_start_string="<<",
        variable_end_string=">>",
        block_start_string="<%",
        block_end_string="%>",
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters["quoted"] = lambda text: json.dumps(text, ensure_ascii=False)
    templates.globals |= {"file_name": file_name, "gate_check": gate_check, **values}
    templates.globals |= {"environment": ENVIRONMENT, "pages_variable": PAGES_VARIABLE}
    return templates.get_template(f"{workflow}.yml.jinja").render()
