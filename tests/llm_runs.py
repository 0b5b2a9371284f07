"""A small conversation, and `ofl process --llm` run on it against the mock server."""

import json
from pathlib import Path

import pytest

MARKED = "The pineapple is late."


def talk(rounds=4, topic="plan"):
    turns = []
    for number in range(rounds):
        turns.append({"speaker": "Maria Lopez", "role": "facilitator", "text": f"What about {topic} {number}, Tom?"})
        turns.append({"speaker": "Tom Becker", "text": MARKED if number == 1 else f"I like {topic} {number}."})
    return {"turns": turns}


@pytest.fixture
def process(ofl, server):
    Path("talk.jsonl").write_text(json.dumps(talk()), "utf-8")
    return lambda *more: ofl("process", "talk.jsonl", "--json", "--llm", "mock", "--base-url", server.url, *more)


def untagged(run):
    return {m["text"]: m["reason"] for turn in run.records[0]["turns"] for m in turn["moves"] if m["tags"] is None}


def assert_all_right(run):
    assert run.code == 0, run.err
    for turn in (turn for record in run.records for turn in record["turns"]):
        assert turn["tags"]["how"] == ["open-question" if "?" in turn["text"] else "statement"]
