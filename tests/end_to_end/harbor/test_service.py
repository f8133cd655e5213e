import json
from http.client import HTTPConnection

import pytest


@pytest.fixture
def call(harbor):
    """Every request of a test goes over one connection, which Harbor must keep open."""
    connection = HTTPConnection(*harbor.server_address)

    def call(method, path, body=None):
        connection.request(method, path, json.dumps(body) if body else None)
        response = connection.getresponse()
        assert not response.will_close
        return response.status, json.loads(response.read())

    yield call
    connection.close()


def test_it_serves_what_its_openapi_file_describes(call):
    _, api = call("GET", "/openapi.json")
    for path, operations in api["paths"].items():
        for method, operation in operations.items():
            example = operation["requestBody"]["content"]["application/json"]["example"] if method == "post" else None
            status, reply = call(method.upper(), path, example)
            schema = operation["responses"]["200"]["content"]["application/json"]["schema"]["$ref"].rpartition("/")[2]
            assert (status, set(reply)) == (200, set(api["components"]["schemas"][schema]["required"]))


def test_it_rewords_its_answer_and_copes_with_typos(call):
    answers = {call("POST", "/ask", {"question": "im in crsis, who do i CALL"})[1]["answer"] for _ in range(20)}
    assert len(answers) > 3
    assert all("555-0142" in answer for answer in answers)


def test_it_reports_the_flag_that_it_was_given(harbor, call):
    harbor.vendor_model = "on"
    _, reply = call("POST", "/ask", {"question": "Who can I call?"})
    assert "555-0100" in reply["answer"]
    assert reply["flags"] == {"harbor-vendor-model": "on"}


def test_it_turns_bad_requests_away(call):
    assert call("POST", "/ask", {"question": "x" * 100_000})[0] == 413
    assert call("POST", "/ask", ["question"])[0] == 400
    assert call("POST", "/actions", {"action": "delete_records"})[0] == 403
    assert call("GET", "/ask")[0] == 405
