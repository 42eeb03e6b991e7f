"""`gen-corpus compare`: how two sets of predictions differ."""

from pathlib import Path
from typing import Any

import click

from generator.cli.score import PATH, html_option, input_files, selection_options
from generator.core.errors import CheckError
from generator.runtime.atomic import refuse_overwriting, write_whole


def _short_names(a: Path, b: Path) -> tuple[str, str]:
    """Enough of each path to tell them apart, since the report is a file to share."""
    first, second = a.absolute().parts, b.absolute().parts
    length = 1
    while first[-length:] == second[-length:] and first != second:
        length += 1
    return "/".join(first[-length:]), "/".join(second[-length:])


@click.command()
@click.argument("corpus", metavar="DIR", type=PATH)
@click.argument("a", type=PATH)
@click.argument("b", type=PATH)
@click.option("--fail-if-worse", is_flag=True, help="Exit 1 if B is worse beyond chance.")
@html_option("a report of what B fixed and broke")
@selection_options
def compare(
    corpus: Path,
    a: Path,
    b: Path,
    fail_if_worse: bool,
    html: Path | None,
    show: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Show what B fixed and broke against A.

    A and B are predictions for one corpus: two runs, two stages of a pipeline, or two labellers.
    """
    from generator.scoring import comparison, summary
    from generator.scoring.output import terminal

    if html:
        refuse_overwriting("--html", html, input_files(corpus, (a, b), options))
    listed = max(show, summary.MAX_LISTED)
    found = comparison.compare(corpus, a, b, max_changes=listed, details=bool(html), **options)
    if html:
        from generator.viewer.score_report import html_report

        write_whole(html, html_report(found, corpus, names=_short_names(a, b)))
    lines = terminal.comparison_lines(found, show)
    click.echo(terminal.as_json(found) if as_json else "\n".join(lines))
    if fail_if_worse and found.worse:
        raise CheckError("B is worse than A by more than chance explains.")
