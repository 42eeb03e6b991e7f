"""`gen-corpus run`: apply an extractor to a corpus."""

from pathlib import Path
from typing import Any

import click

from generator.cli.common import echo_json, jobs_option, json_option, notice, progress_bar
from generator.core.errors import CheckError, InputError

_ERRORS_SHOWN = 5


@click.command(context_settings={"allow_extra_args": True})
@click.argument("corpus", metavar="DIR", type=click.Path(path_type=Path))
@click.argument("extractor")
@click.option(
    "--out",
    type=click.Path(path_type=Path),
    default="predictions.jsonl",
    show_default=True,
    help="The JSON Lines file to write.",
)
@click.option("--questions", is_flag=True, help="Run the questions in place of the documents.")
@click.option(
    "--strict", is_flag=True, help="Give schemas in the form that models' structured output takes."
)
@click.option("--split", "splits", multiple=True, help="Only train, dev or test; commas join them.")
@click.option("--limit", type=int, metavar="N", help="Only the first N.")
@jobs_option
@click.option("--timeout", default=300.0, show_default=True, help="Seconds allowed for each.")
@click.option("--resume", is_flag=True, help="Keep the file's results; run errors and the rest.")
@click.option("--force", is_flag=True, help="Replace the file.")
@json_option
def run(
    corpus: Path,
    extractor: str,
    out: Path,
    splits: tuple[str, ...],
    resume: bool,
    force: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Apply an extractor to each document or question.

    \b
    EXTRACTOR is one of:
      'my-tool --json {}'   a command that prints JSON; {} is the document,
                            and {schema} and {question} are filled in too
      module:function       a Python function, or file.py:function
      text-layer, ocr       a baseline
      guesser               a baseline for --questions, which reads no caption

    An interrupted run resumes when the same command is given again.
    """
    from generator.running import run as apply

    if extra := click.get_current_context().args:
        raise InputError(
            f"Unexpected {' '.join(extra)} after {extractor}. "
            "Put a whole command in quotes, as in 'my-tool {}'."
        )
    if resume and force:
        raise InputError("--resume keeps the file and --force replaces it. Give one of them.")
    failures = 0
    with progress_bar("Running") as advance:

        def progress(done: int, total: int, line: dict[str, Any]) -> None:
            nonlocal failures
            if advance:
                advance(done, total)
            if "error" in line and (failures := failures + 1) <= _ERRORS_SHOWN:
                notice(f"{line['id']}: {line['error']}")

        summary = apply(
            corpus,
            extractor,
            out,
            splits=[name for given in splits for name in given.split(",")],
            existing="resume" if resume else "replace" if force else "refuse",
            progress=progress,
            **options,
        )
    if as_json:
        echo_json(summary)
    else:
        click.echo(
            f"Corpus {summary.corpus_id}: {summary.succeeded} done, {failures} failed, "
            f"{summary.kept} kept from an earlier run."
        )
        if summary.median_seconds is not None:
            click.echo(
                f"Seconds each: median {summary.median_seconds:.2f}, "
                f"longest {summary.longest_seconds:.2f}."
            )
        click.echo(f"Predictions: {out}")
    if failures == summary.total:
        raise CheckError(
            f"The extractor failed every time. Each error is in {out}. "
            "Mend it, then run this again with --force."
        )
