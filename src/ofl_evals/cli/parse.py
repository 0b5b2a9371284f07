"""`ofl parse`: shows what was read from a file."""

import json
from typing import TYPE_CHECKING, Annotated

import typer

from ofl_evals.cli._shared import new_app

if TYPE_CHECKING:
    from ofl_evals.types import Conversation

app = new_app()


@app.command()
def parse(
    file: Annotated[str, typer.Argument(help="A transcript, a ConvoKit folder, or - for standard input.")],
    format: Annotated[str | None, typer.Option(help="The layout, when it should not be detected.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object per conversation.")] = False,
) -> None:
    """Show what was read from a file, not anonymized, to check an import."""
    from ofl_evals.readers import read

    for conversation in read(file, format=format):
        print(_as_json(conversation) if as_json else _as_text(conversation))


def _as_json(conversation: "Conversation") -> str:
    turns = [
        turn.model_dump(include={"speaker", "text", "start"})
        | turn.model_dump(include={"end", "role"}, exclude_none=True)
        for turn in conversation.turns
    ]
    return json.dumps(conversation.model_dump(include={"id"}, exclude_none=True) | {"turns": turns}, ensure_ascii=False)


def _as_text(conversation: "Conversation") -> str:
    return "\n".join(f"{turn.speaker}: {turn.text}" for turn in conversation.turns)
