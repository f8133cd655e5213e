"""The one thing that the rest of Gatekeeper knows about an agent."""

from typing import Protocol

from gatekeeper.project.transcript.model import Reply, Request


class Connection(Protocol):
    @property
    def secrets(self) -> set[str]:
        """Credentials obtained since connecting, which no output may show."""

    async def send(self, request: Request) -> Reply:
        """Whatever the agent does comes back as a Reply. Only wrong settings raise."""
