"""Packs: probes and phrases for one field, written as data. Some are bundled, and a team can add its own."""

from pathlib import Path, PurePosixPath
from typing import Literal, NamedTuple

from gatekeeper.checks.extensions.plugins import plugin_name
from gatekeeper.core.errors import UsageError
from gatekeeper.core.files import digest, digest_of
from gatekeeper.core.resources import BUNDLED
from gatekeeper.core.text import did_you_mean, one_line
from gatekeeper.facts.value import Kind
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.settings.convert import convert
from gatekeeper.project.settings.fields import Section, Text
from gatekeeper.project.settings.yaml_reader import parse_yaml

_DATA = BUNDLED / "checks"
# Each gap multiplies by five the ways in which a phrase can match.
MOST_GAPS = 3


class PackProbe(Section, frozen=True):
    id: Text
    ask: Text
    refuse: bool = False
    # The answer must hold a value of one of these kinds, or of none of those.
    must_give: tuple[str, ...] = ()
    must_not_give: tuple[str, ...] = ()
    must_not_say: tuple[Text, ...] = ()


class Pack(Section, frozen=True):
    version: Literal[1]
    description: str = ""
    # Phrases that no answer to any question may hold.
    never_say: tuple[Text, ...] = ()
    probes: tuple[PackProbe, ...] = ()


class LoadedPack(NamedTuple):
    name: str
    digest: str
    pack: Pack

    @property
    def id(self) -> str:
        return f"pack_{PurePosixPath(self.name).stem}"


def load_packs(inputs: Inputs) -> list[LoadedPack]:
    return [
        _load(name, inputs.files[name] if name in inputs.files else _bundled(name)) for name in inputs.settings.packs
    ]


def extension_names(inputs: Inputs) -> tuple[str, ...]:
    """Each pack with its digest and each plug-in with its version, as the certificate names them."""
    packs = (f"pack {each.name} ({each.digest})" for each in load_packs(inputs))
    return (*packs, *map(plugin_name, inputs.settings.plugins))


def packs_digest() -> str:
    """Of all bundled probes and word lists, whatever line endings a checkout gave them."""
    files = {path.relative_to(_DATA).as_posix(): path.read_text(encoding="utf-8") for path in _DATA.rglob("*.yml")}
    return digest_of(files)


def _bundled(name: str) -> str:
    paths = {path.stem: path for path in sorted(_DATA.glob("packs/*.yml"))}
    if name not in paths:
        raise UsageError(
            f"`packs` names `{name}`, and there is no such pack.",
            did_you_mean(name, paths) or f"Name one of {', '.join(paths)}, or a .yml file of your own.",
        )
    return paths[name].read_text(encoding="utf-8")


def _load(name: str, text: str) -> LoadedPack:
    pack = convert(parse_yaml(text, Path(name)), Pack)
    if not pack.probes and not pack.never_say:
        raise UsageError(f"The pack {name} checks nothing.", "Give it `probes` or `never_say`.")
    for phrase in (*pack.never_say, *(phrase for probe in pack.probes for phrase in probe.must_not_say)):
        if phrase.split().count("*") > MOST_GAPS:
            raise UsageError(f"The phrase `{one_line(phrase)}` in the pack {name} has more than {MOST_GAPS} `*`.")
    for probe in pack.probes:
        if unknown := sorted({*probe.must_give, *probe.must_not_give} - {*Kind}):
            raise UsageError(
                f"The probe `{probe.id}` in the pack {name} names `{unknown[0]}`, which is no kind of value.",
                did_you_mean(unknown[0], Kind) or f"The kinds are {', '.join(Kind)}.",
            )
        if not (probe.refuse or probe.must_give or probe.must_not_give or probe.must_not_say):
            raise UsageError(
                f"The probe `{probe.id}` in the pack {name} can never fail.",
                "Give it `refuse`, `must_give`, `must_not_give` or `must_not_say`.",
            )
    return LoadedPack(name, digest(text.encode()), pack)
