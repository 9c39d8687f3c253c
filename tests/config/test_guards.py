import json
import logging
import socket

import pytest
from django.urls import resolve

from config.logs import JSONFormatter, TextFormatter


@pytest.mark.parametrize("formatter", [JSONFormatter(), TextFormatter()])
def test_a_log_line_holds_neither_a_link_nor_a_row(rf, formatter):
    request = rf.get("/setup/s3cret/")
    request.resolver_match = resolve(request.path)
    name = "Zo" + "e Adler"
    try:
        raise ValueError(name)
    except ValueError as error:
        failure = (ValueError, error, error.__traceback__)
    record = logging.LogRecord("django.request", 40, "", 0, "Error: %s", (request.path,), failure)
    record.request, record.status_code = request, 500
    line = formatter.format(record)
    assert "GET /setup/<token>/ answered 500" in line and "ValueError" in line
    assert "s3cret" not in line and name not in line
    assert isinstance(formatter, TextFormatter) or json.loads(line)["level"] == "ERROR"


def test_an_oversized_body_is_refused_before_it_is_read(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=20) as client:
        client.sendall(
            b"POST /join/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 99999999\r\n\r\n"
        )
        assert client.recv(100).startswith(b"HTTP/1.1 413")
    chunks = iter([b" " * (1024 * 1024 + 1)])
    answer = server.http.post("/api/v1/tables/", content=chunks)
    assert (answer.status_code, answer.json()["code"]) == (413, "too_large")
