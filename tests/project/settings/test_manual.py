import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from gatekeeper.facts.value import Kind
from scripts.settings_schema import DOCS, settings_schema

MANUAL = (DOCS / "reference" / "settings.md").read_text(encoding="utf-8")
PUBLISHED = json.loads((DOCS / "settings.schema.json").read_bytes())
EXAMPLES = re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)
(SHEET,) = re.findall(r"```csv\n(.*?)```", MANUAL, re.DOTALL)
HARBOR = (DOCS.parent / "demo-agent" / "gatekeeper.yml").read_text(encoding="utf-8")


def test_the_published_schema_is_current():
    Draft7Validator.check_schema(PUBLISHED)
    assert settings_schema() == PUBLISHED, "Run: python scripts/settings_schema.py"


@pytest.mark.parametrize("example", [*EXAMPLES, HARBOR], ids=range(len(EXAMPLES) + 1))
def test_each_example_loads_and_fits_the_schema(load, config, example):
    config.with_name("questions.csv").write_text(SHEET, encoding="utf-8")
    assert load(example).questions
    Draft7Validator(PUBLISHED).validate(yaml.load(example, yaml.CSafeLoader))


@pytest.mark.parametrize(
    "mistake",
    [
        {"concurency": 2},
        {"concurrency": 0},
        {"valid_for": 72},
        {"questions": []},
        {"questions": [{"id": "a"}]},
        {"questions": [{"ask": "Hi", "varies": "price"}]},
        {"agent": {"name": "ferry", "url": "localhost"}},
    ],
)
def test_the_schema_and_the_loader_refuse_the_same_mistakes(refusal, mistake):
    document = yaml.safe_load(EXAMPLES[0]) | mistake
    assert not Draft7Validator(PUBLISHED).is_valid(document)
    assert refusal(json.dumps(document))


def test_the_manual_lists_every_kind_of_value():
    assert ", ".join(f"`{kind}`" for kind in Kind) in MANUAL
