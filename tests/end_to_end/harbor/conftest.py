import importlib
import threading

import pytest

from gatekeeper.core.resources import BUNDLED


@pytest.fixture
def harbor(monkeypatch):
    monkeypatch.syspath_prepend(BUNDLED / "demo-agent")
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    with importlib.import_module("harbor").Harbor(("127.0.0.1", 0)) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
