"""Writes a pack's folder: the pack, and three ways to label it."""

from collections.abc import Iterator
from pathlib import Path

from ofl_evals.errors import OflError
from ofl_evals.files import write_atomic
from ofl_evals.judging.packs import PACK_FILE, Pack, load_pack
from ofl_evals.markdown import as_markdown_text
from ofl_evals.report.page import render_page
from ofl_evals.tables import to_csv

PAGE_FILE = "pack.html"
_CELL_CHARACTERS = 5000


def save_pack(pack: Pack, folder: str | Path) -> Path:
    """Never replaces a file, since it may have been filled in. Returns the labelling page."""
    folder = Path(folder)
    contents = {
        PACK_FILE: pack.model_dump_json(indent=1, exclude_none=True) + "\n",
        PAGE_FILE: render_page("judging/page/label.html", pack=pack, axis=pack.axes[0]),
        "pack.md": "\n\n".join(_markdown(pack)) + "\n",
        "pack.csv": _csv(pack),
    }
    present = [name for name in contents if (folder / name).exists()]
    if present and not (PACK_FILE in present and _identity(load_pack(folder)) == _identity(pack)):
        raise OflError(f"{folder} holds another pack's {present[0]}, which labels may refer to. Give another --out.")
    for name, content in contents.items():
        if name not in present:
            write_atomic(folder / name, content)
    return folder / PAGE_FILE


def _identity(pack: Pack) -> tuple[str, str, list[str]]:
    return pack.id, pack.manifest.license, pack.manifest.intro


def _csv(pack: Pack) -> str:
    return to_csv([
        {"record_id": record.id, "verdict": "", "reason": "", "text": record.as_item().text[:_CELL_CHARACTERS]}
        for record in pack.records
    ])  # fmt: skip


def _markdown(pack: Pack) -> Iterator[str]:
    yield f"# {as_markdown_text(pack.manifest.title)}"
    yield f"Pack: `{pack.id}`"
    yield from (f"> {as_markdown_text(line)}" for line in pack.manifest.intro)
    yield "Write Strong or Weak after each **Verdict**, and one line after **Why**. Skip any that you cannot judge."
    yield "**Labeller:**"
    yield "## The criterion"
    yield "\n>\n".join(f"> {as_markdown_text(line)}" for line in pack.axes[0].criterion.splitlines())
    yield "**I would draw the line differently:**"
    for number, record in enumerate(pack.records, start=1):
        item = record.as_item()
        yield f"## Item {number}"
        for heading, turns in (("What came before:", item.context), ("What you are rating:", item.judged)):
            if turns:
                yield heading
                yield "\n>\n".join(f"> **{turn.speaker}:** {as_markdown_text(turn.text)}" for turn in turns)
        yield from ("**Verdict:**", "**Why:**")
