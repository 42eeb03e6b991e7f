import re

import pymupdf
import pytest

from generator.core.errors import DrawError
from generator.forms.f1099_int import FAMILY
from generator.layout.lookalike.mail import party_block
from generator.pdf.writer import assemble
from generator.plugin import (
    Cell,
    Column,
    Rect,
    Row,
    Running,
    Words,
    box_grid,
    box_list,
    draw_table,
    start_flow,
)
from tests.layout.drawing import blank_paper, faults, marks_of, spans, words_of


def empty_flow(seed=1, tags=(), keep=(), **options):
    paper, issue = blank_paper(FAMILY, seed, tags, held_out=seed % 3 == 0)
    paper.values = {name: paper.values[name] for name in keep}
    return start_flow(paper, issue, **options)


def read(paper):
    pdf = pymupdf.open(stream=assemble([sheet.pdf_page() for sheet in paper.sheets]))
    return [" ".join(page.get_text().split()) for page in pdf]


def test_the_judge_of_these_tests_sees_each_fault():
    flow = empty_flow(keep=["issuer.tin", "recipient.tin"])
    rect = flow.take(12)
    flow.put("issuer.tin", rect)
    assert faults(flow.paper) == ["recipient.tin is not drawn"]
    flow.put("Over 1.00", rect)
    flow.sheet.boxes.clear()
    flow.sheet.label("Edge", 1, 300, flow.house.body)
    found = " ".join(faults(flow.paper))
    for fault in ("overlaps", "leaves its box", "looks like money", "off the page"):
        assert fault in found


@pytest.mark.parametrize("seed", range(9))
def test_a_long_table_repeats_its_title_headings_and_group(seed):
    header = Running(lambda strip, page, pages: strip.line(f"Sheet {page} of {pages}"))
    flow = empty_flow(seed, header=header, footer=None, landscape=seed % 2 == 0)
    paper, rows = flow.paper, []
    for group, count in enumerate((3, 70, 1, 9 + seed, 20)):
        rows.append(Row([f"Fund {group}"], "group"))
        for lot in range(count):
            rows.append(["Lot", paper.aside(f"g{group}.n{lot}", -99_999_999_99 + lot, "lot")])
        rows.append(Row(["Sum", paper.aside(f"sum{group}", group, "subtotal")], "subtotal"))
    draw_table(flow, [Column("Item", 1, "left"), Column("Gain")], rows, "Sales")
    flow.finish()
    pages = [page.lower() for page in read(paper)]
    assert faults(paper) == []
    assert len(pages) >= 2
    assert all(len(marks_of(paper, name)) == 1 for name in paper.asides)
    for number, (text, sheet) in enumerate(zip(pages, paper.sheets, strict=True), start=1):
        assert (sheet.width > sheet.height) == (seed % 2 == 0)
        assert f"sheet {number} of {len(pages)}" in text
        title = "sales" + " (continued)" * (number > 1)
        # Every page opens with the group of its first lot, and never with a lone subtotal.
        group = re.fullmatch(r"g(\d)\.n(\d+)", sheet.marks[0].name)
        again = " (continued)" * (group[2] != "0")
        assert text.startswith(f"{title} item gain fund {group[1]}{again} lot")


def test_a_table_shrinks_to_fit_and_then_refuses():
    def draw(count):
        flow = empty_flow()
        amount = flow.paper.aside("amount", 99_999_999_99, "total")
        draw_table(flow, [Column()] * count, [[amount] * count])
        return flow.paper

    assert faults(draw(9)) == []
    assert 6 <= min(s["size"] for s in spans(draw(9))) < min(s["size"] for s in spans(draw(2)))
    with pytest.raises(DrawError, match="drop a column"):
        draw(16)


def test_text_fills_each_column_and_then_turns_the_page():
    flow = empty_flow(footer=None)
    flow.columns(2)
    flow.paragraph(" ".join(f"w{number}" for number in range(3000)))
    first = flow.paper.sheets[0].words
    assert " ".join(read(flow.paper)).split() == [f"w{number}" for number in range(3000)]
    assert first[0].rect.right < 306 < first[-1].rect.left
    assert len(flow.paper.sheets) > 1
    assert faults(flow.paper) == []


def test_one_column_resumes_below_the_longer_of_two():
    flow = empty_flow(footer=None)
    flow.columns(2, balance=100)
    flow.paragraph("\n".join(["line"] * 13))
    flow.columns(1)
    flow.paragraph("after")
    *lines, after = flow.sheet.words
    assert lines[-1].rect.left > 306
    assert after.rect.top > max(line.rect.bottom for line in lines)


@pytest.mark.parametrize("seed", range(6))
def test_four_copies_each_fill_their_quarter(seed):
    names = [f"issuer.{part}" for part in ("name", "street", "city", "state", "zip", "phone")]
    keep = [*names, "interest_income"]
    flow = empty_flow(seed, ["long-names", "large-amounts"], keep, footer=None)
    rows = [
        [Cell("Payer", party_block(flow.paper, "issuer"))],
        [("interest_income", 2), "fatca", "private_activity_interest"],
        [Cell("Ticks", ["fatca", "corrected"])],
    ]
    for left, top in ((30, 44), (312, 44), (30, 400), (312, 400)):
        part = flow.within(Rect(left, top, left + 270, top + 150), size=7.5)
        box_grid(part, rows, part.room)
        assert part.room == pytest.approx(0)
    assert len(marks_of(flow.paper, "interest_income")) == 4
    assert faults(flow.paper) == []


def test_what_cannot_fit_is_refused():
    flow = empty_flow()
    with pytest.raises(DrawError, match="too small"):
        flow.within(Rect(40, 50, 200, 70)).paragraph("word " * 200)
    with pytest.raises(DrawError, match="taller than a page"):
        flow.take(800)
    with pytest.raises(DrawError, match="nearest is interest_income"):
        box_list(flow, ["intrest_income"])
    with pytest.raises(DrawError, match="more cells"):
        draw_table(flow, [Column()], [["A", "B"]])


def test_words_are_never_read_as_a_template():
    flow = empty_flow(footer=None)
    for text in ("fatca", "{interest_income}", "d."):
        flow.line(Words(text))
    assert words_of(flow.sheet) == "fatca {interest_income} d."
    assert not flow.sheet.boxes


def test_a_value_follows_its_caption_in_the_text_layer():
    flow = empty_flow(keep=["interest_income"], footer=None)
    box_list(flow, ["interest_income", "bond_premium"])
    amount = flow.paper.printed["interest_income"]
    assert f"interest income {amount} " in read(flow.paper)[0].lower()


def test_a_repeated_part_is_laid_out_once_for_each_size():
    flow, frames = empty_flow(keep=["issuer.tin"], footer=None), []

    def part(inner):
        frames.append(inner.frame)
        inner.line("Payer {issuer.tin}")

    places = [Rect(50, 50, 250, 90), Rect(300, 120, 500, 160), Rect(50, 200, 350, 240)]
    for place in places:
        flow.repeat(part, place)
    assert frames == [places[0], places[2]]
    assert all(map(Rect.contains, places, (mark.rect for mark in flow.sheet.marks)))
    assert read(flow.paper) == [" ".join([f"Payer {flow.paper.printed['issuer.tin']}"] * 3)]
    assert faults(flow.paper) == []


def test_a_value_that_is_only_measured_can_still_be_replaced():
    flow = empty_flow(keep=["issuer.tin"])
    flow.width_of("issuer.tin", flow.house.value)
    flow.paper.show("issuer.tin", "00-0000001")
    flow.line("issuer.tin")
    assert flow.paper.printed == {"issuer.tin": "00-0000001"}
