"""What a sandbox shows of this machine, all of it read-only. Whatever is not listed here is not there."""

# Each turn asks about hundreds of paths, and pathlib would take as long over them as the sandbox takes to start.
# ruff: noqa: PTH110, PTH112, PTH114, PTH115, PTH118, PTH119, PTH120, PTH121

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from os.path import basename, dirname, exists, isdir, islink, join, normpath, realpath
from pathlib import Path

import gatekeeper
from gatekeeper.guard.state import state_home

SCRATCH = "/tmp"
AGENT_HOME = "/run/gatekeeper/home"
# Set for an agent in the sandbox.
GUARDED_VARIABLE = "GATEKEEPER_GUARDED"

_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc /opt /sys /snap /nix/store /run/current-system /home/linuxbrew"
# Root can read these, even with no capabilities.
_SYSTEM_SECRETS = "shadow shadow- gshadow gshadow- ssh ssl/private environment krb5.keytab kubernetes wireguard"
# Folders in a home that hold installed programs, and no logins.
_TOOLCHAINS = (
    ".pyenv .nvm/versions .rbenv .rustup .asdf/installs .volta/tools .sdkman/candidates .local/pipx/venvs "
    ".local/share/pipx/venvs .local/share/uv/python .local/share/uv/tools .local/share/mise/installs"
)
# These tools look for their files under HOME, which is another folder in the sandbox.
_TOOL_VARIABLES = {"PYENV_ROOT": ".pyenv", "RUSTUP_HOME": ".rustup", "PYTHONUSERBASE": ".local"}
# What the programs in a `bin` folder load from beside it.
_BESIDE_BIN = ("lib", "lib64", "libexec", "include", "pyvenv.cfg")
_HARMLESS_VARIABLES = (
    "TERM",
    "COLORTERM",
    "NO_COLOR",
    "LANG",
    "LANGUAGE",
    "LC_ALL",
    "LC_CTYPE",
    "TZ",
    "USER",
    "LOGNAME",
)
_MOST_LINKS = 40


def search_path() -> list[str]:
    """A relative entry would run whatever the agent left in the current folder."""
    return [str(Path(entry)) for entry in os.get_exec_path() if entry.startswith("/")]


def trusted_program(name: str, workspace: Path) -> str | None:
    """For a program that runs outside the sandbox, so never one that an earlier turn could have put there."""
    outside = (folder for folder in search_path() if not _leads_through(folder, str(workspace)))
    return shutil.which(name, path=os.pathsep.join(outside))


def own_installation() -> list[str]:
    """Gatekeeper's code, which the relay and the command hook run inside the sandbox."""
    prefixes = (sys.prefix, sys.base_prefix)
    return [dirname(gatekeeper.__file__), *(path for prefix in prefixes for path in _with_libraries(f"{prefix}/bin"))]


def clean_variables() -> dict[str, str]:
    kept = {name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ}
    home = Path.home()
    tools = {name: f"{home}/{folder}" for name, folder in _TOOL_VARIABLES.items() if exists(f"{home}/{folder}")}
    path = os.pathsep.join(search_path())
    return kept | tools | {"PATH": path, "HOME": SCRATCH, "XDG_CACHE_HOME": f"{SCRATCH}/.cache"}


def agent_variables(workspace: Path) -> dict[str, str]:
    own = {
        "HOME": AGENT_HOME,
        GUARDED_VARIABLE: "1",
        # Or `git status` would rewrite the index, and conflict with a person's use of git.
        "GIT_OPTIONAL_LOCKS": "0",
        # Or running protected tests would change their folder.
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    return clean_variables() | own | _git_settings(workspace)


def _git_settings(workspace: Path) -> dict[str, str]:
    """The user's name and address, so that the agent can commit. The rest of .gitconfig may hold tokens."""
    if not ((workspace / ".git").exists() and (git := trusted_program("git", workspace))):
        return {}
    command = [git, "config", "--get-regexp", r"^user\.(name|email)$"]
    lines = os.fsdecode(subprocess.run(command, cwd=workspace, capture_output=True).stdout).splitlines()
    # The turn would end before git's work in the background did, and land it half done.
    lines += ("gc.auto 0", "maintenance.auto false")
    variables = {"GIT_CONFIG_COUNT": str(len(lines))}
    for number, line in enumerate(lines):
        variables[f"GIT_CONFIG_KEY_{number}"], _, variables[f"GIT_CONFIG_VALUE_{number}"] = line.partition(" ")
    return variables


class Machine:
    """The system, the installed tools, and what the settings mount."""

    def __init__(self, workspace: Path, mounts: Iterable[Path]) -> None:
        self._workspace = str(workspace)
        self._system = [path for path in _SYSTEM.split() if exists(path)]
        self._homes = [home for home in _homes() if not any(_is_below(path, [home]) for path in self._system)]
        tools = (
            *own_installation(),
            *(path for folder in search_path() for path in _with_libraries(folder)),
            *(f"{home}/{name}" for home in self._homes for name in _TOOLCHAINS.split()),
            *self._installations_of(_linked_programs()),
            # It is often a link into /run.
            realpath("/etc/resolv.conf"),
        )
        self._paths = {*self._safe_among(tools), *map(str, mounts)}

    def arguments(self, programs: Iterable[Path] = ()) -> list[str]:
        """Those that have bubblewrap show it, and these programs."""
        arguments = ["--dev", "/dev", "--proc", "/proc", "--tmpfs", SCRATCH]
        for path in self._system:
            is_merged = islink(path) and _is_below(realpath(path), ["/usr"])
            arguments += ["--symlink", realpath(path), path] if is_merged else ["--ro-bind", path, path]
        arguments += _masks([*self._homes, *(f"/etc/{name}" for name in _SYSTEM_SECRETS.split())], self._system)

        shown: list[str] = []
        for path in sorted({*self._paths, *self._safe_among(self._installations_of(map(str, programs)))}):
            in_system = _is_below(path, self._system) and not _is_below(path, self._homes)
            if not (in_system or _is_below(path, [self._workspace, *shown])):
                shown.append(path)
                arguments += ["--ro-bind", path, path]
        return arguments + _masks([str(state_home())], [*self._system, *shown])

    def _installations_of(self, programs: Iterable[str]) -> set[str]:
        return {path for program in programs for path in _installation_of(program, self._workspace)}

    def _safe_among(self, paths: Iterable[str]) -> Iterator[str]:
        for path in {normpath(each) for each in set(paths) if os.access(each, os.R_OK)}:
            real = realpath(path)
            is_too_wide = any(_is_below(each, [real]) for each in (*self._homes, SCRATCH))
            if not (is_too_wide or _leads_through(path, self._workspace)):
                yield path


def _linked_programs() -> Iterator[str]:
    """Installers put a link on the user's PATH, and the program somewhere else."""
    for folder in {each for each in search_path() if not _is_below(each, _SYSTEM.split())}:
        with suppress(OSError), os.scandir(folder) as entries:
            links = (entry for entry in entries if entry.is_symlink() and os.access(entry, os.X_OK))
            yield from (link.path for link in links if link.is_file())


def _installation_of(program: str, workspace: str) -> Iterator[str]:
    for _ in range(_MOST_LINKS):
        if _leads_through(folder := dirname(program), workspace):
            return
        above, packages, _below = program.partition("/node_modules/")
        if packages:
            yield above + packages
        else:
            yield from _with_libraries(folder) if basename(folder) == "bin" else [program]
        if not islink(program):
            return
        program = normpath(join(folder, os.readlink(program)))


@cache
def _leads_through(path: str, workspace: str) -> bool:
    """By way of any link. Then an earlier turn may have put its own program there, or a link to a secret."""
    if (parent := dirname(path)) == path:
        return False
    if _leads_through(parent, workspace):
        return True
    if not exists(path):
        return False
    if islink(path):
        return _leads_through(join(parent, os.readlink(path)), workspace)
    return os.path.samefile(path, workspace)


def _with_libraries(folder: str) -> list[str]:
    return [folder, *(join(dirname(folder), name) for name in _BESIDE_BIN if basename(folder) == "bin")]


def _homes() -> set[str]:
    homes = {str(Path.home())}
    with suppress(KeyError):
        homes.add(normpath(pwd.getpwuid(os.getuid()).pw_dir))
    return homes


def _masks(secrets: Iterable[str], shown: list[str]) -> list[str]:
    arguments = []
    for path in secrets:
        if _is_below(path, shown) and os.access(path, os.R_OK) and not islink(path):
            arguments += ["--tmpfs", path] if isdir(path) else ["--ro-bind", os.devnull, path]
    return arguments


def _is_below(path: str, folders: Iterable[str]) -> bool:
    return f"{path}/".startswith(tuple(f"{folder.rstrip('/')}/" for folder in folders))
