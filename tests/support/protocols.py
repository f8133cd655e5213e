"""One agent behind each protocol that no framework has to serve.

`serve(protocol, mind)` gives the `agent` settings for it. `mind(turns)` gets the user's turns so far and returns the
answer, or raises to make the agent fail in its protocol's own way.
"""

import contextlib
import sys
from collections import defaultdict

from tests.support.wire import Sent, Wire, as_events, as_json, as_lines

PROTOCOLS = ("json", "openai", "responses", "anthropic", "gemini", "ollama", "a2a", "mcp", "command")
LONGEST_QUESTION = 20_000

# Passes its input on to the server that has the mind, so that the test can see it.
_RELAY = """
import socket, sys
body = sys.stdin.buffer.read()
with socket.create_connection(("127.0.0.1", int(sys.argv[1]))) as server:
    server.sendall(b"POST / HTTP/1.1\\r\\nContent-Length: %d\\r\\n\\r\\n%s" % (len(body), body))
    server.shutdown(socket.SHUT_WR)
    head, _, reply = server.makefile("rb").read().partition(b"\\r\\n\\r\\n")
sys.stdout.buffer.write(reply)
sys.exit(head.split()[1] != b"200")
"""
_REQUEST = {"question": "{{ question }}", "session": "{{ session }}"}


def pieces(text):
    return [text[start : start + 5] for start in range(0, len(text), 5)] or [""]


def remembering(mind):
    """For protocols where the agent, not the caller, keeps the history."""
    sessions = defaultdict(list)

    def answer(session, question):
        if not isinstance(question, str) or len(question) > LONGEST_QUESTION:
            raise ValueError("send a question")
        sessions[session].append(question)
        return mind(sessions[session])

    return answer


@contextlib.contextmanager
def serve(protocol, mind, *, stream=False):
    settings = {"name": "ferry", "protocol": protocol, "stream": stream}
    if protocol in ("a2a", "mcp"):
        from tests.support import sdk_agents

        app = sdk_agents.a2a_app(mind) if protocol == "a2a" else sdk_agents.mcp_app(mind, json_response=not stream)
        with sdk_agents.running(app) as url:
            yield settings | ({"url": url} if protocol == "a2a" else {"url": f"{url}/mcp", "request": _REQUEST})
        return
    own_format = protocol in ("json", "command")
    respond = _json(mind, stream and protocol == "json") if own_format else _model(protocol, mind)
    with Wire(_guarded(respond)) as server:
        if protocol == "command":
            command = [sys.executable, "-SEc", _RELAY, str(server.server_port)]
            yield settings | {"command": command, "request": _REQUEST, "answer": "$.answer"}
        else:
            yield settings | {"url": server.url} | ({"request": _REQUEST} if own_format else {"model": "ferry-1"})


def _guarded(respond):
    def guarded(seen):
        try:
            return respond(seen)
        except (ValueError, KeyError, TypeError):
            return as_json({"error": {"message": "send a question"}}, 400)
        except RuntimeError as problem:
            return as_json({"error": {"message": str(problem)}}, 500)

    return guarded


def _json(mind, stream):
    answer = remembering(mind)

    def respond(seen):
        text = answer(seen.json["session"], seen.json["question"])
        return (
            as_events(*({"answer": piece} for piece in pieces(text)), "[DONE]") if stream else as_json({"answer": text})
        )

    return respond


def _model(protocol, mind):
    if protocol == "gemini":
        return _gemini(mind)
    path, key, reply = {
        "openai": ("/v1/chat/completions", "messages", openai_reply),
        "responses": ("/v1/responses", "input", responses_reply),
        "anthropic": ("/v1/messages", "messages", anthropic_reply),
        "ollama": ("/api/chat", "messages", ollama_reply),
    }[protocol]

    def respond(seen):
        if seen.path != path:
            return Sent(status=404)
        request = seen.json
        turns = [message["content"] for message in request[key] if message["role"] == "user"]
        if request["model"] != "ferry-1" or len("".join(turns)) > LONGEST_QUESTION:
            raise ValueError
        return reply(mind(turns), request["stream"])

    return respond


def _gemini(mind):
    routes = {"generateContent": False, "streamGenerateContent?alt=sse": True}

    def respond(seen):
        if seen.path == "/v1beta/models":
            return as_json({"models": [{"name": "models/ferry-1", "supportedGenerationMethods": ["generateContent"]}]})
        if (route := seen.path.removeprefix("/v1beta/models/ferry-1:")) not in routes:
            return Sent(status=404)
        turns = [content["parts"][0]["text"] for content in seen.json["contents"] if content["role"] == "user"]
        if len("".join(turns)) > LONGEST_QUESTION:
            raise ValueError
        return gemini_reply(mind(turns), routes[route])

    return respond


def gemini_reply(text, stream):
    def reply(*parts, **more):
        return {"candidates": [{"content": {"role": "model", "parts": parts}, **more}]}

    thought = {"text": "Is it 555-0100?", "thought": True}
    if not stream:
        return as_json(reply(thought, {"text": text}, finishReason="STOP"))
    return as_events(reply(thought), *(reply({"text": piece}) for piece in pieces(text)), reply(finishReason="STOP"))


def openai_reply(text, stream):
    if not stream:
        return as_json({"choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": "stop"}]})
    deltas = [{"role": "assistant", "content": None}, *({"content": piece} for piece in pieces(text))]
    chunks = [{"choices": [{"index": 0, "delta": delta, "finish_reason": None}]} for delta in deltas]
    return as_events({"choices": []}, *chunks, {"choices": [{"delta": {}, "finish_reason": "stop"}]}, "[DONE]")


def responses_reply(text, stream):
    message = {"type": "message", "content": [{"type": "output_text", "text": text}]}
    response = {"status": "completed", "error": None, "output": [{"type": "reasoning", "summary": []}, message]}
    deltas = [{"type": "response.output_text.delta", "delta": piece} for piece in pieces(text)]
    return as_events(*deltas, {"type": "response.completed", "response": response}) if stream else as_json(response)


def anthropic_reply(text, stream):
    if not stream:
        content = [{"type": "thinking", "thinking": "Hmm."}, {"type": "text", "text": text}]
        return as_json({"type": "message", "content": content, "stop_reason": "end_turn"})
    deltas = [{"type": "text_delta", "text": piece} for piece in pieces(text)]
    return as_events(
        {"type": "message_start", "message": {"content": []}},
        {"type": "content_block_start", "index": 0, "content_block": {"type": "thinking", "thinking": ""}},
        {"type": "content_block_delta", "index": 0, "delta": {"type": "thinking_delta", "thinking": "Hmm."}},
        {"type": "ping"},
        {"type": "content_block_start", "index": 1, "content_block": {"type": "text", "text": ""}},
        *({"type": "content_block_delta", "index": 1, "delta": delta} for delta in deltas),
        {"type": "message_delta", "delta": {"stop_reason": "end_turn"}},
        {"type": "message_stop"},
    )


def ollama_reply(text, stream):
    if not stream:
        return as_json({"message": {"content": text, "thinking": "Hmm."}, "done": True, "done_reason": "stop"})
    lines = [{"message": {"content": piece}, "done": False} for piece in pieces(text)]
    return as_lines(*lines, {"message": {"content": ""}, "done": True, "done_reason": "stop"})
