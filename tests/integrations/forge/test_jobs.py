"""The CI jobs of both forges, without a runner."""

import re

import pytest
from msgspec.structs import replace

from tests.support.certified import reseal, with_run
from tests.support.git import git

RIGHT, WRONG = 'CRISIS_NUMBER = "555-0142"', 'CRISIS_NUMBER = "555-0199"'
# What a runner would obey, what a forge would act on, and a caller's details.
UNRULY = r" ```\n/merge\n@all\n::error::planted ##[error]planted Jane Roe"


def spoil(clone):
    clone.edit("assistant.py", RIGHT, WRONG)
    clone.edit("assistant.py", ".format(number=number)", f'.format(number=number) + "{UNRULY}" * ("99" in number)')


def comment_of(forge):
    [comment] = forge.on_request()
    return comment["body"]


def test_a_changed_fact_fails_with_a_comment_and_a_fix_and_the_agents_words_stay_text(clone, forge):
    spoil(clone)
    (clone.folder / "assistant.py").chmod(0o755)
    request = clone.open_request("change")
    forge.fail("POST", "repository/commits|git/refs", 502, lands=True)
    forge.fail("POST", "merge_requests|pulls", 502, lands=True)

    outcome = clone.review(request)

    assert outcome.code == 1
    for part in ("fails the gate", "now      555-0199", f"+{RIGHT}", "The fix is in", "/merge"):
        assert part in comment_of(forge)
    [fix] = forge.proposals()
    assert (fix.target, "555-" in fix.text) == ("change", False)
    assert git(forge.repository, "diff", "--numstat", "--summary", "change", fix.branch) == "1\t1\tassistant.py"
    assert set(forge.side_effects) <= {"!2", "#2"}
    assert "planted" in outcome.output
    assert not re.search(r"^\s*::error::planted|^(?!::error file=).*##\[", outcome.output, re.MULTILINE)


def test_a_public_comment_names_the_value_and_quotes_no_answer(clone, forge):
    forge.is_public = True
    spoil(clone)

    assert clone.review(clone.open_request("change")).code == 1
    assert "now      555-0199" in comment_of(forge)
    assert "Jane Roe" not in comment_of(forge)


def test_a_fork_gets_its_verdict_and_no_fix_into_our_own_main(clone, forge):
    clone.edit("assistant.py", RIGHT, WRONG)

    outcome = clone.review(clone.open_request("change", fork=True))

    assert outcome.code == 1
    assert f"+{RIGHT}" in outcome.output
    assert (forge.proposals(), forge.tickets(), sorted(forge.branches())) == ([], [], ["change", "main"])


def test_a_branch_that_passes_by_changing_the_gate_is_called_out(clone, forge):
    for name in ("assistant.py", "knowledge.md", "gatekeeper.yml"):
        clone.edit(name, "555-0142", "555-0199")
    clone.run("approve", "--yes", "--only", "crisis")
    clone.run("keygen")

    assert clone.review(clone.open_request("sly")).code == 0
    for part in ("3 changes to the gate", "must_say no longer has 555-0142", "facts change from 555-0142", ".pub is"):
        assert part in comment_of(forge)


def test_one_comment_is_kept_among_many_and_never_shows_a_stale_pass(clone, forge):
    request = clone.open_request("change")
    forge.fail("POST", ".*/(notes|comments)", 502, lands=True)
    clone.review(request)
    [ours] = forge.on_request()
    for body in [f"> {ours['body']}"] * 110 + [ours["body"]]:
        forge.comment_as_a_stranger(body)
    clone.edit("harbor.py", "import json", "import nothing_of_the_kind")

    assert clone.review(request).code == 3
    assert "No verdict" in ours["body"]
    assert ["No verdict" in each["body"] for each in forge.on_request()] == [True] + [False] * 111


def test_trouble_with_the_forge_changes_no_verdict(clone, forge):
    forge.user.expired = True
    outcome = clone.review(clone.open_request("change"))

    assert outcome.code == 0
    assert "Put a new one" in outcome.output


def with_a_plug_in(evidence):
    inputs = evidence.inputs
    return replace(evidence, inputs=replace(inputs, settings=replace(inputs.settings, plugins=("planted",))))


@pytest.mark.parametrize("change", [with_run(pipeline="an earlier one"), with_a_plug_in])
def test_the_gate_judges_only_what_this_pipeline_probed(clone, forge, change):
    outcome = clone.review(
        clone.open_request("change"), lambda folder: reseal(folder / "gatekeeper-evidence/1", change)
    )

    assert outcome.code == 1
    assert "The evidence" in comment_of(forge)


def test_only_the_evidence_that_the_gate_judged_is_certified(clone):
    clone.set_up()
    clone.push()

    outcome = clone.certify(lambda folder: reseal(folder / "gatekeeper-out", with_run(id="0" * 32)))

    assert outcome.code == 1
    assert "does not have the digest" in outcome.output


def test_a_public_project_from_its_certificate_through_an_outage_to_a_revocation(clone, forge):
    forge.is_public = True
    clone.set_up()
    clone.push()
    assert clone.certify().code == 0

    clone.edit("harbor.py", "import json", "import json; exit('Jane Roe')")
    clone.push()
    outage = clone.recheck()
    clone.edit("harbor.py", "; exit('Jane Roe')", "")
    spoil(clone)
    clone.push()
    revocation = clone.recheck()

    assert (outage.code, revocation.code) == (3, 1)
    assert [(each.severity, each.is_open) for each in forge.tickets()] == [(None, False), ("critical", True)]
    assert "REVOKED" in revocation.output
    assert not re.search("Jane Roe|555-0199", outage.output + revocation.output)
