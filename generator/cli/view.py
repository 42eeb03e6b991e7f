"""`gen-corpus view`."""

import contextlib
import time
from typing import Any

import click

from generator.cli import common


def _say_what_is_sealed(count: int) -> None:
    if count:
        common.notice(
            f"The test split is sealed, so its documents ({count:,}) and questions are left out. "
            "--unseal shows them."
        )


def _serve(corpus: str, port: int, opens: bool, as_json: bool, **choice: Any) -> None:
    import webbrowser

    from generator.viewer.server import view

    with (
        view(corpus, port=port, **choice) as viewer,
        contextlib.suppress(KeyboardInterrupt),
    ):
        corpus_id, sealed = viewer.site.corpus.manifest.corpus_id, viewer.site.shown.sealed
        if as_json:
            common.echo_json({"corpus_id": corpus_id, "url": viewer.url, "sealed": sealed})
        else:
            click.echo(viewer.url)
        _say_what_is_sealed(sealed)
        common.notice(f"Showing {viewer.site.size:,} documents. Ctrl-C stops.")
        if opens:
            webbrowser.open(viewer.url)
        while True:
            time.sleep(60)


@click.command()
@click.argument("corpus", metavar="DIR")
@click.option("--out", metavar="FOLDER", help="Write a static copy to share, and do not serve.")
@click.option("--split", "splits", multiple=True, help="Only train, dev or test; commas join.")
@click.option("--unseal", is_flag=True, help="Show the test split too, with its answers.")
@click.option(
    "--limit",
    type=click.IntRange(1),
    metavar="N",
    help="Only the first N documents, and the rest of the last one's household.",
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=0, metavar="N", help="[default: a free one]"
)
@click.option("--no-open", is_flag=True, help="Print the address without opening a browser.")
@common.jobs_option
@common.json_option
def view(
    corpus: str,
    out: str | None,
    splits: tuple[str, ...],
    unseal: bool,
    limit: int | None,
    port: int,
    no_open: bool,
    jobs: int | None,
    as_json: bool,
) -> None:
    """Browse a corpus's pages, keys and questions.

    It listens on 127.0.0.1 alone and needs no network. The test split is sealed, and is left
    out unless you pass --unseal.
    """
    if out is None:
        _serve(corpus, port, not no_open, as_json, splits=splits, limit=limit, unseal=unseal)
        return
    if port:
        raise click.UsageError("--out writes files and serves nothing. Leave out --port.")
    from generator.viewer.static_copy import save_view

    with common.progress_bar("Drawing") as progress:
        saved = save_view(
            corpus, out, splits=splits, limit=limit, unseal=unseal, jobs=jobs, progress=progress
        )
    _say_what_is_sealed(saved.sealed)
    if as_json:
        common.echo_json(saved._asdict())
    else:
        click.echo(
            f"Wrote {saved.documents:,} documents and {saved.questions:,} questions, with their "
            f"answers (corpus {saved.corpus_id}). Open {saved.home}."
        )
