"""The real libraries, with a tiny model."""

import hashlib
import json
import shutil

import pytest

from gatekeeper.core.errors import NoVerdictError
from gatekeeper.facts.entailment.scores import Pair
from gatekeeper.run.second_reader import model_files
from gatekeeper.run.second_reader.classifier import Classifier
from tests.support.certified import succeed
from tests.support.entailment import APPROVED, REWORDED, TURNED, need_libraries, save_tiny_model
from tests.support.project import in_turn


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    need_libraries()
    save_tiny_model(folder := tmp_path_factory.mktemp("model"))
    return folder


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained, tmp_path / "nli")


@pytest.fixture
def hub_cache(trained, tmp_path, monkeypatch):
    """Puts the tiny model where an earlier download would be. The hub itself is switched off."""
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_CACHE", str(tmp_path))

    def add(name, revision):
        shutil.copytree(trained, tmp_path / f"models--{name.replace('/', '--')}" / "snapshots" / revision)

    return add


def test_a_model_in_a_folder_tells_a_reversal_from_a_rewording(project, folder):
    project.configure({"id": "dog", "ask": "Can my dog come with me?"}, reader="entailment", reader_model="./nli")
    project.agent.answer = in_turn(APPROVED)
    succeed(project, "approve", "--yes")

    for answer, code in ((REWORDED, 0), (TURNED, 1)):
        project.agent.answer = in_turn(answer)
        assert project.run("check").code == code
    weights = hashlib.sha256((folder / "model.safetensors").read_bytes()).hexdigest()
    assert project.report()["run"]["reader"] == f"./nli@sha256:{weights}"


def test_a_pair_longer_than_the_model_takes_is_cut(folder):
    pairs = [Pair(APPROVED * count, TURNED) for count in range(1, 20)]

    assert Classifier("./nli", folder.parent)(pairs).keys() == {pair.digest for pair in pairs}


def relabel(folder):
    config = json.loads((folder / "config.json").read_text())
    (folder / "config.json").write_text(json.dumps(config | {"id2label": {0: "sad", 1: "calm", 2: "glad"}}))


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (shutil.rmtree, "lacks model.safetensors"),
        (lambda folder: (folder / "model.safetensors").rename(folder / "pytorch_model.bin"), "lacks model.safetensors"),
        (lambda folder: (folder / "model.safetensors").write_text("version 1\nsize 5\n"), "Cannot load"),
        (relabel, "not trained to tell entailment from contradiction"),
    ],
)
def test_a_model_that_cannot_be_used_is_refused(folder, damage, cause):
    damage(folder)

    with pytest.raises(NoVerdictError, match=cause):
        Classifier("./nli", folder.parent)


def test_a_model_of_the_hub_is_loaded_from_the_cache(hub_cache, tmp_path):
    hub_cache("ferry/nli", revision := "a" * 40)

    assert Classifier(f"ferry/nli@{revision}", tmp_path).identity.startswith("ferry/nli@sha256:")
    with pytest.raises(NoVerdictError, match="Cannot download the entailment model ferry/other"):
        Classifier("ferry/other", tmp_path)


def test_the_default_model_must_have_its_own_weights(hub_cache, tmp_path):
    hub_cache(model_files.DEFAULT_MODEL, model_files.DEFAULT_REVISION)

    with pytest.raises(NoVerdictError, match="are not those of"):
        Classifier(None, tmp_path)
