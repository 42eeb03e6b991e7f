"""`gen-corpus export`: a corpus in another tool's format."""

from typing import Any

import click

from generator.cli.common import echo_json, jobs_option, json_option, progress_bar


@click.command()
@click.argument("corpus", metavar="DIR|URL")
@click.option(
    "--format",
    required=True,
    metavar="F",
    help="hf, chat, funsd, coco, csv, text, markdown or blind.",
)
@click.option("--out", required=True, metavar="DIR", help="A new folder, or an earlier export.")
@click.option("--split", "splits", multiple=True, help="Only train, dev or test; commas join them.")
@click.option("--dpi", type=float, metavar="N", help="Of the images. [default: 150]")
@click.option("--pdf", is_flag=True, help="For hf: PDFs in place of images.")
@jobs_option
@json_option
def export(corpus: str, as_json: bool, **options: Any) -> None:
    """Write a corpus in another tool's format.

    \b
    hf        a Hugging Face folder, with Donut's ground_truth and a card
    chat      prompts, page images and replies, for fine-tuning with TRL
    funsd     words, boxes and links, for LayoutLM and its kin
    coco      each line of print as an object
    csv       a row per field per document
    text      each page's true text, for scoring OCR
    markdown  each page in reading order, with tables, for document parsers
    blind     documents, schemas and questions without answers, for a vendor.
              It needs a seed that nobody can guess: build with --seed random
    """
    from generator.export.exporting import export_corpus

    with progress_bar("Exporting") as progress:
        done = export_corpus(corpus, progress=progress, **options)
    if as_json:
        echo_json(done)
        return
    splits = ", ".join(f"{split} {count:,}" for split, count in done.splits.items())
    click.echo(
        f"Exported {done.path} as {done.format}: {done.documents:,} documents ({splits}) "
        f"in {done.files:,} files."
    )
    if done.questions_left_out:
        click.echo(
            f"Questions left out, since they need too many pages: {done.questions_left_out:,}. "
            "The export's README.md has the limit."
        )
