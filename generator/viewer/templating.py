"""The templates, styles and scripts that every page is made from."""

import re
from functools import cache
from importlib.resources import files

import jinja2
from markupsafe import Markup

from generator.core.values import Formats
from generator.scoring.output.text import percent, shown, span

MAX_VALUE_LENGTH = 500


@cache
def assets() -> dict[str, bytes]:
    return {file.name: file.read_bytes() for file in (files(__package__) / "assets").iterdir()}


def _breakable(name: str) -> Markup:
    """A field's name, which may wrap after each dot or underscore. `join` escapes the parts."""
    return Markup("<wbr>").join(re.split(r"(?<=[._])", name))


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.PackageLoader(__package__),
        autoescape=True,
        auto_reload=False,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        percent=percent,
        span=span,
        short_span=lambda interval: span(interval).replace("% to ", "–"),
        breakable=_breakable,
        shown=lambda value: shown(value, MAX_VALUE_LENGTH),
        money=Formats().money,
        figure="{:,}".format,
        counted=lambda count, noun: f"{count:,} {noun}{'s' * (count != 1)}",
    )
    return environment


def render(template: str, /, **values: object) -> bytes:
    # JSON can spell half of a surrogate pair, which UTF-8 cannot.
    return _environment().get_template(template).render(values).encode(errors="backslashreplace")
