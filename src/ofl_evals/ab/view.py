"""An A/B test as one self-contained page."""

import re
from pathlib import Path

from ofl_evals.ab.results import AbResult
from ofl_evals.errors import OflError
from ofl_evals.files import write_atomic
from ofl_evals.report.page import render_page

_OWN_PAGE = re.compile(rb'content="ofl-evals">.*<title>A/B test: ', re.S)


def check_view_path(path: Path) -> None:
    """Only an earlier view is replaced."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise OflError(f"The view is a web page, and {path} does not end in .html. Give --out FILE.html.")
    if path.exists() and not (path.is_file() and _OWN_PAGE.search(path.read_bytes()[:2000])):
        raise OflError(f"{path} exists and is not an earlier A/B view. Choose another --out.")


def write_view(result: AbResult, path: str | Path) -> Path:
    check_view_path(Path(path))
    return write_atomic(Path(path), render_page("ab/view.html", result=result))
