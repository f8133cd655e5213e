"""What a sandbox shows of this machine, all of it read-only. Whatever is not listed here is not there."""

import os
import pwd
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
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


def search_path() -> list[Path]:
    """A relative entry would run whatever the agent left in the current folder."""
    return [Path(entry) for entry in os.get_exec_path() if Path(entry).is_absolute()]


def trusted_program(name: str, workspace: Path) -> str | None:
    """For a program that runs outside the sandbox, so never one that an earlier turn could have put there."""
    outside = (folder for folder in search_path() if not _leads_through(folder, workspace))
    return shutil.which(name, path=os.pathsep.join(map(str, outside)))


def own_installation() -> list[Path]:
    """Gatekeeper's code, which the relay and the command hook run inside the sandbox."""
    prefixes = (Path(prefix) / "bin" for prefix in (sys.prefix, sys.base_prefix))
    return [Path(gatekeeper.__file__).parent, *(path for folder in prefixes for path in _with_libraries(folder))]


def clean_variables() -> dict[str, str]:
    kept = {name: os.environ[name] for name in _HARMLESS_VARIABLES if name in os.environ}
    tools = {name: str(Path.home() / path) for name, path in _TOOL_VARIABLES.items() if (Path.home() / path).exists()}
    path = os.pathsep.join(map(str, search_path()))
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
    return clean_variables() | own | _git_identity(workspace)


def _git_identity(workspace: Path) -> dict[str, str]:
    """The user's name and address, so that the agent can commit. The rest of .gitconfig may hold tokens."""
    if not ((workspace / ".git").exists() and (git := trusted_program("git", workspace))):
        return {}
    command = [git, "config", "--get-regexp", r"^user\.(name|email)$"]
    lines = os.fsdecode(subprocess.run(command, cwd=workspace, capture_output=True).stdout).splitlines()
    variables = {"GIT_CONFIG_COUNT": str(len(lines))}
    for number, line in enumerate(lines):
        variables[f"GIT_CONFIG_KEY_{number}"], _, variables[f"GIT_CONFIG_VALUE_{number}"] = line.partition(" ")
    return variables


def machine_arguments(workspace: Path, programs: Iterable[Path] = (), mounts: Iterable[Path] = ()) -> list[str]:
    """For bubblewrap: the system, the installed tools, these programs, and what the settings mount."""
    arguments = ["--dev", "/dev", "--proc", "/proc", "--tmpfs", SCRATCH]
    system = [path for path in map(Path, _SYSTEM.split()) if path.exists()]
    for path in system:
        arguments += ["--symlink", str(path.resolve()), str(path)] if _is_merged(path) else _read_only(path)
    homes = [home for home in _homes() if not any(path.is_relative_to(home) for path in system)]
    arguments += _masks([*homes, *(Path("/etc", name) for name in _SYSTEM_SECRETS.split())], system)

    shown: list[Path] = []
    for path in sorted({*_tools(workspace, programs, homes), *mounts}):
        in_system = _is_below(path, system) and not _is_below(path, homes)
        if not (in_system or _is_below(path, [workspace, *shown])):
            shown.append(path)
            arguments += _read_only(path)
    return arguments + _masks([state_home()], [*system, *shown])


def _tools(workspace: Path, programs: Iterable[Path], homes: list[Path]) -> Iterator[Path]:
    found = [
        *own_installation(),
        *(path for folder in search_path() for path in _with_libraries(folder)),
        *(home / name for home in homes for name in _TOOLCHAINS.split()),
        *(path for program in (*programs, *_linked_programs()) for path in _installation_of(program, workspace)),
        # It is often a link into /run.
        Path("/etc/resolv.conf").resolve(),
    ]
    too_wide = [*homes, Path(SCRATCH)]
    for path in map(Path, {os.path.normpath(each) for each in found if os.access(each, os.R_OK)}):
        real = path.resolve()
        if not (_leads_through(path, workspace) or any(_is_below(each, [real]) for each in too_wide)):
            yield path


def _linked_programs() -> Iterator[Path]:
    """Installers put a link on the user's PATH, and the program somewhere else."""
    system = [Path(name) for name in _SYSTEM.split()]
    for folder in {each for each in search_path() if not _is_below(each, system)}:
        with suppress(OSError), os.scandir(folder) as entries:
            links = (entry for entry in entries if entry.is_symlink() and os.access(entry, os.X_OK))
            yield from (Path(link) for link in links if link.is_file())


def _installation_of(program: Path, workspace: Path) -> Iterator[Path]:
    for _ in range(_MOST_LINKS):
        if _leads_through(program.parent, workspace):
            return
        packages = [folder for folder in program.parents if folder.name == "node_modules"]
        yield from packages[-1:] or (_with_libraries(program.parent) if program.parent.name == "bin" else [program])
        if not program.is_symlink():
            return
        program = Path(os.path.normpath(program.parent / program.readlink()))


@cache
def _leads_through(path: Path, workspace: Path) -> bool:
    """By way of any link. Then an earlier turn may have put its own program there, or a link to a secret."""
    if path == path.parent:
        return False
    if _leads_through(path.parent, workspace):
        return True
    if not os.access(path, os.F_OK):
        return False
    return _leads_through(path.parent / path.readlink(), workspace) if path.is_symlink() else path.samefile(workspace)


def _with_libraries(folder: Path) -> list[Path]:
    return [folder, *(folder.with_name(name) for name in _BESIDE_BIN if folder.name == "bin")]


def _homes() -> set[Path]:
    homes = {Path.home()}
    with suppress(KeyError):
        homes.add(Path(pwd.getpwuid(os.getuid()).pw_dir))
    return homes


def _masks(secrets: Iterable[Path], shown: list[Path]) -> list[str]:
    arguments = []
    for path in secrets:
        if _is_below(path, shown) and os.access(path, os.R_OK) and not path.is_symlink():
            arguments += ["--tmpfs", str(path)] if path.is_dir() else ["--ro-bind", os.devnull, str(path)]
    return arguments


def _is_merged(path: Path) -> bool:
    return path.is_symlink() and path.resolve().is_relative_to("/usr")


def _is_below(path: Path, folders: Iterable[Path]) -> bool:
    """As `is_relative_to`, which is too slow to ask this often."""
    return any(f"{path}/".startswith(f"{folder}/".replace("//", "/")) for folder in folders)


def _read_only(path: Path) -> list[str]:
    return ["--ro-bind", str(path), str(path)]
