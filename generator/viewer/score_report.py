"""A score or a comparison as one HTML file that needs nothing else."""

import base64
import hashlib
import tomllib
from importlib.resources import files

import msgspec

from generator.core.errors import InputError
from generator.runtime.collector import collector_paused
from generator.scoring.comparison import Comparison
from generator.scoring.ledger import Finding, Ledger, legible
from generator.scoring.output import terminal
from generator.scoring.output.confidence_lines import shown_threshold
from generator.scoring.output.name_lines import by_name
from generator.scoring.results import Details, NamesSeen, Report
from generator.scoring.vendors.tables import load_vendor
from generator.store.files import Location
from generator.store.folder import CorpusFolder
from generator.viewer import report_charts
from generator.viewer.catalogue import Catalogue
from generator.viewer.failure_crops import Cropper, chosen
from generator.viewer.failure_list import FailureList
from generator.viewer.failure_places import Places
from generator.viewer.templating import assets, render

MAX_CROPS = 1000
_MIN_DOCUMENTS = 150  # that may be drawn; more crops than the default allow more
_CROPS_PER_DOCUMENT = 8
_FIELDS_PER_ANSWER = 20  # an answer may take several pages, so fewer of them get crops
_MIN_ANSWERS = 4
_SCRIPTS = ("theme.js", "elements.js", "score_filter.js", "score_cards.js", "score.js")
_DATA_PLACE = b"<!--data-->"  # in report.html


def _inlined(*names: str) -> tuple[str, str]:
    """The files' text, and the hash by which the page's policy allows it and nothing else."""
    text = b"".join(assets()[name] for name in names).replace(b"\r\n", b"\n")
    return text.decode(), f"'sha256-{base64.b64encode(hashlib.sha256(text).digest()).decode()}'"


def _with_data(page: bytes, data: object) -> bytes:
    """No text can break out of the JSON, since it holds no `<`.

    It does not pass through the template, which would copy it several times as wide characters.
    """
    before, _, after = page.rpartition(_DATA_PLACE)
    return b"".join([before, msgspec.json.encode(data).replace(b"<", rb"\u003c"), after])


def _from_lists(report: Report) -> Details:
    """For a report that was read back from JSON, and so has only the failures that it lists."""
    names = NamesSeen(matched=report.matched_names, unknown=report.unknown_fields)
    if report.coverage.sealed:
        counts = {"sealed_matched": len(names.matched), "sealed_unknown": len(names.unknown)}
        names = NamesSeen(matched=[], unknown=[], **counts)
    details = Details(Ledger(), Ledger(), [names])
    for f in report.failures:
        found = Finding(f.field, f.status, f.expected, legible(f.given), f.cause, f.source)
        details.fields.add(f.id, [found], f.path)
    for a in (*report.answer_failures, *report.unsure_answers):
        details.answers.add(
            a.id, [Finding(a.kind, a.status, a.expected, legible(a.given), a.reason)]
        )
    return details


def _details(report: Report | Comparison) -> Details:
    if isinstance(report, Report):
        details, coverage = report.details or _from_lists(report), report.coverage
        # A run that gave only fields, or only answers, is not shown as missing all the others.
        fields = details.fields if coverage.predicted or not coverage.answered else Ledger()
        return Details(fields, details.answers if coverage.answered else Ledger(), details.names)
    if report.details is None:
        raise InputError(
            "This comparison has lost its details, as a copy of one does. "
            "Pass html_report what compare returns."
        )
    return report.details


def html_report(
    report: Report | Comparison,
    corpus: Location,
    *,
    max_crops: int = MAX_CROPS,
    names: tuple[str, str] = ("", ""),
) -> bytes:
    """What `score` or `compare` returned, as a page. A split that was sealed there stays sealed.

    `names` are those of a comparison's A and B.
    """
    folder = CorpusFolder(corpus)
    if folder.manifest.corpus_id != report.corpus_id:
        raise InputError(
            f"The report is of corpus {report.corpus_id}, and {folder.root} holds "
            f"{folder.manifest.corpus_id}. Name the corpus that was scored."
        )
    if max_crops < 0:
        raise InputError("max_crops must be 0 or more.")
    details, catalogue = _details(report), Catalogue(folder)
    with collector_paused():
        fields = FailureList(details.fields, catalogue.documents.entry)
        answers = FailureList(details.answers, catalogue.questions.entry)
    cropper = Cropper(folder, Places(catalogue))
    documents = max(_MIN_DOCUMENTS, max_crops // _CROPS_PER_DOCUMENT)
    field_cards = cropper.fields(chosen(fields.candidates(), max_crops, documents))
    questions = max(max_crops // _FIELDS_PER_ANSWER, min(max_crops, _MIN_ANSWERS))
    answer_cards = cropper.answers(chosen(answers.candidates(), questions, questions))
    explanations = tomllib.loads((files(__package__) / "explanations.toml").read_text("utf-8"))
    data = {
        "sheets": cropper.sheets(),
        "explanations": explanations,
        "failures": fields.data() | {"cards": field_cards},
        "answers": answers.data() | {"cards": answer_cards},
    }
    style, style_hash = _inlined("theme.css", "score.css")
    script, script_hash = _inlined(*_SCRIPTS)
    page = render(
        "score.html" if isinstance(report, Report) else "comparison.html",
        report=report,
        names=names,
        details=details,
        fields=fields,
        answers=answers,
        field_crops=len(field_cards),
        answer_crops=len(answer_cards),
        explanations=explanations,
        charts=report_charts,
        verdict=terminal.verdict,
        shown_threshold=shown_threshold,
        vendor=load_vendor,
        by_name=by_name,
        style=style,
        script=script,
        policy=f"default-src 'none'; img-src data:; style-src {style_hash}; "
        f"script-src {script_hash}; base-uri 'none'; form-action 'none'",
    )
    return _with_data(page, data)
