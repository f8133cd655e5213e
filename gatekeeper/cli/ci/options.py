"""The inputs of a CI job. They come in variables, so that none meets a shell."""

from collections.abc import Callable
from typing import Any, TypeVar, get_args

import click

from gatekeeper.integrations.forge.gate_jobs import FixMode

F = TypeVar("F", bound=Callable[..., Any])

FIX_MODES = click.Choice(get_args(FixMode))


def job_input(name: str, *declarations: str, **settings: Any) -> Callable[[F], F]:
    variable = f"GATEKEEPER_INPUT_{name.upper().replace('-', '_')}"
    return click.option(f"--{name}", *declarations, envvar=variable, show_envvar=True, **settings)


def fix_input(default: FixMode) -> Callable[[F], F]:
    return job_input("fix", type=FIX_MODES, default=default, show_default=True, help="What to do about a plain cause.")
