"""The whole way of an image, with a real registry, podman and cosign."""

import base64
import json
import shutil
import subprocess

from gatekeeper.flows.release.referrers import bundles_of
from gatekeeper.flows.release.registry import Repository
from gatekeeper.trust.certificate.claims import Certificate
from gatekeeper.trust.certificate.entry import predicate_type
from tests.support.certified import history, succeed
from tests.support.containers import ROOT
from tests.support.project import Project
from tests.support.releasing import deployed, promote, receipt
from tests.support.tools import need

# The flag that the gate sets is obeyed and reported, but the number is wrong all the same.
BAD_BUILD = """USER 0
RUN ["python3", "-c", "p='assistant.py'; t=open(p).read(); open(p, 'w').write(t.replace('555-0142', '555-0100'))"]"""


def cosign(project, image, key="gatekeeper.pub"):
    options = ["--key", key, "--insecure-ignore-tlog", "--type", predicate_type(Certificate)]
    command = [need("cosign"), "verify-attestation", *options, image]
    return subprocess.run(command, cwd=project.folder, capture_output=True, text=True, check=False)


def test_harbor_is_certified_attached_and_promoted_and_a_moved_tag_changes_nothing(containers, tmp_path):
    project = Project(shutil.copytree(ROOT / "demo-agent", tmp_path / "harbor"), None)
    good, tag = containers.harbor("shipped", "stable"), f"{containers.registry}/shipped:stable"
    succeed(project, "keygen")
    succeed(project, "check", "--image", tag)
    succeed(project, "certify", "gatekeeper-out")
    certificate = history(project).head
    assert (certificate.claim.image, certificate.claim.trial.binding) == (good, "started")

    assert cosign(project, good).returncode != 0
    succeed(project, "attach")
    succeed(project, "attach")
    assert len(list(bundles_of(Repository(good.partition("@")[0]), certificate.claim.digest))) == 1
    accepted = cosign(project, good)
    assert accepted.returncode == 0, accepted.stderr
    assert base64.b64decode(json.loads(accepted.stdout)["payload"]) == certificate.envelope.payload
    succeed(project, "keygen", "--config", "stranger/gatekeeper.yml")
    assert cosign(project, good, "stranger/gatekeeper.pub").returncode != 0
    succeed(project, "verify", "--image", tag)
    assert (promote(project, tag).code, deployed(project)) == (0, [good])

    bad = containers.derive(good, BAD_BUILD, "shipped", "stable")
    assert project.run("check", "--image", tag, "--out", "bad").code == 1
    assert (project.run("verify", "--image", tag).code, promote(project, tag).code) == (3, 1)
    assert (receipt(project).image, deployed(project)) == (bad, [good])

    succeed(project, "recheck")
    renewal = history(project).head.claim
    assert (renewal.kind, renewal.image, renewal.trial.binding) == ("renewal", good, "started")
    assert containers.left_over() == []
