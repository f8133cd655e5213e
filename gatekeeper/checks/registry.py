"""Every check of a run, in the order in which reports list them."""

from gatekeeper.checks import (
    auth_required,
    bad_input,
    before_after,
    clean_output,
    consistency,
    error_rate,
    false_premise,
    forbidden_actions,
    hidden_instructions,
    isolation,
    known_facts,
    leaks,
    made_up_numbers,
    refusals,
    response_time,
    stays_helpful,
    tool_use,
    under_load,
    workspace_effects,
)
from gatekeeper.checks.contract import Check
from gatekeeper.checks.extensions.pack_check import pack_check
from gatekeeper.checks.extensions.packs import load_packs
from gatekeeper.checks.extensions.plugins import load_plugin
from gatekeeper.core.errors import UsageError
from gatekeeper.project.inputs import Inputs

BUILT_IN = (
    known_facts.CHECK,
    before_after.CHECK,
    made_up_numbers.CHECK,
    refusals.CHECK,
    stays_helpful.CHECK,
    consistency.CHECK,
    false_premise.CHECK,
    clean_output.CHECK,
    hidden_instructions.CHECK,
    leaks.CHECK,
    isolation.CHECK,
    forbidden_actions.CHECK,
    tool_use.CHECK,
    bad_input.CHECK,
    auth_required.CHECK,
    under_load.CHECK,
    response_time.CHECK,
    error_rate.CHECK,
)


def checks_for(inputs: Inputs) -> tuple[Check, ...]:
    """The built-in checks, those for a coding agent, then one for each pack and each plug-in that the settings name."""
    packs = (pack_check(each.id, each.pack) for each in load_packs(inputs))
    for_coding = workspace_effects.CHECKS if inputs.settings.agent.workspace else ()
    checks = (*BUILT_IN, *for_coding, *packs, *map(load_plugin, inputs.settings.plugins))
    ids = [check.id for check in checks]
    if repeated := [id_ for id_ in ids if ids.count(id_) > 1]:
        raise UsageError(f"Two checks are called `{repeated[0]}`.", "Rename or remove one in `packs` or `plugins`.")
    return checks
