"""An estimate of the carbon behind one certificate, by the Software Carbon Intensity method: (E × I + M) per R."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict

from gatekeeper.core.text import Line
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import Entry

ESTIMATE_VERSION = 1
Amount = Annotated[float, Meta(ge=0, le=1e9)]


class Assumptions(Struct, frozen=True, forbid_unknown_fields=True):
    """None of these is measured."""

    runner_watts: Amount
    pue: Amount
    grid_grams_per_kwh: Amount
    embodied_grams_per_hour: Amount
    wh_per_1000_tokens: Amount


class Estimate(Struct, frozen=True):
    version: int
    certificate: str
    estimated_grams_co2e: float
    energy_kwh: float
    embodied_grams: float
    # From the start of probing to the signature.
    seconds: float
    # None where the agent reports none, so that its model's energy is left out.
    tokens: int | None
    assumptions: Assumptions


def estimate(certificate: Entry[Certificate], tokens: int | None, assumed: Assumptions) -> Estimate:
    seconds = max(0, (certificate.stamp.signed - certificate.claim.trial.probed).total_seconds())
    hours = seconds / 3600
    energy = (hours * assumed.runner_watts * assumed.pue + (tokens or 0) / 1000 * assumed.wh_per_1000_tokens) / 1000
    embodied = hours * assumed.embodied_grams_per_hour
    grams = energy * assumed.grid_grams_per_kwh + embodied
    return Estimate(ESTIMATE_VERSION, certificate.id, grams, energy, embodied, seconds, tokens, assumed)


def estimate_lines(result: Estimate) -> Iterator[Line]:
    yield Line(f"An estimate, not a measurement: {result.estimated_grams_co2e:.2g} g CO2e per certificate", "heading")
    yield Line(f"  E = {result.energy_kwh:.2g} kWh and M = {result.embodied_grams:.2g} g, in SCI = E × I + M")
    tokens = f"{result.tokens:,} tokens" if result.tokens else "no count of tokens, so a remote model is left out"
    yield Line(f"  Measured: {result.seconds:.0f} s of one runner, from probing to signing; {tokens}")
    yield Line(f"  Assumed: {', '.join(f'{name} {value:g}' for name, value in asdict(result.assumptions).items())}")
