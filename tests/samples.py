"""Model-written conversations for tests."""

import json
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
WORKSHOP = ROOT / "transcripts" / "workshop.txt"
TUTORING = ROOT / "transcripts" / "tutoring.vtt"
STORED = ROOT / "tests" / "fixtures" / "stored"
COMMAND = [sys.executable, "-m", "ofl_evals"]

CHAT = [
    ("Marisol Vega", "Welcome, everyone, and thank you for coming. What brought you here today, Tobias?"),
    ("Tobias Renner", "I want to talk about the garden. Nobody waters it and I end up doing it alone."),
    ("Marisol Vega", "So you feel that you have been left alone with it. Why do you think that happens?"),
    ("Tobias Renner", "People forget. Write to me at tobias@example.org if you want to help."),
    ("Ingrid Holm", "We could put up a rota by the gate."),
    ("Marisol Vega", "We have two minutes left. Can we all agree to try a rota?"),
]


def write_chat(path, *, number=None, turns=CHAT):
    """With a number, a last turn makes it a conversation of its own."""
    extra = [] if number is None else [("Ingrid Holm", f"Yes, and I can bring {number} plants next week.")]
    path = Path(path)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(f"{speaker}: {text}\n" for speaker, text in [*turns, *extra]), encoding="utf-8")
    return path


def write_chats(folder, count):
    return [write_chat(Path(folder, f"meeting-{number:03}.txt"), number=number) for number in range(count)]


def write_lines(path, records):
    Path(path).write_text("".join(f"{json.dumps(record)}\n" for record in records), encoding="utf-8")
    return path


def outputs(folder="benchmarks"):
    """The visible files of an output folder."""
    return {path.name: path.read_bytes() for path in Path(folder).glob("[!.]*")}


def start(*arguments, env=None, **options):
    """The command in a process of its own."""
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    return subprocess.Popen([*COMMAND, *map(str, arguments)], env=os.environ | (env or {}), **options)
