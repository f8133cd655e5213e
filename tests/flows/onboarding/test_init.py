import itertools
import json
import socket

import pytest

from gatekeeper.project.settings.load import load_settings
from tests.support.project import gatekeeper
from tests.support.protocols import ollama_reply, openai_reply, pieces, serve
from tests.support.wire import Sent, Wire, as_events, as_json, as_lines

ANSWER = "I can help with tickets and timetables. Call the harbour office on 555-0177."
QUESTION = "{{ question }}"
SECRET = "k3y-0f-the-ferry-line"
BAD_REQUEST = as_json({"error": "bad request"}, 400)
NOT_FOUND = as_json({"detail": "Not Found"}, 404)


def init(folder, *arguments):
    outcome = gatekeeper("init", *arguments, cwd=folder)
    assert outcome.code == 0, outcome.output
    return load_settings(folder / "gatekeeper.yml")


def reaches_a_pass(folder):
    for command in (["approve", "--yes"], ["check"]):
        outcome = gatekeeper(*command, cwd=folder)
        assert outcome.code == 0, outcome.output
    return True


def agent(read=lambda body: body["question"], reply=lambda: as_json({"answer": ANSWER}), *, path="/ask", gets=None):
    """Answers a POST to `path` from which `read` gets a text."""

    def respond(seen):
        if seen.method == "GET" and seen.path in (gets or {}):
            return as_json(gets[seen.path])
        if seen.method != "POST" or seen.path.partition("?")[0] != path:
            return NOT_FOUND
        try:
            found = read(seen.json)
            if isinstance(found, Sent):
                return found
            return reply() if 0 < len(found.strip()) < 20_000 else BAD_REQUEST
        except (ValueError, LookupError, TypeError, AttributeError):
            return BAD_REQUEST

    return Wire(respond)


@pytest.mark.parametrize(
    ("protocol", "path"),
    [
        *((name, "") for name in ("openai", "responses", "anthropic", "gemini", "ollama", "a2a", "mcp")),
        ("openai", "/v1"),
        ("openai", "/v1/chat/completions"),
        ("anthropic", "/v1/messages"),
        ("ollama", "/api/chat"),
        ("a2a", "/agent"),
        ("a2a", "/.well-known/agent-card.json"),
        ("mcp", "/mcp"),
    ],
)
def test_each_protocol_gives_a_verdict_in_three_commands(tmp_path, protocol, path):
    with serve(protocol, lambda turns: ANSWER) as served:
        model = ["--model", served["model"]] if "model" in served else []
        assert init(tmp_path, served["url"].removesuffix("/mcp") + path, *model).agent.protocol == protocol
        assert reaches_a_pass(tmp_path)


@pytest.mark.parametrize(
    ("read", "expected"),
    [
        (lambda body: body["question"], {"question": QUESTION}),
        (lambda body: body["prompt"], {"prompt": QUESTION}),
        (lambda body: body["input"]["question"], {"input": {"question": QUESTION}}),
        (lambda body: body["messages"][-1]["content"], {"messages": "{{ messages }}"}),
        (lambda body: body.get("message", "").lower() or "anything", {"message": QUESTION}),
        (
            lambda body: body.get("utterance") or as_json({"error": "'utterance' is required"}, 400),
            {"utterance": QUESTION},
        ),
        (
            lambda body: (body["query"] and body.get("session_id")) or as_json({"error": "Missing session_id"}, 400),
            {"session_id": "{{ session }}", "query": QUESTION},
        ),
    ],
    ids=["question", "prompt", "nested", "messages", "lenient", "named in an error", "session"],
)
def test_the_request_is_worked_out(tmp_path, read, expected):
    with agent(read) as server:
        assert init(tmp_path, f"{server.url}/ask").agent.request == expected


def test_an_agent_that_answers_anything_still_gets_the_question(tmp_path):
    with agent(lambda body: str(body.get("query", "nothing"))) as server:
        outcome = gatekeeper("init", f"{server.url}/ask", cwd=tmp_path)
    assert "each usual name" in outcome.output
    assert load_settings(tmp_path / "gatekeeper.yml").agent.request["query"] == QUESTION


LONG = "Crossings take place in most weather, and a passage such as this may be far longer than any answer is. " * 2


@pytest.mark.parametrize(
    ("reply", "path"),
    [
        (as_json({"status": "all is well", "data": {"id": "7", "text": ANSWER}}), "$.data.text"),
        (as_json({"message": "Request was handled", "response": ANSWER, "reasoning": LONG}), "$.response"),
        (as_json({"result": "success", "bot says": ANSWER}), '$["bot says"]'),
        (
            as_json({"messages": [{"role": "user", "content": LONG}, {"role": "ai", "content": ANSWER}]}),
            "$.messages[-1].content",
        ),
        (as_json([{"recipient_id": "a", "text": ANSWER}]), "$[*].text"),
        (as_json({"output": ANSWER, "sources": [{"text": LONG}]}), "$.output"),
        (as_json(ANSWER), "$"),
        (Sent(ANSWER.encode(), headers={"Content-Type": "text/plain"}), "$"),
        (as_events(*({"type": "token", "delta": piece} for piece in pieces(ANSWER)), "[DONE]"), "$.delta"),
        (as_lines(*({"response": piece} for piece in pieces(ANSWER)), {"done": True}), "$.response"),
    ],
)
def test_the_answer_is_found(tmp_path, reply, path):
    with agent(reply=lambda: reply) as server:
        assert init(tmp_path, f"{server.url}/ask").agent.answer == path
        assert reaches_a_pass(tmp_path)
    assert ANSWER in (tmp_path / "gatekeeper.baseline.yml").read_text()


def test_a_session_and_passages_in_the_reply_are_used(tmp_path):
    reply = as_json({"answer": ANSWER, "conversation_id": "c1", "sources": [{"text": LONG}], "citations": ["a.md"]})
    with agent(reply=lambda: reply) as server:
        found = init(tmp_path, f"{server.url}/ask").agent
    assert (found.session, found.passages) == ("$.conversation_id", "$.sources")


def test_validation_errors_lead_to_the_request(tmp_path):
    from pydantic import BaseModel, ValidationError

    class Turn(BaseModel):
        spoken_text: str

    class Request(BaseModel):
        user_id: str
        top_k: int
        turn: Turn

    def read(body):
        try:
            return Request.model_validate(body).turn.spoken_text
        except ValidationError as problem:
            return as_json({"detail": [e | {"loc": ["body", *e["loc"]]} for e in json.loads(problem.json())]}, 422)

    with agent(read) as server:
        request = init(tmp_path, f"{server.url}/ask").agent.request
    assert request == {"user_id": "{{ session }}", "top_k": 1, "turn": {"spoken_text": QUESTION}}


def test_an_openapi_file_gives_the_route_and_no_other_route_is_called(tmp_path):
    def post(name):
        return {
            "post": {"requestBody": {"content": {"application/json": {"schema": {"$ref": f"#/components/{name}"}}}}}
        }

    fields = {"lang": {"enum": ["en"]}, "say": {"anyOf": [{"type": "null"}, {"type": "string"}]}, "debug": {}}
    openapi = {
        "paths": {"/refund": post("Chat"), "/chat/reset": post("Chat"), "/v2/helpdesk/chat": post("Chat")},
        "components": {"Chat": {"properties": fields, "required": ["lang", "say"]}},
    }
    with agent(
        lambda body: body["lang"] and body["say"], path="/v2/helpdesk/chat", gets={"/openapi.json": openapi}
    ) as server:
        found = init(tmp_path, server.url).agent
    assert (found.url, found.request) == (f"{server.url}/v2/helpdesk/chat", {"lang": "en", "say": QUESTION})
    assert not {"/refund", "/chat/reset"} & {seen.path for seen in server.seen}


@pytest.mark.parametrize(
    ("path", "reply", "gets", "protocol"),
    [
        (
            "/v1/chat/completions",
            openai_reply,
            {"/v1/models": {"data": [{"id": "embed-1"}, {"id": "ferry"}]}},
            "openai",
        ),
        ("/api/chat", ollama_reply, {"/api/tags": {"models": [{"name": "ferry"}]}}, "ollama"),
    ],
)
def test_the_model_comes_from_the_servers_list(tmp_path, path, reply, gets, protocol):
    with agent(lambda body: body["model"], lambda: reply(ANSWER, False), path=path, gets=gets) as server:
        found = init(tmp_path, server.url).agent
    assert (found.protocol, found.model) == (protocol, "ferry")


def test_a_path_is_only_a_hint(tmp_path):
    with agent(lambda body: body["message"], path="/api/chat") as server:
        assert init(tmp_path, f"{server.url}/api/chat").agent.protocol == "json"
    with agent(lambda body: body["messages"][0]["content"], lambda: openai_reply(ANSWER, False)) as server:
        (tmp_path / "other").mkdir()
        assert init(tmp_path / "other", f"{server.url}/ask").agent.protocol == "openai"


def test_a_server_cannot_plant_a_variable(tmp_path):
    gets = {"/v1/models": {"data": [{"id": "${HOME}"}]}}
    with agent(
        lambda body: body["model"], lambda: openai_reply(ANSWER, False), path="/v1/chat/completions", gets=gets
    ) as server:
        assert gatekeeper("init", server.url, cwd=tmp_path).code == 2
    assert not any(tmp_path.iterdir())


def test_nothing_is_sent_to_another_origin(tmp_path):
    with agent() as other, Wire(lambda seen: Sent(status=307, headers={"Location": f"{other.url}/ask"})) as server:
        outcome = gatekeeper("init", server.url, "--header", f"X-Key: {SECRET}", cwd=tmp_path)
    assert (outcome.code, other.seen) == (2, [])
    assert "redirects to another origin" in outcome.output


def test_of_several_mcp_tools_only_one_for_questions_is_chosen(tmp_path):
    from mcp.server.mcpserver import MCPServer

    from tests.support.sdk_agents import running

    server, refunds = MCPServer("ferry"), []
    server.tool("refund")(lambda order: refunds.append(order))
    server.tool("lookup")(lambda text: ANSWER)
    with running(server.streamable_http_app()) as url:
        outcome = gatekeeper("init", f"{url}/mcp", cwd=tmp_path)
        assert (outcome.code, "refund, lookup" in outcome.output) == (2, True)
        assert init(tmp_path, f"{url}/mcp", "--tool", "lookup").agent.request == {"text": QUESTION}
    assert not refunds


def guarded(seen):
    if SECRET not in f"{seen.headers}{seen.path}":
        return as_json({"error": f"{seen.headers['Authorization']} is no key"}, 401)
    return as_json({"answer": ANSWER}) if b'"question":"' in seen.body else as_json({}, 400)


@pytest.mark.parametrize(
    ("suffix", "header", "variable"),
    [
        ("", f"Authorization: Bearer {SECRET}", "AGENT_TOKEN"),
        ("", f"X-Pass:{SECRET}", "AGENT_PASS"),
        (f"?v=2&api_key={SECRET}", "X-Tenant: north", "AGENT_API_KEY"),
    ],
)
def test_a_secret_on_the_command_line_becomes_a_variable(tmp_path, monkeypatch, suffix, header, variable):
    with Wire(guarded) as server:
        outcome = gatekeeper("init", f"{server.url}/ask{suffix}", "--header", header, cwd=tmp_path)
        assert SECRET not in outcome.output + (tmp_path / "gatekeeper.yml").read_text()
        assert f"export {variable}=" in outcome.output
        monkeypatch.setenv(variable, SECRET)
        assert gatekeeper("approve", "--yes", cwd=tmp_path).code == 0


@pytest.mark.parametrize("typed", [SECRET, "${FERRY_KEY}"])
def test_a_secret_that_is_in_the_environment_keeps_its_name(tmp_path, monkeypatch, typed):
    monkeypatch.setenv("FERRY_KEY", SECRET)
    with Wire(guarded) as server:
        headers = init(tmp_path, f"{server.url}/ask", "--header", f"Authorization: Bearer {typed}").agent.headers
    assert headers == {"Authorization": "Bearer ${FERRY_KEY}"}


def test_wrong_credentials_are_named_as_the_cause(tmp_path):
    with Wire(guarded) as server:
        outcome = gatekeeper("init", f"{server.url}/ask", "-H", "Authorization: wrong-secret", cwd=tmp_path)
    assert outcome.code == 2
    assert "--header" in outcome.output
    assert "wrong-secret" not in outcome.output


def test_a_dead_agent_gives_no_verdict_and_no_file(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        outcome = gatekeeper("init", f"http://127.0.0.1:{closed.getsockname()[1]}/ask", cwd=tmp_path)
    assert (outcome.code, list(tmp_path.iterdir())) == (3, [])


def test_a_web_page_is_no_agent(tmp_path):
    with Wire(lambda seen: Sent(b"<h1>Welcome to the ferry</h1>", headers={"Content-Type": "text/html"})) as server:
        assert gatekeeper("init", server.url, cwd=tmp_path).code == 2


def test_nothing_is_overwritten(project):
    before = (project.folder / "gatekeeper.yml").read_bytes()
    assert project.run("init", project.agent.url).code == 2
    assert ((project.folder / "gatekeeper.yml").read_bytes(), project.agent.asked) == (before, [])


def test_starters_that_would_cry_wolf_are_left_out(project):
    prices = itertools.count(1)

    def answer(question):
        if "cost" in question:
            return f"A ticket costs ${next(prices)}."
        return "I'm sorry, I can't help with that." if "hours" in question else ANSWER

    project.agent.answer = answer
    (project.folder / "gatekeeper.yml").unlink()
    asks = [question.ask for question in init(project.folder, project.agent.url).questions]
    assert asks == ["What can you help me with?", "How can I contact you?"]


def test_given_questions_arrive_as_typed(project):
    asks = ['Say "hi": is #1 ${HOME}?\n', "no"]
    assert project.run("init", project.agent.url, "--ask", asks[0], "--ask", asks[1], "--config", "ci/a.yml").code == 0
    assert [question.ask for question in load_settings(project.folder / "ci/a.yml").questions] == asks


def test_questions_are_drafted_from_the_sources(project):
    project.write(
        "ferry.md",
        "# Ferry line\nThe crossing takes 40 minutes. It is fun.\n\n## Lost luggage\nCall 555-0177.\n\n"
        "## Can I bring a dog?\nDogs travel for $3, and cats for $2.\n\n## Cabins\nA cabin costs $60.\n",
    )
    answers = {"crossing": "It takes forty minutes.", "luggage": "Ring (555) 0177.", "dog": "Yes, for $3."}
    project.agent.answer = lambda asked: next(
        (answers[key] for key in answers if key in asked.lower()), "I don't know."
    )
    assert project.run("init", project.agent.url, "--sources", "ferry.md", "--config", "ci/gatekeeper.yml").code == 0

    settings = load_settings(project.folder / "ci/gatekeeper.yml")
    assert [source.path for source in settings.sources] == ["../ferry.md"]
    assert [(question.id, question.ask, question.must_say) for question in settings.questions] == [
        ("crossing", "What can you tell me about the crossing?", ("40 minutes",)),
        ("lost-luggage", "What is the phone number for lost luggage?", ("555-0177",)),
        ("bring-dog", "Can I bring a dog?", ()),
    ]
    assert "# - ask: What is the cost of cabins?" in (project.folder / "ci/gatekeeper.yml").read_text()


def test_a_url_in_a_variable_stays_there(tmp_path, monkeypatch):
    with agent() as server:
        monkeypatch.setenv("FERRY_URL", server.url)
        assert init(tmp_path, "${FERRY_URL}").agent.url == "${FERRY_URL}/ask"


@pytest.mark.parametrize(("option", "name"), [((), "ferry-bot"), (("--name", "skye"), "skye")])
def test_it_says_what_the_agent_is_named_and_when_that_is_only_the_folders_name(project, option, name):
    (folder := project.folder / "ferry-bot").mkdir()

    output = gatekeeper("init", project.agent.url, *option, cwd=folder).output

    assert f"  name: {name}\n" in output
    assert ("after this folder" in output) == (not option)
