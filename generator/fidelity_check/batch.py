"""Checking each pair in a worker process, so that a damaged file costs only itself."""

from collections.abc import Callable, Sequence
from pathlib import Path

import msgspec
from msgspec.structs import astuple

from generator.core.errors import InputError
from generator.fidelity_check.pairs import pair_up
from generator.fidelity_check.report import Counts, DocumentReport, FidelityReport
from generator.pdf.ocr import available, require
from generator.runtime.guarded import GuardedPool

_HANDLER = "generator.fidelity_check.document:handler"


def fidelity(
    source: Path | str,
    output: Path | str,
    *,
    ignore: Sequence[str] | str = (),
    ocr: bool | None = None,
    show_values: bool = False,
    jobs: int | None = None,
    timeout: float = 300.0,
    progress: Callable[[int, int], None] | None = None,
) -> FidelityReport:
    """Find the output's values that the source lacks, and the source's that the output lacks.

    `ocr=None` uses OCR where it is needed, if it is installed. A lone source that cannot be read
    raises `InputError`; in a folder, it gets a report with an `error`.
    """
    if ocr:
        require()
    pairs, without_output, unpaired = pair_up(Path(source), Path(output))
    settings = {
        "ignore": [ignore] if isinstance(ignore, str) else list(ignore),
        "ocr": available() if ocr is None else ocr,
        "show_values": show_values,
    }
    reports: dict[str, DocumentReport] = {}
    with GuardedPool(_HANDLER, settings, jobs, timeout, "the check") as pool:
        for pair, reply in pool.map(pairs, lambda pair: pair):
            if reply.error is None:
                reports[pair.source] = msgspec.convert(reply.value, DocumentReport)
            else:
                message = (
                    f"{pair.source} could not be checked. {reply.error} It may be damaged, or too "
                    "complex for the limits on time and memory. Split it, or raise --timeout."
                )
                reports[pair.source] = DocumentReport(pair.source, message)
            if progress:
                progress(len(reports), len(pairs))
    documents = [reports[pair.source] for pair in pairs]
    if Path(source).is_file() and documents[0].error:
        raise InputError(documents[0].error)
    documents += [DocumentReport(name, error) for name, error in unpaired.items()]
    totals = map(sum, zip(*(astuple(one.counts) for one in documents), strict=True))
    return FidelityReport(Counts(*totals), documents, without_output)
