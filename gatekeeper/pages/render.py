"""Turning a template into a page that is one file, runs only its own script and loads nothing."""

import base64
import hashlib
from collections.abc import Sequence
from functools import cache

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from gatekeeper.core.resources import BUNDLED
from gatekeeper.core.text import counted, printable
from gatekeeper.pages.words import CHECK_NAMES, LOOKS, when

SITE = BUNDLED / "site"
POLICY = (
    "default-src 'none'; script-src {script}; style-src {style}; img-src data:; "
    "base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
)


def render(template: str, **values: object) -> bytes:
    return _environment().get_template(template).render(values).encode()


def render_page(name: str, *, styles: Sequence[str], scripts: Sequence[str], **values: object) -> bytes:
    """Styles and scripts go in whole, in the order given, and the policy names them by their hashes."""
    style = _joined([f"styles/{each}.css" for each in ("base", *styles)])
    script = _joined([f"scripts/{each}.js" for each in scripts])
    policy = Markup(POLICY.format(script=_hash_source(script), style=_hash_source(style)))
    return render("layout.html", page=f"{name}.html", style=style, script=script, policy=policy, **values)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(SITE / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        finalize=_shown,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        # Each template is compiled to be used once, so optimising costs more than it saves.
        optimized=False,
    )
    environment.globals.update(counted=counted, when=when, looks=LOOKS, check_names=CHECK_NAMES)
    return environment


def _shown(value: object) -> object:
    """Escaping stops markup. This stops what could reorder a page's words or make a feed unreadable."""
    return printable(value) if type(value) is str else value


def _joined(paths: Sequence[str]) -> Markup:
    return Markup("\n".join((SITE / path).read_text(encoding="utf-8") for path in paths))


def _hash_source(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
