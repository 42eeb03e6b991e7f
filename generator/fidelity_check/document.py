"""Checking one output against one source. This runs inside a worker."""

import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec

from generator.core.errors import InputError
from generator.fidelity_check.claims import Claim, claim_of, is_float32_form, look_for
from generator.fidelity_check.ocr_tolerance import LEGIBLE, Readings, contradicts
from generator.fidelity_check.output_values import Leaf, read_leaves
from generator.fidelity_check.pairs import Pair
from generator.fidelity_check.report import DocumentReport, Finding, Verdict
from generator.fidelity_check.source_page import SourcePage
from generator.fidelity_check.source_values import substantial_values
from generator.fidelity_check.sources import opened
from generator.fidelity_check.text_index import TextIndex
from generator.fidelity_check.text_quality import BROKEN, MISMATCHED, rate_pages, rate_source
from generator.pdf.ocr import Line, read_crops
from generator.scoring.fields.float32 import narrowed

if TYPE_CHECKING:
    from generator.fidelity_check.text_samples import Glyph

MAX_OCR_PAGES = 50
MAX_SAMPLED_PAGES = 200
MAX_MEMORY_BYTES = 3 << 30
MAX_FINDINGS = 5000  # listed for each verdict; the counts go on


class Source:
    """A document's text, topped up with OCR where the text cannot be trusted."""

    def __init__(self, pages: list[SourcePage], use_ocr: bool) -> None:
        self.pages = pages
        self.use_ocr = use_ocr and any(page.picture for page in pages)
        self.ratings = rate_pages(pages)
        self.ocr_lines: dict[int, list[Line]] = {}
        self._readings = Readings()
        self._is_sampled = False
        self._text = TextIndex(page.text for page in pages)
        self._read_by_ocr([number for number, rating in enumerate(self.ratings) if rating.faults])

    def _read_by_ocr(self, numbers: Sequence[int]) -> None:
        for number in numbers:
            page = self.pages[number]
            if self.use_ocr and page.picture and len(self.ocr_lines) < MAX_OCR_PAGES:
                from generator.running.page_ocr import read_upright

                self.ocr_lines[number] = read_upright(page.picture())
                self._readings.add(
                    self.ocr_lines[number], len(self.pages) == 1 and not page.text.strip()
                )
        self._ocr = TextIndex(line.text for lines in self.ocr_lines.values() for line in lines)
        unread = [(n, rating) for n, rating in enumerate(self.ratings) if n not in self.ocr_lines]
        self._hiding_words = [number for number, rating in unread if rating.may_hide_words]
        self._hiding_numbers = [number for number, rating in unread if rating.may_hide_numbers]

    def _pages_that_may_hide(self, claim: Claim) -> list[int]:
        return self._hiding_words if claim.number is None else self._hiding_numbers

    def verdict(self, claim: Claim) -> tuple[Verdict, str]:
        found = self._verdict(claim)
        if found[0] == "invented" and not self._is_sampled:
            self._is_sampled = True
            self._doubt_text_unlike_its_print()
            return self._verdict(claim)
        return found

    def _mismatches(self, page: SourcePage, seen: "set[Glyph]") -> int:
        if page.pdf is None:
            return 0
        from generator.fidelity_check.glyph_loops import misprinted_glyphs
        from generator.fidelity_check.text_samples import samples

        if not self.use_ocr:
            return misprinted_glyphs(*page.pdf, seen)
        words = samples(*page.pdf, seen)
        readings = read_crops([word.picture for word in words])
        return sum(map(contradicts, readings, (word.text for word in words)))

    def _doubt_text_unlike_its_print(self) -> None:
        seen: set[Glyph] = set()
        trusted = [n for n, page in enumerate(self.pages) if n not in self.ocr_lines]
        sampled = (self.pages[number] for number in trusted[:MAX_SAMPLED_PAGES])
        mismatches = sum(self._mismatches(page, seen) for page in sampled)
        if not mismatches:
            return
        for number in trusted:  # pages share their fonts
            rating = replace(self.ratings[number], may_hide_words=True, may_hide_numbers=True)
            if mismatches > 1:  # one may be the reader's own mistake
                rating = replace(rating, faults=(*rating.faults, MISMATCHED))
            self.ratings[number] = rating
        self._read_by_ocr(trusted)

    def _verdict(self, claim: Claim) -> tuple[Verdict, str]:
        verdict, reason = look_for(claim, self._text)
        if verdict == "supported":
            return verdict, reason
        if (
            self.use_ocr
            and self._pages_that_may_hide(claim)
            and len(self.ocr_lines) < MAX_OCR_PAGES
        ):
            self._read_by_ocr(self._pages_that_may_hide(claim))
        by_ocr, its_reason = look_for(claim, self._ocr)
        if by_ocr == "supported":
            return by_ocr, its_reason
        if verdict == "unverifiable":
            return verdict, reason
        if by_ocr == "unverifiable":
            return by_ocr, its_reason
        if self._pages_that_may_hide(claim):
            return "unverifiable", "not in the text, but the page may show more than its text"
        doubt = self._readings.doubt(claim)
        return ("unverifiable", doubt) if doubt else (verdict, reason)

    def legible_text(self, number: int) -> str:
        lines = [line.text for line in self.ocr_lines.get(number, ()) if line.confidence >= LEGIBLE]
        is_garbled = lines and not {BROKEN, MISMATCHED}.isdisjoint(self.ratings[number].faults)
        return "\n".join(lines if is_garbled else [self.pages[number].text, *lines])


def check(source: Source, leaves: Sequence[Leaf], name: str, show_values: bool) -> DocumentReport:
    report = DocumentReport(name, pages=len(source.pages))

    def note(verdict: Verdict, where: str, reason: str, claim: Claim) -> None:
        count = getattr(report.counts, verdict) + 1
        setattr(report.counts, verdict, count)
        if verdict != "supported" and count <= MAX_FINDINGS:
            where = where.encode(errors="replace").decode()
            value = claim.text[:200] if show_values else None
            report.findings.append(Finding(verdict, where, reason, value))

    verdicts: dict[Claim, tuple[Verdict, str]] = {}
    claims = [claim_of(leaf.value) for leaf in leaves]
    for leaf, claim in zip(leaves, claims, strict=True):
        if claim is None or leaf.ignored:
            report.counts.skipped += 1
            continue
        if claim not in verdicts:
            verdicts[claim] = source.verdict(claim)
        note(verdicts[claim][0], leaf.path, verdicts[claim][1], claim)

    output = TextIndex(f"{claim.text} |" for claim in claims if claim)
    counted: set[str] = set()
    for number in range(len(source.pages)):
        for kind, value in substantial_values(source.legible_text(number)):
            if value.joined in counted:
                continue
            counted.add(value.joined)
            if _is_kept(value, output):
                report.counts.kept += 1
            else:
                note("lost", f"page {number + 1}", kind, value)
    report.text = rate_source(source.ratings)
    report.ocr_pages = len(source.ocr_lines)
    report.unread_pages = sum(
        bool(rating.faults) and n not in source.ocr_lines for n, rating in enumerate(source.ratings)
    )
    return report


def _is_kept(value: Claim, output: TextIndex) -> bool:
    """Signs are ignored here, since the output's own value has a verdict on its sign."""
    if value.is_amount and value.number is not None:
        size = abs(value.number)
        alike = output.by_float32.get(narrowed(float(size)), ())
        return size in output.numbers or any(is_float32_form(one, size) for one in alike)
    return look_for(value, output)[0] == "supported"


def _confine_worker() -> None:
    # The error for a worker that dies quotes its last output, which could hold the document's text.
    for descriptor in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), descriptor)
    if sys.platform == "linux":
        import resource

        _, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        cap = MAX_MEMORY_BYTES if ceiling < 0 else min(ceiling, MAX_MEMORY_BYTES)
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core file would store the document


def handler(settings: dict[str, Any]) -> Callable[[Any], DocumentReport]:
    _confine_worker()

    def handle(request: Any) -> DocumentReport:
        pair = msgspec.convert(request, Pair)
        try:
            leaves = read_leaves(pair.output, settings["ignore"], settings["show_values"])
            with opened(Path(pair.source)) as pages:
                source = Source(pages, settings["ocr"])
                return check(source, leaves, pair.source, settings["show_values"])
        except InputError as error:
            message = str(error)
        except OSError as error:
            message = f"{error.filename or pair.source} cannot be read: {error.strerror}."
        except MemoryError:
            message = f"{pair.source} needs over {MAX_MEMORY_BYTES >> 30} GB of memory. Split it."
        except Exception as error:  # its message might quote the document
            message = f"{pair.source} could not be checked ({type(error).__name__})."
        return DocumentReport(pair.source, message)

    return handle
