"""The re-check: test what is deployed against what was certified, then renew or revoke, and tell who should know."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, UsageError
from gatekeeper.core.interrupts import uninterrupted
from gatekeeper.flows.check import Checked
from gatekeeper.flows.failed_start import reporting_failed_start
from gatekeeper.flows.lookup import Choice, under_test
from gatekeeper.flows.news import Listener, News, tell
from gatekeeper.flows.outputs import clear_files, entry_file, why_unwritten, write_entry, write_outputs
from gatekeeper.flows.provenance import note_own_run, provenance_of
from gatekeeper.flows.recording import Recheck, record
from gatekeeper.flows.reprobe import certified_inputs, deployed_url, judge_again, probe_again
from gatekeeper.flows.retention import keep_evidence, prune_evidence
from gatekeeper.project.run_files import JUNIT, PAGE, REPORT, TRANSCRIPT
from gatekeeper.project.settings.paths import DEFAULT_OUT
from gatekeeper.project.transcript.evidence import read_evidence
from gatekeeper.project.transcript.model import Evidence
from gatekeeper.report.advice import Invocation
from gatekeeper.run.runner import Progress
from gatekeeper.trust.certificate.claims import Provenance, Renewal, Revocation
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.ledger.keyfiles import load_signing_key
from gatekeeper.trust.ledger.ledger import Ledger

__all__ = ["RECHECK_OUT", "Recheck", "RecheckOptions", "probe_only", "recheck"]

# Not the folder that `check` uses, which may hold the certificate's own evidence.
RECHECK_OUT = DEFAULT_OUT / "recheck"
# Nothing of an earlier run may pass for this one's result. A certificate stays: it is what is being tested.
_STALE = (TRANSCRIPT, REPORT, JUNIT, PAGE, entry_file(Renewal), entry_file(Revocation))

# Entered for as long as the agent is being asked.
ProgressDisplay = AbstractContextManager[Progress]


class RecheckOptions(NamedTuple):
    agent: str | None = None
    environment: str | None = None
    ledger: str | None = None
    url: str | None = None
    # Reach the agent as `check` did, and not at the environment's URL.
    as_certified: bool = False
    flags: Mapping[str, str] = {}
    # Sign nothing.
    observe: bool = False
    out: Path = RECHECK_OUT

    def invocation(self, config: Path) -> Invocation:
        return Invocation(self.out, config, self.url)


def recheck(
    config: Path,
    options: RecheckOptions,
    *,
    saved: Path | None = None,
    digest: str | None = None,
    listeners: Sequence[Listener] = (),
    on_result: Callable[[Recheck], None] | None = None,
    progress: ProgressDisplay | None = None,
) -> Recheck:
    """Ask the agent, or take the evidence that `probe_only` left in `saved`, whose transcript has `digest`.

    `on_result` is called before an interrupt can come between the signature and the user.
    """
    news = News(config)
    try:
        ledger, choice = under_test(config, agent=options.agent, environment=options.environment, ledger=options.ledger)
        news = News(config, ledger, choice)
        key = _key_unless_observing(config, options, ledger, choice)
        news = news._replace(key=key)
        provenance: Provenance = "own"
        if saved:
            checked = judge_again(_saved_evidence(saved), choice, ledger)
            provenance = provenance_of(checked.evidence, config, digest)
        else:
            # A folder that cannot be used must not keep a failing agent from being revoked.
            with suppress(OSError, UsageError):
                clear_files(options.out, _STALE)
            checked = _probe(config, options, ledger, choice, progress)
        with uninterrupted():
            try:
                result = record(checked, provenance, choice, ledger, key)
            except GatekeeperError as problem:
                if _left_for_another_try(config, options, checked, provenance):
                    problem.next_step = f"{problem.next_step}\nThe evidence and report are in {options.out}.".strip()
                raise
            result = _stored(config, options, result)
            news = news._replace(result=result)
            if on_result:
                on_result(result)
    except Exception as problem:
        tell(listeners, news if news.result else news._replace(error=problem))
        raise
    tell(listeners, news)
    if result.entry:
        prune_evidence(config, ledger, result.entry.claim.agent)
    return result


def probe_only(config: Path, options: RecheckOptions, *, progress: ProgressDisplay | None = None) -> Checked:
    """The half that meets the agent. It needs no key, and tells nobody."""
    ledger, choice = under_test(config, agent=options.agent, environment=options.environment, ledger=options.ledger)
    clear_files(options.out, _STALE)
    checked = _probe(config, options, ledger, choice, progress)
    with uninterrupted():
        write_outputs(options.invocation(config), *checked)
        note_own_run(checked.evidence, config)
    return checked


def _saved_evidence(folder: Path) -> Evidence:
    if not (folder / TRANSCRIPT).exists():
        raise NoVerdictError(
            "Probing left no evidence.", f"There is no {folder / TRANSCRIPT}. The log of the job that probed says why."
        )
    return read_evidence(folder)


def _key_unless_observing(config: Path, options: RecheckOptions, ledger: Ledger, choice: Choice) -> SigningKey | None:
    if options.observe or certified_inputs(choice.certificate, ledger).settings.recheck.observe:
        return None
    key = load_signing_key(config.parent)
    ledger.require_trusted(key)
    return key


def _probe(
    config: Path, options: RecheckOptions, ledger: Ledger, choice: Choice, progress: ProgressDisplay | None
) -> Checked:
    url = options.url or (None if options.as_certified else deployed_url(choice, config))
    inputs = certified_inputs(choice.certificate, ledger)
    with (
        reporting_failed_start(inputs, options.invocation(config), choice.certificate.id),
        progress or nullcontext() as update,
    ):
        return probe_again(choice.certificate, ledger, config, url=url, flags=options.flags, progress=update)


def _left_for_another_try(config: Path, options: RecheckOptions, checked: Checked, provenance: Provenance) -> bool:
    """Where nothing could be signed, `recheck --from` can finish the job without asking the agent again."""
    with suppress(OSError, UsageError):
        write_outputs(options.invocation(config), *checked)
        if provenance == "own":
            note_own_run(checked.evidence, config)
        return True
    return False


def _stored(config: Path, options: RecheckOptions, result: Recheck) -> Recheck:
    """The ledger already holds the result, and trouble with a file changes nothing about that."""
    if result.entry:
        keep_evidence(config, result.evidence)
    try:
        write_outputs(options.invocation(config), result.evidence, result.report, result.revocation)
        if result.entry:
            write_entry(options.out, result.entry)
    except (OSError, UsageError) as problem:
        return result._replace(unwritten=why_unwritten(problem))
    return result
