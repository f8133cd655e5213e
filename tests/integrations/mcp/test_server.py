import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from gatekeeper.integrations.mcp.server import serve
from gatekeeper.integrations.mcp.tools import Project
from tests.support.issuer import Issuer, image
from tests.support.project import in_turn


@pytest.fixture
def issuer(tmp_path):
    issuer = Issuer()
    (tmp_path / "certificate.json").write_bytes(issuer.certify(image("v1")).envelope.to_json())
    issuer.install(tmp_path)
    return issuer


def replies(folder, *lines):
    return [json.loads(reply) for reply in serve(lines, Project(folder / "gatekeeper.yml", None).tools())]


def call(folder, name, **arguments):
    message = {"id": 1, "method": "tools/call", "params": {"name": name, "arguments": arguments}}
    return replies(folder, json.dumps(message).encode())[0]["result"]


def test_the_official_client_verifies_a_certificate_and_sees_it_revoked(issuer, tmp_path):
    server = StdioServerParameters(
        command=sys.executable, args=["-m", "gatekeeper", "mcp"], cwd=tmp_path, env=dict(os.environ)
    )

    async def session():
        async with Client(server) as client:
            tools = (await client.list_tools()).tools
            before = await client.call_tool("verify_certificate", {"path": "certificate.json"})
            issuer.revoke(issuer.entries[0])
            issuer.install(tmp_path)
            after = await client.call_tool("verify_certificate", {"certificate": issuer.stored()[0].decode()})
            return tools, before.structured_content, after.structured_content

    tools, before, after = asyncio.run(session())

    assert all(tool.annotations.read_only_hint for tool in tools)
    assert (before["status"], before["valid"]) == ("valid", True)
    assert (after["status"], after["valid"]) == ("revoked", False)


def test_a_strangers_certificate_and_another_image_are_not_valid(issuer, tmp_path):
    forged = Issuer().certify(image("v1")).envelope.to_json().decode()

    for arguments in ({"certificate": forged}, {"path": "certificate.json", "image": image("v2")}):
        assert call(tmp_path, "verify_certificate", **arguments)["structuredContent"]["status"] == "not_valid"


def test_status_and_history_come_from_the_ledger(issuer, tmp_path):
    issuer.revoke(issuer.entries[0])
    issuer.install(tmp_path)

    [standing] = call(tmp_path, "agent_status")["structuredContent"]["standings"]
    entries = call(tmp_path, "ledger_history", agent="ferry")["structuredContent"]["entries"]
    assert standing["status"] == "revoked"
    assert [entry["kind"] for entry in entries] == ["revocation", "certificate"]


def test_a_failed_run_is_explained(project):
    project.run("approve", "--yes")
    project.agent.answer = in_turn("Call the harbour office on 555-0100.")
    project.run("check")

    result = call(project.folder, "explain_run")["structuredContent"]
    assert "It used to say “555-0177”. Now it says “555-0100”." in result["explanation"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"path": "../certificate.json"}, "outside the project"),
        ({"path": "missing.json"}, "Cannot read"),
        ({"path": "a\0b"}, "null"),
        ({}, "either"),
        ({"path": 7}, "Expected `str`"),
        ({"path": "certificate.json", "key": "mine.pub"}, "unknown field"),
        ({"path": "certificate.json", "image": "ferry:latest"}, "sha256"),
    ],
)
def test_bad_arguments_are_an_error_that_the_assistant_can_read(issuer, tmp_path, arguments, complaint):
    result = call(tmp_path, "verify_certificate", **arguments)

    assert result["isError"]
    assert complaint in result["content"][0]["text"]


def test_the_server_outlives_bad_messages(tmp_path):
    lines = (b"{", b"[]", b"\n", b'{"method": "notifications/initialized"}', b'{"id": 1, "method": "sign"}')
    unknown_tool = b'{"id": 2, "method": "tools/call", "params": {"name": "revoke"}}'

    *errors, pong = replies(tmp_path, *lines, unknown_tool, b'{"id": 3, "method": "ping"}')
    assert [reply["error"]["code"] for reply in errors] == [-32700, -32600, -32601, -32602]
    assert pong == {"jsonrpc": "2.0", "id": 3, "result": {}}
