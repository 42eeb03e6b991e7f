"""The rule for a packet's pages that are no document."""

from collections.abc import Iterator, Sequence

import pypdfium2 as pdfium

from generator.capture.conditions import text_layer
from generator.core.keys import Key
from generator.pdf.reader import layer_text, upright_layer

_SLACK = 0.5
_WATERMARK = "SPECIMEN"


def other_pages(document: pdfium.PdfDocument, keys: Sequence[Key]) -> Iterator[str]:
    others = keys[0].other_pages
    if any(key.other_pages != others for key in keys):
        yield "its keys disagree on which pages are no document"
    if not others:
        return
    own = {
        str(value)
        for key in keys
        for name in ("recipient.name", "recipient.tin", "issuer.tin")
        if (value := key.value(name))
    }
    for other in (each for each in others if each.number <= len(document)):
        page = document[other.number - 1]
        width, height = page.get_size()
        text = layer_text(upright_layer(page)).replace(_WATERMARK, "")
        page.close()
        if abs(width - other.width) > _SLACK or abs(height - other.height) > _SLACK:
            yield f"page {other.number} is {width:g} by {height:g} points, unlike its key"
        if any(value in text for value in own):
            yield f"page {other.number} is keyed as no document, and names one of the parties"
        found = "unrelated" if text.strip() else "blank"
        if text_layer(keys[0].condition) == "true" and found != other.kind:
            yield f"page {other.number} is {found}, and is keyed as {other.kind}"
