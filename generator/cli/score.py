"""`gen-corpus score`, and the options that `compare` and `plan` share with it."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import click

from generator.cli.common import json_option
from generator.core.errors import CheckError, InputError
from generator.runtime.atomic import refuse_overwriting, write_whole
from generator.runtime.collector import collector_paused

PATH = click.Path(path_type=Path)


def rate(value: object) -> float:
    """An option's type. Above 1, a number can only be a percentage."""
    text = str(value).strip()
    try:
        number = float(text.removesuffix("%"))
    except ValueError:
        number = -1
    if not 0 <= number <= 100:
        raise click.BadParameter(f"{text!r} is not a rate. Write it like 0.95 or 95%.")
    return number / 100 if number > 1 or text.endswith("%") else number


def html_option(what: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    file = click.Path(dir_okay=False, path_type=Path)
    return click.option("--html", type=file, help=f"Write {what}, with crops, as one file.")


confidence_option = click.option(
    "--confidence", type=rate, default=0.95, show_default=True, help="Of each interval."
)
interval_option = click.option(
    "--interval",
    type=click.Choice(["wilson", "clopper-pearson"], case_sensitive=False),
    default="wilson",
    show_default=True,
    help="The method for a single field's interval.",
)
_SELECTION = [
    click.option("--split", "splits", multiple=True, help="Only train, dev or test; commas join."),
    click.option("--forms", multiple=True, help="Only these forms: w-2,1099-int."),
    click.option("--fields", multiple=True, help="Only these: wages,issuer,'lots.*',type:money."),
    click.option("--mapping", type=PATH, help="A JSON or TOML file from your field names to ours."),
    click.option(
        "--adapter",
        metavar="MODULE:FUNCTION",
        help="Reshapes each record before it is read. FILE.py:FUNCTION works too.",
    ),
    click.option("--zero-is-blank", is_flag=True, help="Take a zero and a blank as alike."),
    click.option("--unseal", is_flag=True, help="Show the test split beyond its totals."),
    click.option("--require-citations", is_flag=True, help="An answer must cite its documents."),
    click.option(
        "--judge",
        metavar="COMMAND|MODULE:FUNCTION",
        help="Says what an unsure reply asserts. It never sees the key.",
    ),
    click.option("--judge-cache", type=PATH, help="The file that keeps the judge's results."),
    click.option(
        "--judge-jobs", type=int, metavar="N", help="Calls to the judge at once.  [default: 4]"
    ),
    click.option(
        "--judge-timeout", type=float, metavar="SECONDS", help="For each call.  [default: 120]"
    ),
    confidence_option,
    click.option(
        "--show",
        type=click.IntRange(0),
        default=20,
        show_default=True,
        metavar="N",
        help="Lines to print of each list. JSON lists 1,000, or N if that is more.",
    ),
    json_option,
]


def selection_options(command: Callable[..., Any]) -> Callable[..., Any]:
    for option in reversed(_SELECTION):
        command = option(command)
    return command


def _named(texts: tuple[str, ...]) -> list[tuple[str, str]]:
    """Each `name=number` between commas. A number alone has the name ""."""
    pairs = (part.rpartition("=") for text in texts for part in text.split(","))
    return [(name.strip(), number.strip()) for name, _, number in pairs]


def _floors(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, float]:
    pairs = _named(texts)
    if len(dict(pairs)) < len(pairs):
        raise click.BadParameter("give one floor for each stratum, like 0.95 or 0.95,hard=0.8.")
    return {name: rate(number) for name, number in pairs}


def _mix(ctx: click.Context, param: click.Parameter, texts: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name: float(number.removesuffix("%")) for name, number in _named(texts)}
    except ValueError:
        raise click.BadParameter("write shares like w-2=60,1099-int=40.") from None


def input_files(
    corpus: Path, predictions: Iterable[Path], options: Mapping[str, Any]
) -> Iterator[Path]:
    """The files of the corpus, of the predictions and of every option that names any."""
    from generator.runtime.user_code import function_files
    from generator.store.folder import MANIFEST, SUMS, read_sums

    named = [*predictions, *options.values()]
    if options["adapter"]:
        named += function_files(options["adapter"])
    for path in (each for each in named if isinstance(each, Path)):
        yield from path.rglob("*.[jJ][sS][oO][nN]") if path.is_dir() else [path]
    yield from (corpus / name for name in (MANIFEST, SUMS))
    if (corpus / SUMS).is_file():
        yield from (corpus / name for name, _ in read_sums(corpus / SUMS))


@click.command()
@click.argument("corpus", metavar="DIR", type=PATH)
@click.argument("predictions", nargs=-1, required=True, type=PATH)
@click.option(
    "--fail-under",
    multiple=True,
    callback=_floors,
    metavar="[STRATUM=]RATE",
    help="Exit 1 below this accuracy: 0.95, or random=0.95,hard=0.8.",
)
@click.option(
    "--max-invented",
    type=click.IntRange(0),
    default=0,
    show_default=True,
    metavar="N",
    help="Exit 1 if more values than this are nowhere on the page.",
)
@click.option(
    "--mix",
    multiple=True,
    callback=_mix,
    metavar="NAME=SHARE,...",
    help="Weight the headline to your own forms, conditions or layouts: clean=30,scan=70.",
)
@click.option(
    "--error-rate",
    type=rate,
    default="5%",
    show_default=True,
    help="Where confidences are given: how many of the documents that skip review may be wrong.",
)
@click.option("--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML.")
@html_option("a report of charts and failures")
@interval_option
@selection_options
def score(
    corpus: Path,
    predictions: tuple[Path, ...],
    junit: Path | None,
    html: Path | None,
    show: int,
    as_json: bool,
    **options: Any,
) -> None:
    """Score predictions against a corpus's keys.

    PREDICTIONS are JSON Lines, a JSON array, a long or wide CSV, or a folder of <id>.json.
    They may hold the raw responses of Azure, Google, Textract or Bedrock.
    Exits 1 if a given value is nowhere on the page, or if accuracy is below --fail-under.
    """
    from generator.scoring import summary
    from generator.scoring.output import terminal
    from generator.scoring.output.junit import junit_xml

    for option, file in (("--junit", junit), ("--html", html)):
        if file:
            refuse_overwriting(option, file, input_files(corpus, predictions, options))
    if junit and html and junit.resolve() == html.resolve():
        raise InputError(f"--junit and --html both name {html}. Give each its own file.")
    listed = max(show, summary.MAX_LISTED)
    with collector_paused():
        report = summary.score(
            corpus, predictions, max_failures=listed, details=bool(html), **options
        )
    if junit:
        write_whole(junit, junit_xml(report))
    if html:
        from generator.viewer.score_report import html_report

        write_whole(html, html_report(report, corpus))
    click.echo(
        terminal.as_json(report) if as_json else "\n".join(terminal.score_lines(report, show))
    )
    if not report.passed:
        raise SystemExit(CheckError.exit_code)
