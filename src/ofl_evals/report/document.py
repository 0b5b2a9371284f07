"""Puts a whole report together."""

from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path

from ofl_evals.benchmark import Benchmark
from ofl_evals.errors import OflError
from ofl_evals.files import MAX_STORED_BYTES, read_bytes, write_atomic
from ofl_evals.options import Options
from ofl_evals.pipeline import DEFAULTS, benchmarks_of, recompute
from ofl_evals.readers.sources import Paths
from ofl_evals.references import all_references, find_reference
from ofl_evals.report.conversation import ConversationView
from ofl_evals.report.overview import Overview
from ofl_evals.report.page import render_page

MAX_FULL_REPORTS = 100
MAX_FULL_TURNS = 20_000
_OWN_MARK = b'<meta name="generator" content="ofl-evals">'


def render(benchmarks: Iterable[Benchmark]) -> str:
    """The report of one conversation, or an overview of several that leads to the report of each.

    So that the file can still be e-mailed, conversations past the limits above are in the overview only.
    """
    benchmarks = list(benchmarks)
    if not benchmarks:
        raise OflError("There is no conversation to report on. Give a transcript or a processed file.")
    if all(benchmark.date for benchmark in benchmarks):
        benchmarks.sort(key=lambda benchmark: str(benchmark.date))
    references = all_references()
    earlier_turns = accumulate((len(benchmark.turns) for benchmark in benchmarks[: MAX_FULL_REPORTS - 1]), initial=0)
    views = [
        ConversationView(benchmarks[place], f"c{place + 1}", references)
        for place, turns in enumerate(earlier_turns)
        if turns < MAX_FULL_TURNS and place < len(benchmarks)
    ]
    overview = Overview(benchmarks, references, len(views)) if len(benchmarks) > 1 else None
    return render_page("report.html", views=views, overview=overview, data={v.key: v.script_data() for v in views})


def write_report(paths: Paths, out: str | Path, options: Options = DEFAULTS) -> Path:
    """Reports on transcripts and processed files. It replaces an earlier report, and no other file.

    Of the options, a processed file takes only the target method.
    """
    path = Path(out)
    if path.suffix.lower() not in (".html", ".htm"):
        raise OflError(f"A report is an HTML file, and '{path}' is not named as one. End its name in .html.")
    if path.exists() and _OWN_MARK not in read_bytes(path, limit=MAX_STORED_BYTES):
        raise OflError(f"{path} exists and is not a report. Choose another name, or delete it first.")
    if options.methodology and not find_reference(options.methodology):
        raise OflError(f"'{options.methodology}' is not a reference to aim at. `ofl reference list` shows the names.")
    return write_atomic(path, render(_aimed(benchmark, options) for benchmark in benchmarks_of(paths, options)))


def _aimed(benchmark: Benchmark, options: Options) -> Benchmark:
    target = find_reference(options.methodology) if options.methodology else None
    if not target or target.id == benchmark.target:
        return benchmark
    return recompute(benchmark.model_copy(update={"methodology": target.id, "target": target.id}))
