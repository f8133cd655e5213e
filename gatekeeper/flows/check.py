"""Start the agent where needed, probe it, and judge what it said."""

import asyncio
import os
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.agents.access import Access
from gatekeeper.checks.contract import Check
from gatekeeper.core.ci import ci_commit, ci_pipeline
from gatekeeper.core.environment import variable
from gatekeeper.core.errors import UsageError
from gatekeeper.core.text import did_you_mean
from gatekeeper.core.workers import Worker
from gatekeeper.project.inputs import Inputs
from gatekeeper.project.settings.model import Agent
from gatekeeper.project.transcript.model import (
    TRANSCRIPT_VERSION,
    Evidence,
    Exchange,
    Image,
    Rate,
    Run,
    Selection,
    Shard,
)
from gatekeeper.report.model import Report
from gatekeeper.run.assessment import Assessment, Assessor, Conclude
from gatekeeper.run.judges import Judgement, judging_workers
from gatekeeper.run.runner import Probed, Progress, probe
from gatekeeper.run.second_reader.classifier import Classifier
from gatekeeper.run.second_reader.scoring import Scorer
from gatekeeper.run.verdict import RULES_VERSION, report_on

_SWITCH = {"true": "on", "on": "on", "false": "off", "off": "off"}


class Target(NamedTuple):
    """Where the agent is, so far as that differs from the settings."""

    url: str | None = None
    image: str | None = None
    flags: Mapping[str, str] = {}
    # Real callers use this URL, so the settings' `disposable` does not hold for it.
    live: bool = False


class Checked(NamedTuple):
    evidence: Evidence
    report: Report


class Asked(NamedTuple):
    assessor: Assessor
    assessments: list[Assessment]
    run: Run


def check(
    inputs: Inputs,
    config: Path,
    target: Target = Target(),
    *,
    selection: Selection = Selection(),
    shard: Shard | None = None,
    certificate: str | None = None,
    certified_rates: Mapping[str, Rate] = {},
    progress: Progress | None = None,
) -> Checked:
    run = new_run(inputs, target, certificate)
    run = replace(run, selection=selection, shard=shard, certified_rates={**certified_rates})
    assessor, assessments, run = ask(inputs, config, target, run, progress=progress)
    exchanges = tuple(Exchange(*pair) for assessment in assessments for pair in assessment.replies.items())
    return Checked(Evidence(inputs, run, exchanges), report_on(assessor, assessments, run))


def ask(
    inputs: Inputs,
    config: Path,
    target: Target,
    run: Run,
    *,
    checks: Sequence[Check] | None = None,
    conclude: Conclude | None = None,
    progress: Progress | None = None,
) -> Asked:
    access = Access(inputs, config, target.url)
    settings, agent = inputs.settings, inputs.settings.agent
    if not (target.url or target.image or agent.url or agent.start or agent.command):
        raise UsageError("Nothing says where the agent is.", "Set `agent.url` or `agent.start`, or pass --url.")
    classifier = Classifier(settings.reader_model, config.parent) if settings.reader == "entailment" else None
    run = replace(run, reader=classifier.identity if classifier else None)
    assessor = Assessor(inputs, run, checks, conclude)

    async def probed(workers: Sequence[Worker[Judgement]]) -> Probed:
        async with access.connected(run) as send:
            scored = Scorer(assessor.suite, classifier, send).send if classifier else send
            return await probe(assessor, scored, progress, workers)

    with judging_workers(assessor) as workers, access.running(run, launch=_launches(agent, target)):
        assessments, stopped = asyncio.run(probed(workers))
    return Asked(assessor, assessments, replace(run, stopped=stopped))


def new_run(inputs: Inputs, target: Target, certificate: str | None = None) -> Run:
    agent = inputs.settings.agent
    launches = _launches(agent, target)
    marked_disposable = agent.disposable and not target.live and certificate is None
    return Run(
        version=TRANSCRIPT_VERSION,
        id=os.urandom(16).hex(),
        started=datetime.now(UTC),
        inputs=inputs.digests(),
        image=_image(target.image, started=launches) if target.image else None,
        disposable=marked_disposable or not (target.url or agent.url),
        flags=_flags(agent, target.flags, with_defaults=not (target.url or agent.url)),
        commit=ci_commit(),
        pipeline=ci_pipeline(),
        certificate=certificate,
        rules=RULES_VERSION,
    )


def _launches(agent: Agent, target: Target) -> bool:
    return not (target.url or agent.url) and bool(target.image or agent.start)


def _image(reference: str, *, started: bool) -> Image:
    from gatekeeper.agents.images import resolve

    return replace(resolve(reference), started=started)


def _flags(agent: Agent, given: Mapping[str, str], *, with_defaults: bool) -> dict[str, str]:
    """The state that each flag should have. Of an agent that others started, only what was given is known."""
    for name in given:
        if name not in agent.flags:
            raise UsageError(
                f"The settings list no flag `{name}` under `agent.flags`.", did_you_mean(name, agent.flags)
            )
    defaults = {name: variable(flag.env) or flag.default for name, flag in agent.flags.items() if with_defaults}
    return {name: _SWITCH.get(state.lower(), state) for name, state in {**defaults, **given}.items()}
