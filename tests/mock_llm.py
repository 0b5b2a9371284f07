"""A chat-completions server on loopback, whose answers and faults a test scripts."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

import pytest


class Seen(NamedTuple):
    body: dict
    headers: dict
    at: float

    @property
    def material(self):
        return json.loads(self.body["messages"][1]["content"])

    @property
    def asked(self):
        return [line for line in self.material["transcript"] if "id" in line]


class Response(NamedTuple):
    body: object
    status: int = 200
    headers: tuple = ()


def completion(content, finish_reason="stop", **message):
    message["content"] = content if isinstance(content, str | None) else json.dumps(content)
    usage = {"prompt_tokens": 100, "completion_tokens": 10}
    return Response({"choices": [{"message": message, "finish_reason": finish_reason}], "usage": usage})


def error(status, message="No.", headers=(), **fields):
    return Response({"error": {"message": message, **fields}}, status, headers)


def moves(seen):
    """Each tag follows from the move's own text, so that a test can see an answer land on the wrong move."""
    hows = {line["id"]: "open-question" if "?" in line["text"] else "statement" for line in seen.asked}
    return [{"id": id, "why": ["ideation"], "how": [how], "spoken_to": "group"} for id, how in hows.items()]


def tags(seen):
    return completion({"moves": moves(seen)})


def vote(grade, reason="It says so."):
    return completion({"reason": reason, "verdict": f"CLASS_{grade}"})


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        seen = Seen(body, {name.lower(): value for name, value in self.headers.items()}, time.monotonic())
        self.server.seen.append(seen)
        response = self.server.answer(seen)
        if response is None:
            return
        content = (response.body if isinstance(response.body, str) else json.dumps(response.body)).encode()
        self.send_response(response.status)
        for name, value in [("Content-Type", "application/json"), ("Content-Length", len(content)), *response.headers]:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *arguments):
        pass


class MockLlm(ThreadingHTTPServer):
    """`answer` takes what was seen, and gives a Response, or None to hang up."""

    request_queue_size = 256

    def __init__(self, answer=tags):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.answer, self.seen = answer, []
        self.url = f"http://127.0.0.1:{self.server_port}/v1"
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def __exit__(self, *exception):
        self.shutdown()
        self.server_close()

    @property
    def sent(self):
        return json.dumps([seen.body for seen in self.seen], ensure_ascii=False)


@pytest.fixture
def server(monkeypatch):
    monkeypatch.delenv("OFL_LLM_API_KEY", raising=False)
    monkeypatch.setattr("ofl_evals.llm.client._FIRST_PAUSE", 0.01)
    monkeypatch.setattr("ofl_evals.llm.gate._HEAD_START", 0.01)
    with MockLlm() as mock:
        yield mock
