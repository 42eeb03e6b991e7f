import re
from collections import Counter, defaultdict
from datetime import date
from functools import cache

import pymupdf
import pytest

from generator.forms import f1099_b, f1099_div, f1099_int, f1099_misc
from generator.forms.f1099_consolidated import FAMILY
from generator.household.investments import account
from generator.pdf.writer import assemble
from generator.plugin import Issue, Paper, Stream
from tests.households import broken_rules, listed, population
from tests.layout.drawing import faults

COLUMNS = ("proceeds", "cost_basis", "market_discount", "wash_sale_disallowed", "gain_or_loss")
SECTION_OF = {
    "A": "short_covered",
    "B": "short_noncovered",
    "D": "long_covered",
    "E": "long_noncovered",
    "X": "unknown_term",
}


def _drawn(statement, index, tags=(), revision=0, before=None):
    case, boxes, details = statement
    paper = Paper(FAMILY.heading, FAMILY.table(case.year), boxes.values, case.year, "text")
    house, own = Stream.of("house", index), Stream.of("own", index)
    issue = Issue(details, house, index % 4 == 3, own, frozenset(tags), revision, False, before)
    FAMILY.layouts[0].draw(paper, issue)
    return paper


def _paper(index, tags=(), revision=0):
    asked = {"form": FAMILY.id, "year": 2024 + index % 3, "tags": [*tags, "corrected-twice"]}
    [[versions]] = listed([asked], seed=index)
    before = versions[revision - 1].details if revision else None
    return _drawn(versions[revision], index, tags, revision, before)


_kept = cache(_paper)


def _marks(paper):
    """In reading order."""
    return [
        mark
        for sheet in paper.sheets
        for mark in sorted(sheet.marks, key=lambda mark: (mark.rect.bottom, mark.rect.left))
    ]


def _cents(text):
    return int(re.sub(r"\D", "", text)) * (-1 if text[0] in "-(" else 1)


def _untied(marks):
    """The printed sums that are not what the printed lines above them come to."""
    said = {mark.name: mark.text for mark in marks}
    sums, faults = Counter(), []
    for mark in marks:
        group, line, column = [*mark.name.split("."), "", ""][:3]
        if column not in COLUMNS:
            continue
        if group == "lots":
            section = SECTION_OF[said[f"lots.{line}.form_8949_code"]]
            security = (section, said[f"lots.{line}.cusip"])
            for total in (security, section, "total"):
                sums[total, column] += _cents(mark.text)
        elif group == "subtotal" and _cents(mark.text) != sums[security, column]:
            faults.append(mark.name)
    totals = [(mark, *mark.name.split(".")[1:]) for mark in marks if mark.name.startswith("sales.")]
    return faults + [m.name for m, line, column in totals if _cents(m.text) != sums[line, column]]


@pytest.mark.parametrize("index", range(16))
def test_lots_subtotals_section_totals_and_the_summary_tie_as_printed(index):
    paper = _kept(index, revision=index % 3)
    marks = _marks(paper)
    assert _untied(marks) == []
    times = Counter(mark.name for mark in marks)
    codes = {mark.text for mark in marks if mark.name.endswith("form_8949_code")}
    for code, section in SECTION_OF.items():
        assert times[f"sales.{section}.proceeds"] == 1 + (code in codes)
    filled = {name for name, value in paper.values.items() if value not in (None, False)}
    assert filled <= set(times)
    assert 3 <= len(paper.sheets) <= 40


def test_a_misprinted_lot_unties_its_subtotal_its_section_and_the_total():
    marks = _marks(_kept(0, ("confusable",)))
    first = next(m.name for m in marks if m.name.startswith("subtotal.")).split(".")[1]
    name = f"lots.{first}.proceeds"
    broken = [mark._replace(text="1.00") if mark.name == name else mark for mark in marks]
    assert set(_untied(broken)) == {
        f"subtotal.{first}.proceeds",
        "sales.short_covered.proceeds",
        "sales.total.proceeds",
    }


@pytest.mark.parametrize("index", range(16))
def test_the_supplement_sums_to_the_boxes(index):
    paper = _kept(index, revision=index % 3)
    said = {mark.name: mark.text for mark in _marks(paper)}
    for part in ("div", "int", "misc", "oid"):
        lines = [name for name in said if re.fullmatch(rf"supplement\.{part}\.\d+\.amount", name)]
        # Every payment is in exactly one of the boxes that are no part of another.
        inner = (
            r"qualified|section_|1250|collectibles|private_activity|withheld|states|country|cusip"
        )
        inner += "|investment_expenses" * (part == "div")
        boxes = [n for n in said if n.startswith(f"{part}.") and not re.search(inner, n)]
        assert sum(_cents(said[name]) for name in lines) == sum(_cents(said[n]) for n in boxes)
        for name in said:
            if re.fullmatch(rf"supplement\.{part}\.[a-z]\w+", name):
                assert said[name] == said[name.removeprefix("supplement.")]
    assert all(name in paper.asides for name in said if name.startswith(("supplement", "subtotal")))


def _text(paper):
    with pymupdf.open(stream=assemble([sheet.pdf_page() for sheet in paper.sheets])) as document:
        return [" ".join(page.get_text().split()) for page in document]


def test_the_longest_statement_repeats_its_headings_and_stays_within_40_pages(monkeypatch):
    most = max(high for _, high in account._LOT_COUNTS)
    monkeypatch.setattr(account, "_LOT_COUNTS", {(most, most): 1})
    for index in (0, 1):
        paper = _paper(index)
        assert 15 <= len(paper.sheets) <= 40
        assert _untied(_marks(paper)) == []
        pages = zip(paper.sheets, _text(paper), strict=True)
        with_lots = [text for sheet, text in pages if any("lots." in m.name for m in sheet.marks)]
        assert all("1d proceeds" in text.lower() for text in with_lots)
        assert all(paper.values["account_number"] in text for text in with_lots)
        assert sum("(continued)" in text.lower() for text in with_lots) >= len(with_lots) - 5


def test_houses_differ_and_most_statements_are_short():
    papers = [_kept(index, revision=index % 3) for index in range(16)]
    assert sum(len(paper.sheets) <= 8 for paper in papers) >= 12
    assert {any(s.width > s.height for s in paper.sheets) for paper in papers} == {True, False}
    losses = {m.text[0] for p in papers for m in _marks(p) if m.name.endswith("gain_or_loss")}
    assert {"-", "("} <= losses
    dates = [[m for m in _marks(p) if re.fullmatch(r"supp.*date", m.name)] for p in papers]
    assert any(mark.rect.left > 306 for marks in dates for mark in marks)  # a second column


@pytest.mark.parametrize("index", range(8))
def test_a_correction_flags_what_changed_and_nothing_else(index):
    before, after = _kept(index), _kept(index, revision=1)
    changed = {n for n, value in after.values.items() if value != before.values.get(n)}
    changed.remove("corrected")

    def flagged(paper):
        return {
            mark.name
            for sheet in paper.sheets
            for word in [word for word in sheet.words if word.text == "C"]
            for mark in sheet.marks
            if mark.name not in paper.asides
            and mark.rect.overlaps(word.rect._replace(left=word.rect.left - 16))
        }

    assert changed and flagged(after) == changed
    assert flagged(before) == set()
    assert after.asides["statement_date"].value > before.asides["statement_date"].value


@pytest.mark.parametrize("index", range(4))
def test_layout_tags(index):
    paper = _paper(index, ("prior-year", "footnote", "confusable"), revision=index % 3)
    said = defaultdict(list)
    for mark in _marks(paper):
        said[mark.name].append(_cents(mark.text) if re.search(r"\.\d\d\)?$", mark.text) else None)
    real = paper.values["div.ordinary_dividends"]
    assert said["div.ordinary_dividends"] == [real]
    for trap in ("footnoted", "prior_year"):
        assert said[f"{trap}.div.ordinary_dividends"] not in ([], [real])
    total = said["sales.short_covered.proceeds"][0]
    subtotals = [cents[0] for n, cents in said.items() if re.fullmatch(r"subtotal.*proceeds", n)]
    assert any(0.9 * total <= each < total for each in subtotals)


def test_a_statement_with_no_sales_has_zero_totals_and_no_lot_pages():
    idle = [each for each in population(FAMILY.id, 2025, 30) if not each.details.sales]
    assert idle
    for index, statement in enumerate(idle[:4]):
        paper = _drawn(statement, index)
        assert faults(paper) == []
        assert paper.values["sales.total.proceeds"] == 0
        assert not any("date acquired" in text.lower() for text in _text(paper))


def test_the_supplement_dates_the_purchase_behind_each_wash_sale():
    washed = 0
    for paper in (_kept(index, revision=index % 3) for index in range(16)):
        for name in (n for n in paper.values if re.fullmatch(r"lots.*wash_sale_disallowed", n)):
            lot = name.split(".")[1]
            bought_back = paper.asides[f"supplement.wash.{lot}.date"].value
            assert 0 < (bought_back - paper.values[f"lots.{lot}.date_sold"]).days <= 30
            washed += 1
    assert washed


def test_a_correction_flags_the_payment_that_changed():
    flagged = 0
    for index in range(8):
        before, after = _kept(index), _kept(index, revision=1)
        changed = any(after.values[n] != before.values[n] for n in after.values if "div." in n)
        text = " ".join(_text(after)).partition("Supplemental information")[2]
        assert len(re.findall(r"\d\.\d\d C\b", text)) == changed
        flagged += changed
    assert flagged


def test_each_identity_fails_on_a_broken_value():
    good = listed([{"form": FAMILY.id, "year": 2025, "tags": ["confusable"]}])[0][0][0].boxes.values
    assert not broken_rules(FAMILY, good)
    amounts = [name for name, value in good.items() if type(value) is int]
    wrong = [{name: 10**12} for name in amounts if not name.startswith("lots.")]
    wrong += [{f"lots.0.{column}": 10**12} for column in COLUMNS]
    wrong += [
        {"lots.0.cost_basis": None},
        {"lots.0.date_sold": date(2025, 7, 4)},
        {"lots.0.date_acquired": date(2020, 3, 2)},
        {"lots.0.form_8949_code": "C"},
        {"misc.royalties": 100_00, "misc.federal_tax_withheld": 10_00},
        {"oid.acquisition_premium": 10**12},
        {"oid.original_issue_discount": 100_00, "oid.federal_tax_withheld": 24_00},
        *(
            {f"{part}.states.0.tax": 1, f"{part}.federal_tax_withheld": 0}
            for part in ("div", "int")
        ),
    ]
    caught = set().union(*(broken_rules(FAMILY, good | fault) for fault in wrong))
    assert caught == {rule for rule, _ in FAMILY.all_identities}


def test_sections_name_their_fields_as_the_single_forms_do():
    fields = FAMILY.table(2025).fields
    for single in (f1099_div.FAMILY, f1099_int.FAMILY, f1099_b.FAMILY, f1099_misc.FAMILY):
        prefix, own = FAMILY.sections[single.id], single.table(2025).fields
        shared = {n.removeprefix(prefix): f for n, f in fields.items() if n.startswith(prefix)}
        assert set(shared) - set(own) <= {"symbol", "quantity", "gain_or_loss"}
        assert all(own[n].box == field.box for n, field in shared.items() if n in own)
        assert single.all_asks[0].field in shared or single.id == "1099-misc"  # it has no rents


@pytest.mark.parametrize(("part", "ledger"), [("misc", "other_income"), ("oid", "accruals")])
def test_a_rare_section_is_printed_exactly_where_the_account_has_such_income(part, ledger):
    drawn = population(FAMILY.id, 2025, 60)
    having = [each for each in drawn if getattr(each.case.fact, ledger)(2025)]
    lacking = [each for each in drawn if each not in having]
    assert 0 < len(having) < len(lacking)
    for index, each in enumerate(having[:3] + lacking[:1]):
        paper = _drawn(each, index)
        marks = {m.name: _cents(m.text) for m in _marks(paper) if m.name.startswith(f"{part}.")}
        marks.pop(f"{part}.federal_tax_withheld", None)
        assert sum(marks.values()) == sum(p.cents for p in getattr(each.case.fact, ledger)(2025))
        assert bool(marks) == (f"form 1099-{part}" in " ".join(_text(paper)).lower())


def test_a_broker_prints_the_ticker_of_every_share_or_of_none():
    habits = set()
    for each in population(FAMILY.id, 2025, 30):
        lots = list(zip(each.details.sales, each.boxes.rows("lots"), strict=True))
        assert not any(row.filled("symbol") for sale, row in lots if sale.security.matures)
        shares = [(sale.security, row) for sale, row in lots if not sale.security.matures]
        habits.add(frozenset(row.text("symbol") == share.ticker for share, row in shares))
    assert habits - {frozenset()} == {frozenset([True]), frozenset([False])}
