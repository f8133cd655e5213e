"""One promotion, from proposal to receipt: no evidence, no effect, and no effect without a record."""

import subprocess
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from gatekeeper.core.errors import GatekeeperError, NoVerdictError, UsageError
from gatekeeper.core.interrupts import INTERRUPTED, uninterrupted
from gatekeeper.flows.halt import HaltError
from gatekeeper.flows.hooks import consult
from gatekeeper.flows.outputs import entry_file, why_unwritten, write_entry
from gatekeeper.flows.programs import Program, ending, running, variables_for
from gatekeeper.flows.release.admission import admit, honour
from gatekeeper.flows.release.canary import Canary
from gatekeeper.flows.release.plan import PromotionPlan
from gatekeeper.flows.release.recovery import Holder
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry
from gatekeeper.trust.certificate.keys import SigningKey
from gatekeeper.trust.certificate.releases import Permit, Receipt
from gatekeeper.trust.ledger.ledger import Ledger
from gatekeeper.trust.standing.deployments import deployments, generation
from gatekeeper.trust.standing.documents import entry_document
from gatekeeper.trust.standing.history import History

CANARY = "canary"


class Concluded(NamedTuple):
    receipt: Entry[Receipt]
    exit_code: int
    next_step: str
    # Why the receipt's file could not be written, where it could not.
    unwritten: str = ""


class Promotion:
    def __init__(
        self, plan: PromotionPlan, image: str, ledger: Ledger, key: SigningKey, out: Path, *, output: int | None = None
    ) -> None:
        """`output` is the descriptor for what the command prints, where that is not our own standard output."""
        self._plan = plan
        self._image = image
        self._ledger = ledger
        self._key = key
        self._out = out
        self._output = output
        self._deployer = plan.deployer(image)
        self._hooks = plan.hooks(image)
        self._permit: Entry[Permit] | None = None
        self._canary: Canary | None = None
        # What is true so far. Each step brings it up to date before it has any effect.
        self._receipt = Receipt(plan.agent, image, plan.name, "aborted", "", rollback=plan.rollback)

    def run(self, history: History, on_result: Callable[[Concluded], None] | None) -> Concluded:
        """`history` is what the image was chosen by: if the environment has moved since, the promotion conflicts."""
        with Holder() as holder:
            halt = self._attempt(history, holder)
            # From here a cancellation comes too late: what happened is recorded and reported.
            with suppress(KeyboardInterrupt), uninterrupted(children_too=True):
                concluded = self._written(self._conclude(halt))
                if on_result:
                    on_result(concluded)
        return concluded

    def _attempt(self, history: History, holder: Holder) -> HaltError | None:
        try:
            self._prepare(history)
            permit = self._obtain_permit(generation(history, self._plan.agent, self._plan.name), holder)
            honour(permit, self._ledger.read(), datetime.now(UTC))
            if self._deployer:
                self._deploy(self._deployer, permit, holder)
            if self._canary:
                self._canary.require_pass()
        except HaltError as halt:
            return halt
        except KeyboardInterrupt:
            return HaltError("aborted", "It was cancelled.", exit_code=INTERRUPTED)
        except (GatekeeperError, OSError) as problem:
            # The error may name a path or an address, and a receipt may be published.
            code = problem.exit_code if isinstance(problem, GatekeeperError) else None
            return HaltError("aborted", "An error stopped it.", str(problem), exit_code=code)
        return None

    def _prepare(self, history: History) -> None:
        if newest := history.newest_certificate(self._plan.agent, self._receipt.digest):
            self._note(certificate=newest.id)
        certificate = admit(self._plan, self._image, history, datetime.now(UTC))
        if self._plan.environment.canary:
            self._canary = Canary(self._plan, certificate, self._ledger, self._out / CANARY)
        for hook in self._hooks:
            consult(hook, self._proposal(certificate, history), variables_for(self._plan.facts(self._image), self._key))

    def _proposal(self, certificate: Entry[Certificate], history: History) -> dict[str, object]:
        plan = self._plan
        deployed = deployments(history, plan.agent).get(plan.name)
        return {
            **plan.facts(self._image),
            "rollback": plan.rollback,
            "generation": generation(history, plan.agent, plan.name),
            "replaces": deployed and deployed.receipt.claim.image,
            "certificate": entry_document(certificate),
        }

    def _obtain_permit(self, proposed_at: int, holder: Holder) -> Entry[Permit]:
        plan = self._plan

        def decide(history: History) -> Permit:
            now = datetime.now(UTC)
            certificate = admit(plan, self._image, history, now)
            if generation(history, plan.agent, plan.name) != proposed_at:
                raise HaltError("conflicted", f"{plan.name} moved while this was being proposed.", "Run it again.")
            if certificate.id != self._receipt.certificate:
                raise HaltError("conflicted", "It was certified again while this was being proposed.", "Run it again.")
            expires = now + timedelta(seconds=plan.environment.timeout)
            return Permit(
                plan.agent, self._image, plan.name, proposed_at, certificate.id, expires, plan.rollback, holder.name
            )

        with uninterrupted(children_too=True):
            self._permit = permit = self._ledger.append(decide, self._key)
            self._note(permit=permit.id)
        write_entry(self._out, permit)
        return permit

    def _deploy(self, deployer: Program, permit: Entry[Permit], holder: Holder) -> None:
        facts = self._plan.facts(self._image) | {"permit": str((self._out / entry_file(Permit)).resolve())}
        seconds = self._plan.environment.timeout
        self._note(command_ran=True)
        try:
            with running(
                deployer, variables_for(facts, self._key), stdout=self._output, pass_fds=[holder.descriptor]
            ) as process:
                code = process.wait((permit.claim.expires - datetime.now(UTC)).total_seconds())
        except subprocess.TimeoutExpired:
            advice = f"To allow longer, set `environments.{self._plan.name}.timeout`."
            raise HaltError("aborted", f"The command was stopped after {seconds:g} s.", advice) from None
        except OSError as problem:
            self._note(command_ran=False)
            raise HaltError("aborted", f"The command could not be started: {problem.strerror}.") from problem
        self._note(command_exit=code)
        if code:
            raise HaltError("aborted", f"The command {ending(code)}.")

    def _conclude(self, halted: HaltError | None) -> Concluded:
        halt = halted

        def decide(history: History) -> Receipt:
            nonlocal halt
            if not (halt := halted or self._last_objection(history)):
                return replace(self._receipt, outcome="committed", reason=self._achievement())
            return replace(self._receipt, outcome=halt.outcome, reason=halt.reason)

        self._note(canary=self._canary and self._canary.trial)
        try:
            receipt = self._ledger.append(decide, self._key)
        except NoVerdictError as problem:
            raise self._unrecorded(problem, halted) from problem
        return Concluded(receipt, halt.exit_code if halt else 0, halt.next_step if halt else "")

    def _written(self, concluded: Concluded) -> Concluded:
        try:
            write_entry(self._out, concluded.receipt)
        except (OSError, UsageError) as problem:
            return concluded._replace(unwritten=why_unwritten(problem))
        return concluded

    def _last_objection(self, history: History) -> HaltError | None:
        """A revocation, or another promotion, may have come while the command ran."""
        assert self._permit
        try:
            honour(self._permit, history, datetime.now(UTC))
        except HaltError as halt:
            return halt
        return None

    def _achievement(self) -> str:
        if not self._receipt.command_ran:
            return "Rolled back in the ledger alone: no command was given."
        return ("Rolled back" if self._plan.rollback else "Deployed") + (
            ", and the canary passed." if self._canary else "."
        )

    def _unrecorded(self, problem: NoVerdictError, halt: HaltError | None) -> NoVerdictError:
        effect = "ran" if self._receipt.command_ran else "did not run"
        story = [f"The command {effect}, but no receipt could be signed.", halt.reason if halt else "", problem.cause]
        again = f"The next `promote` or `rollback` of {self._plan.name} closes any permit that is left open."
        return NoVerdictError("\n".join(filter(None, story)), again)

    def _note(self, **facts: object) -> None:
        self._receipt = replace(self._receipt, **facts)
