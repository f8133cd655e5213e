"""One module for each way of speaking to an agent."""

from importlib import import_module

from gatekeeper.agents.protocols.base import HttpProtocol


def http_protocol(name: str) -> type[HttpProtocol]:
    """Only the one in use is imported. For `ag-ui`, it is the class AgUi in the module ag_ui."""
    words = name.split("-")
    module = import_module(f"{__name__}.{'_'.join(words)}")
    protocol: type[HttpProtocol] = getattr(module, "".join(map(str.capitalize, words)))
    return protocol
