"""An off-the-shelf way to make statements, with reportlab's Platypus. `speed.py` runs it.

    python platypus_route.py COUNT OUT

Each is one page: 240 words in paragraphs, and a table of 30 amounts that differ from one
document to the next. PyMuPDF checks that the amounts are in its text. It writes no keys.
"""

import io
import random
import sys
from importlib.resources import files
from pathlib import Path

import pymupdf
from reportlab.lib import colors
from reportlab.lib.pagesizes import letter
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table, TableStyle

FONT = "Arimo"
ROWS = 30
# Six paragraphs of 40 words.
PARAGRAPHS = (
    "This statement shows the amounts that we paid to you or credited to your account during the "
    "year. Please compare each figure with your own records, and keep this copy with your other "
    "tax papers for at least three years.",
    "We also send these figures to the Internal Revenue Service. If you must file a return, you "
    "may owe a penalty when taxable income is left off it, so give this page to whoever prepares "
    "your federal and state returns.",
    "Your taxpayer number may show only its last four digits, which protects you if this letter "
    "is lost. The complete number was reported to the government. Tell us promptly if your name, "
    "address or number is wrong on this page.",
    "Any federal income tax that we withheld appears on a line of its own. Include that amount on "
    "your return as tax already paid. Withholding usually begins when a customer has not given us "
    "a correct taxpayer number in writing.",
    "If some of this income belongs to another person, you are treated as a nominee. You must "
    "then send that owner a statement of their share, and file copies with the government. "
    "Spouses need not do this for each other.",
    "Figures sometimes change after a statement has been mailed. When that happens we send a "
    "corrected copy, which replaces this one entirely. We cannot give tax advice, but our service "
    "desk can explain how any amount here was worked out.",
)
BODY = ParagraphStyle("body", fontName=FONT, fontSize=8, leading=10, spaceAfter=4)
RULED = TableStyle(
    [
        ("FONT", (0, 0), (-1, -1), FONT, 8, 9),
        ("ALIGN", (1, 0), (1, -1), "RIGHT"),
        ("GRID", (0, 0), (-1, -1), 0.5, colors.grey),
    ]
)


def statement(amounts):
    rows = [(f"Box {number}", amount) for number, amount in enumerate(amounts, 1)]
    story = [Paragraph(text, BODY) for text in PARAGRAPHS]
    story.append(Table(rows, colWidths=(300, 120), style=RULED))
    file = io.BytesIO()
    SimpleDocTemplate(file, pagesize=letter, topMargin=40, bottomMargin=40).build(story)
    return file.getvalue()


def check_text(pdf, amounts):
    with pymupdf.open(stream=pdf) as document:
        [page] = document
        text = page.get_text()
    assert all(amount in text for amount in amounts)


def main(count, out):
    font = files("fontpkg_arimo") / "files" / "Arimo[wght].ttf"
    pdfmetrics.registerFont(TTFont(FONT, str(font)))
    chance = random.Random(1)
    for number in range(int(count)):
        amounts = [f"{chance.randrange(10_000_000) / 100:,.2f}" for _ in range(ROWS)]
        pdf = statement(amounts)
        check_text(pdf, amounts)
        Path(out, f"{number}.pdf").write_bytes(pdf)


if __name__ == "__main__":
    main(*sys.argv[1:])
