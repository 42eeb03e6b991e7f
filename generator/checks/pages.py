"""Rules about a file: nothing is interactive, the text is right, and the marks are in place."""

from collections import Counter
from collections.abc import Iterator, Sequence

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from generator.capture.condition_names import has_modifier
from generator.capture.conditions import text_layer as expected_layer
from generator.checks.blanks import draws_emptied_blank
from generator.checks.evidence import OpenPage
from generator.checks.page_index import index_of
from generator.core.keys import Key
from generator.core.values import MONEY_LIKE
from generator.layout.print_run import MOST_OFFSET
from generator.pdf.reader import layer_text

_SLACK = 0.25  # points lost to rounding, and to undoing a warp


def flat(document: pdfium.PdfDocument, keys: Sequence[Key]) -> Iterator[str]:
    form = raw.FPDF_GetFormType(document.raw)
    if has_modifier(keys[0].condition, "live-fields"):
        if form != raw.FORMTYPE_ACRO_FORM:
            yield "it has no AcroForm for its fields"
    elif form != raw.FORMTYPE_NONE:
        yield "it still has an AcroForm or XFA"
    if raw.FPDFDoc_GetJavaScriptActionCount(document.raw):
        yield "it has scripts"
    own = [page.number for key in keys for page in key.pages]
    listed = sorted(own + [page.number for page in keys[0].other_pages])
    if listed != list(range(1, len(document) + 1)):
        yield f"it has {len(document)} pages, and its keys list {listed}"


def text_layer(opened: OpenPage) -> Iterator[str]:
    condition = opened.key.condition
    if raw.FPDFPage_GetAnnotCount(opened.pdf.raw) and not has_modifier(condition, "live-fields"):
        yield "it has widgets or other annotations"
    if (expected := expected_layer(condition)) == "garbled":
        return  # the rule `bad-text` reads it
    text = layer_text(opened.layer)
    if expected != "true":
        if bool(text.strip()) != (expected == "ocr"):
            yield "an image-only page has text" if text.strip() else "the OCR layer is missing"
        return
    index, words = index_of(opened), text.split()
    letters = "".join(words)
    if opened.blank_is_known and not draws_emptied_blank(opened.pdf):
        yield "it does not draw its blank form in place"
    for label in () if opened.blank_is_known else index.labels.difference(words):
        if label not in letters:
            yield f"the label {label!r} is not in the text layer"
    as_text = [(name, mark) for name, mark in opened.marks if mark.ink == "text"]
    # Counted, so that one printing of a repeated value cannot stand in for another.
    for (name, printed), times in Counter([(name, mark.text) for name, mark in as_text]).items():
        if letters.count("".join(printed.split())) < times:
            yield f"{name} ({printed!r}) is not in the text layer"
    if found := MONEY_LIKE.findall(" ".join([word for word in words if "." in word])):
        allowed = Counter(MONEY_LIKE.findall(" ".join([mark.text for _, mark in as_text])))
        allowed.update({} if opened.blank_is_known else index.amounts)
        for token in Counter(found) - allowed:
            yield f"the amount {token} is in the text layer, and no text mark accounts for it"
    # Of whole dollars, only an amount with a comma can be told from a line's number.
    drawn = {m.text for _, m in opened.marks if "," in m.text and m.ink != "text"}
    for token in sorted(each for each in drawn if "." not in each and each in words):
        labels = [] if opened.blank_is_known else [word.text for word in opened.geometry.words]
        if words.count(token) > " ".join(labels + [m.text for _, m in as_text]).count(token):
            yield f"the amount {token} is in the text layer, and no text mark accounts for it"


def marks_in_place(opened: OpenPage) -> Iterator[str]:
    key, page, index = opened.key, opened.page, index_of(opened)
    width, height = opened.pdf.get_size()
    if abs(width - page.width) > _SLACK or abs(height - page.height) > _SLACK:
        yield f"it is {width:g} by {height:g} points, and its key says otherwise"
    if max(map(abs, page.offset)) > MOST_OFFSET:
        yield f"its values sit {page.offset} points off their boxes, too far to tell whose they are"
    is_off, right, foot = any(page.offset), page.width, page.height
    inks = []
    for name, mark in opened.marks:
        for x, y in mark.quad:
            if not (0.0 <= x <= right and 0.0 <= y <= foot):  # floats compare quickest
                if not (has_modifier(key.condition, "cut-off") and name in opened.unreadable):
                    yield f"{name} runs off the page"
                break
        rect = page.flat(mark.quad)
        # A value that was struck out stays in the box of the field that its name ends with.
        boxes = index.boxes.get(name) or index.boxes.get(name.partition(".")[2], [])
        ink = rect.inset(_SLACK)
        in_register = page.in_register(rect) if is_off else rect
        for box in boxes:
            if box.contains(in_register, _SLACK):
                is_clear = not is_off and index.is_clear(box)
                break
        else:
            is_clear = False
            yield f"{name} lies outside its box"
        for text, _ in () if is_clear else index.words.overlapping(ink)[:1]:
            yield f"{name} lies over the printed {text!r}"
        inks.append((ink[1], ink, name))
    inks.sort()
    for place, (_, ink, name) in enumerate(inks):
        for later in range(place + 1, len(inks)):
            top, other, other_name = inks[later]
            if top >= ink[3]:
                break
            if ink[0] < other[2] and other[0] < ink[2]:
                yield f"{name} overlaps {other_name}"
