"""What a fidelity check finds."""

from typing import Literal, TypeAlias

from msgspec import Struct, field

Verdict: TypeAlias = Literal["supported", "invented", "unverifiable", "lost"]


class Finding(Struct, omit_defaults=True):
    verdict: Verdict
    where: str  # a path in the output, with private keys hidden; for a loss, the source's page
    reason: str
    value: str | None = None  # only on request


class Counts(Struct):
    supported: int = 0
    invented: int = 0
    unverifiable: int = 0
    skipped: int = 0  # blanks, ticks, annotations and ignored fields
    kept: int = 0
    lost: int = 0


class TextRating(Struct):
    """The state of a source's own text, before any OCR."""

    grade: Literal["good", "poor", "none"] = "none"
    faults: list[str] = []
    words: int = 0
    amounts: int = 0
    fused_words: int = 0
    broken_glyphs: int = 0


class DocumentReport(Struct):
    source: str
    error: str | None = None
    pages: int = 0
    ocr_pages: int = 0
    unread_pages: int = 0  # pages that needed OCR and did not get it
    text: TextRating = field(default_factory=TextRating)
    counts: Counts = field(default_factory=Counts)
    findings: list[Finding] = []


class FidelityReport(Struct):
    totals: Counts
    documents: list[DocumentReport]
    without_output: list[str]
