"""A broker's own statement: the summaries, the lots, the supplement and the instructions."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta

from generator import plugin as p
from generator.forms import f1099_div, f1099_int, f1099_misc
from generator.forms.f1099_consolidated.fields import ALL_SALES, AMOUNTS, LOT_FIELDS, SECTIONS
from generator.forms.f1099_consolidated.lot_tables import lot_tables
from generator.forms.f1099_consolidated.rare_sections import OID_HEADING, RARE
from generator.forms.f1099_consolidated.supplement import CHANGED, supplement
from generator.forms.f1099_consolidated.values import Ledger

_HEADINGS = {
    "div.": f1099_div.FAMILY.heading,
    "int.": f1099_int.FAMILY.heading,
    "misc.": f1099_misc.FAMILY.heading,
    "oid.": OID_HEADING,
}
_LINE_HEIGHT = 16  # of a summary, at most
# fmt: off
_INSTRUCTIONS = (
    ("Your TIN", "We may show only its last four digits. The IRS has the whole number."),
    ("1099-DIV, boxes 1a and 1b", "Box 1a is all of your taxable dividends. Box 1b is the part "
     "of them that may be taxed at a lower rate, so do not add the two."),
    ("1099-DIV, boxes 2a to 2f", "Long-term gains paid out by funds and real estate trusts. "
     "Boxes 2b, 2c, 2d and 2f are parts of box 2a; box 2e is a part of box 1a."),
    ("1099-DIV, box 3", "A return of your own capital. It lowers your basis in the shares."),
    ("1099-INT, boxes 1, 3 and 8", "Taxable, Treasury and tax-exempt interest. None of them "
     "includes another."),
    ("Box 4", "Backup withholding. Claim it on your return as tax already paid."),
    ("1099-B, Form 8949 code", "The code beside each lot tells you which part of Form 8949 it "
     "belongs in. For code X, work out the holding period from your own records."),
    ("1099-B, box 1b", "Various means that the shares were bought on more than one day."),
    ("1099-B, box 1e", "For codes B, E and X the security is noncovered: any basis shown is for "
     "your information, and the IRS has not been given it."),
    ("1099-B, box 1g", "A loss that you cannot deduct yet, because you bought the same security "
     "within 30 days of the sale."),
    ("Corrections", "Funds sometimes reclassify their payments after we have mailed this "
     "statement. If so, we will send a whole new one, which replaces it."),
)
_RARE_INSTRUCTIONS = {
    "misc.": ("1099-MISC, box 8", "Paid in place of dividends on shares that we lent out. It is "
              "taxed as ordinary income."),
    "oid.": ("1099-OID", "What a bond that was issued at a discount gains each year counts as "
             "interest, though it is not paid until the bond matures."),
}
# fmt: on


def _statement_date(paper: p.Paper, issue: p.Issue) -> date:
    """In the first half of February, and two weeks later for each correction."""
    first = date(paper.year + 1, 2, 1) + timedelta(14 * issue.revision)
    return p.trading_day(issue.stream.child("mailed", issue.revision), first, first + timedelta(12))


def _tightened(house: p.House) -> p.House:
    """Brokers set their statements tighter than other mail, to get the summaries on one page."""
    numbering = house.choose("short numbering", ("{}", "{}.", "{}-"))
    return replace(house, size=house.size - 1, padding=min(house.padding, 1.5), numbering=numbering)


def _header(strip: p.Flow, page: int, pages: int) -> None:
    house, paper = strip.house, strip.paper
    left, middle, right = strip.beside(5, 3, 3, gap=4)
    left.put("{issuer.name}\n{recipient.name}", left.frame.inset(0, 1), house.body)
    middle.put("Account {account_number}\nIssued {statement_date}", middle.frame, house.body)
    name = f"{paper.year} {paper.heading.number}"
    revised = "Corrected statement" if paper.values.get("corrected") else "Original statement"
    right.put(f"{name}\n{revised}", right.frame, house.strong, "right")
    strip.y = strip.frame.bottom
    strip.rule()


def _summaries(paper: p.Paper) -> dict[str, list[str]]:
    """Each form's boxes, by prefix. State lines and the rare sections appear only when used."""
    parts: dict[str, list[str]] = {}
    for name, field in paper.table.listed(()).items():
        prefix = name[: name.find(".") + 1]
        is_optional = field.rows or prefix in RARE
        if prefix in _HEADINGS and (paper.values.get(name) is not None or not is_optional):
            parts.setdefault(prefix, []).append(name)
    return parts


def _draw_summaries(
    flow: p.Flow, summaries: Mapping[str, list[str]], prior: Mapping[str, str]
) -> None:
    """Two forms side by side, and under them any others."""
    parts = [(_HEADINGS[prefix], names) for prefix, names in summaries.items()]
    for pair in filter(None, (parts[:2], parts[2:])):
        if pair[0] is not parts[0]:
            flow.skip(4)
            flow.need(_LINE_HEIGHT * (3 + max(len(names) for _, names in pair)))
        flow.columns(2)
        for number, (heading, names) in enumerate(pair):
            if number:
                flow.turn()
            own = {name: prior[name] for name in names if name in prior}
            p.box_list(flow, names, f"Form {heading.number}  {heading.title}", own)
            flow.skip(2)
            flow.paragraph(f"OMB No. {heading.omb}", flow.house.caption, "right")
        flow.columns(1)
    flow.footnotes()


def _sales_summary(flow: p.Flow) -> None:
    columns = [p.Column("Term and Form 8949 code", 2.6, "left")]
    columns += [p.Column(LOT_FIELDS[amount].label) for amount in AMOUNTS]
    lines = {f"{section.title} ({code})": section for code, section in SECTIONS.items()}
    rows = [
        p.Row(
            [words, *(f"sales.{section.name}.{amount}" for amount in AMOUNTS)],
            "total" if section is ALL_SALES else "line",
        )
        for words, section in (lines | {ALL_SALES.title: ALL_SALES}).items()
    ]
    flow.need(130)
    titles = ("Summary of sales", "Summary of proceeds, gains and losses", "1099-B totals")
    p.draw_table(flow, columns, rows, flow.house.choose("sales summary", titles))


def draw(paper: p.Paper, issue: p.Issue) -> None:
    ledger: Ledger = issue.details
    before: Ledger = issue.corrected_details or ledger
    changed = [name for name, value in ledger.values.items() if value != before.values.get(name)]
    flow = p.start_flow(paper, issue, header=p.Running(_header, 28, on_first_page=False))
    flow.house = _tightened(flow.house)
    paper.aside("statement_date", _statement_date(paper, issue), "statement-date", "date")
    flow.stand_ins |= {name: f"{{{name}}} {CHANGED}" for name in changed}
    summaries = _summaries(paper)
    income = [name for names in summaries.values() for name in names]
    prior = p.prior_year(flow, income)
    p.footnote(flow, income)

    p.letterhead(flow)
    about = ["account_number", "issuer.tin", "recipient.tin", "fatca"]
    p.address_window(flow, [("Statement date", "statement_date"), *about])
    if changed:
        words = f"This statement replaces the earlier one. {CHANGED} marks what has changed."
        flow.paragraph(words, flow.house.strong)
    _draw_summaries(flow, summaries, prior)
    flow.skip(4)
    p.legend(flow, p.notice("1099-B"))
    flow.skip(6)
    _sales_summary(flow)
    if ledger.sales:
        lot_tables(flow, ledger.sales, ledger.has_symbols)
    supplement(flow, ledger, before)
    flow.need(170)
    rare = [passage for prefix, passage in _RARE_INSTRUCTIONS.items() if prefix in summaries]
    p.instructions(flow, [*_INSTRUCTIONS, *rare])
    flow.finish()


BROKERAGE = p.Lookalike("brokerage", draw, tags=("prior-year", "footnote"))
