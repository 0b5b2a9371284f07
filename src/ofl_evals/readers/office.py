"""Word files, Excel files and zip archives, unpacked within a limit."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from ofl_evals.readers.content import MAX_UNPACKED_BYTES, Unreadable
from ofl_evals.readers.tables import MAX_COLUMNS, Rows

MAX_PARTS = 10_000
MAX_ROWS = 1_048_576

_WORD = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
_WORD_CHARACTERS = {f"{_WORD}tab": "\t", f"{_WORD}br": "\n", f"{_WORD}cr": "\n", f"{_WORD}noBreakHyphen": "-"}


@contextmanager
def _refusing_damage(kind: str) -> Iterator[None]:
    try:
        yield
    except Unreadable:
        raise
    except Exception as error:  # The libraries raise a dozen unrelated types for a damaged file.
        raise Unreadable(f"is a damaged {kind} file, or is nested too deeply. Open it and save it again.") from error


def unpack(content: bytes) -> dict[str, bytes]:
    """The parts of an archive, none longer than it claims to be."""
    with _refusing_damage("Word, Excel or zip"), zipfile.ZipFile(io.BytesIO(content)) as archive:
        parts = [part for part in archive.infolist() if not part.is_dir()]
        if len(parts) > MAX_PARTS or sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise Unreadable(
                f"unpacks to more than the limit of {MAX_UNPACKED_BYTES / 1e6:g} MB or {MAX_PARTS:,} parts. "
                "Remove its pictures, split it, or save it as text."
            )
        return {part.filename: archive.open(part).read(part.file_size) for part in parts}


def word_text(document: bytes) -> str:
    """One line for each paragraph or table row, with tracked changes accepted and headings marked as in Markdown."""
    from docx.oxml import parse_xml

    with _refusing_damage("Word"):
        return "\n".join(_word_lines(parse_xml(document)))


def _word_lines(parent: Any) -> Iterator[str]:
    for element in parent:
        if element.tag == f"{_WORD}p":
            yield _paragraph_text(element)
        elif element.tag == f"{_WORD}tr":
            yield "\t".join(" ".join(" ".join(_word_lines(cell)).split()) for cell in element.findall(f"{_WORD}tc"))
        else:
            yield from _word_lines(element)


def _paragraph_text(paragraph: Any) -> str:
    runs = [run for run in paragraph.iter(f"{_WORD}r") if run.getparent().tag != f"{_WORD}moveFrom"]
    text = "".join(
        (part.text or "") if part.tag == f"{_WORD}t" else _WORD_CHARACTERS.get(part.tag, "")
        for run in runs
        for part in run
    )
    is_title = (paragraph.style or "").startswith(("Heading", "Title", "Subtitle")) and "\n" not in text.strip()
    return f"# {text.strip()}" if is_title and text.strip() else text


def sheets(parts: dict[str, bytes]) -> list[Rows]:
    """The cells of each visible sheet, as text."""
    from openpyxl import load_workbook

    # Packed anew, so that openpyxl never inflates more than `unpack` allowed.
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    with _refusing_damage("Excel"), warnings.catch_warnings(action="ignore"):
        workbook = load_workbook(packed, read_only=True, data_only=True)
        return [_sheet_rows(sheet) for sheet in workbook.worksheets if sheet.sheet_state == "visible"]


def _sheet_rows(sheet: Any) -> Rows:
    rows = sheet.iter_rows(max_row=MAX_ROWS, max_col=MAX_COLUMNS, values_only=True)
    filled = [row for row in rows if row.count(None) < len(row)]
    width = max((index + 1 for row in filled for index, value in enumerate(row) if value is not None), default=0)
    return [[_cell_text(value) for value in row[:width]] for row in filled]


def _cell_text(value: object) -> str:
    if isinstance(value, timedelta):
        return str(value.total_seconds())
    return "" if value is None else str(value).replace("_x000D_", "")
