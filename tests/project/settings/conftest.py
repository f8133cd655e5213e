import pytest

from gatekeeper.core.errors import UsageError
from gatekeeper.project.load import load_inputs
from gatekeeper.project.settings.load import load_settings


@pytest.fixture
def config(tmp_path):
    return tmp_path / "gatekeeper.yml"


@pytest.fixture
def load(config):
    def load(content):
        config.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load_settings(config)

    return load


@pytest.fixture
def refusal(config, load):
    def refusal(content):
        with pytest.raises(UsageError) as raised:
            load(content)
            load_inputs(config)
        return str(raised.value).replace(f"{config.parent}/", "")

    return refusal
