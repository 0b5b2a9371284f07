"""The shell of every self-contained page: escaped text, inlined styles and scripts, and no network."""

import base64
import hashlib
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from ofl_evals.catalog import PACKAGE

_FOLDERS = [PACKAGE / "report" / "templates", PACKAGE / "report" / "static", PACKAGE]


def render_page(template: str, /, **context: Any) -> str:
    """Renders a template that extends `page.html`, whose opening comment lists what it may set.

    Templates, styles and scripts are named by their path in the package, or by file name if they are the report's.
    """
    return _environment().get_template(template).render(context)


def percent(share: float) -> str:
    return "<1%" if 0.0005 <= share < 0.005 else f"{share:.0%}"


def plain(name: str) -> str:
    """A tag or another identifier as ordinary words."""
    return name.replace("-", " ").replace("_", " ")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(_FOLDERS),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.globals.update(inline=_inline, script_hash=_script_hash)
    environment.filters.update(percent=percent, plain=plain, counted=counted)
    environment.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return environment


@cache
def _inline(*names: str) -> Markup:
    environment = _environment()
    return Markup("\n".join(FileSystemLoader(_FOLDERS).get_source(environment, name)[0] for name in names))


@cache
def _script_hash(*names: str) -> str:
    """The page's policy lets only the script with this hash run."""
    return base64.b64encode(hashlib.sha256(_inline(*names).encode()).digest()).decode()
