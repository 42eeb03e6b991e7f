"""Second opinions on a return, from the tax engines taxcalc and tenforty.

taxcalc is given the statements' boxes and the facts, and shares no code with the return. Only four
figures come from the return itself, since it cannot work them out: the student loan deduction, a
taxable refund, a loss carried in, and property tax.
"""

import os
from collections import Counter
from datetime import timedelta
from itertools import count, islice
from typing import NamedTuple

from generator import plugin as p
from generator.forms.f1040.rules import YEARS, TaxReturn, prepare
from generator.household.population import household
from generator.plugin.registry import Registry

_REGISTRY = Registry()
_MARS = {"single": 1, "joint": 2, "head-of-household": 4}
_STATUS = {"single": "Single", "joint": "Married/Joint", "head-of-household": "Head_of_House"}

# For each form, the inputs of taxcalc and the boxes that they take. A minus sign subtracts.
# It has no other income, so that goes in as unemployment (e02300). Fund distributions go in as
# long-term gains (p23250), because its own input for them escapes the netting of losses.
# e27200 adds to qualified business income and to nothing else.
_INTEREST = {
    "e00300": "interest_income treasury_interest market_discount "
    "-bond_premium -treasury_bond_premium",
    "e00400": "tax_exempt_interest -tax_exempt_bond_premium",
    "e03400": "early_withdrawal_penalty",
    "e07300": "foreign_tax_paid",
}
_DIVIDENDS = {
    "e00600": "ordinary_dividends",
    "e00650": "qualified_dividends",
    "p23250": "capital_gain_distributions",
    "e00400": "exempt_interest_dividends",
    "e27200": "section_199a_dividends",
    "e07300": "foreign_tax_paid",
}
_MISC = {"e02000": "rents royalties substitute_payments", "e02300": "other_income"}
_OID = {
    "e00300": "original_issue_discount treasury_discount -acquisition_premium",
    "e00400": "tax_exempt_discount",
}
_PARTNERS = "ordinary_business_income rental_real_estate_income other_rental_income"
_INPUTS = {
    "1099-int": _INTEREST,
    "1099-div": _DIVIDENDS,
    "1099-g": {"e02300": "unemployment_compensation rtaa_payments"},
    "w-2": {"tip_income": "social_security_tips"},
    "w-2g": {"e02300": "winnings"},
    "1099-r": {"e01500": "taxable_amount", "e01700": "taxable_amount"},
    "ssa-1099": {"e02400": "net_benefits", "e17500": "medicare_part_b medicare_part_d"},
    "5498": {"e03150": "ira_contributions", "e03300": "sep_contributions"},
    "1098": {"e19200": "mortgage_interest points"},
    "k-1": {
        "e02000": f"{_PARTNERS} guaranteed_payments royalties",
        "e27200": _PARTNERS,
        "e00300": "interest_income",
        "e00600": "ordinary_dividends",
        "e00650": "qualified_dividends",
        "p22250": "short_term_gain",
        "p23250": "long_term_gain",
    },
}
_NO_TAX = ("HI TDI", "WA CARES")  # of the states' levies on pay
_OTHER_FORMS = ("1099-consolidated", "1099-b", "1099-misc", "1099-nec", "1099-k")
_SECTIONS = {"int": _INTEREST, "div": _DIVIDENDS, "misc": _MISC, "oid": _OID}

# Each figure: taxcalc's outputs, the return's lines as numbered in 2025, and the gap allowed, in
# dollars. taxcalc keeps cents and has no tables, so a gap is rounding, or half of a table's band.
FIGURES = {
    "adjusted gross income": ("c00100", "form_1040:11a", 5),
    "taxable Social Security": ("c02500", "form_1040:6b", 3),
    "deduction": ("standard c04470", "form_1040:12e", 2),
    "business income deduction": ("qbided", "form_1040:13a", 2),
    "Schedule 1-A": (
        "senior_deduction tip_income_deduction overtime_income_deduction",
        "form_1040:13b",
        2,
    ),
    "taxable income": ("c04800", "form_1040:15", 5),
    "tax": ("taxbc", "form_1040:16", 8),
    "minimum tax": ("c09600", "form_1040:17", 0),
    "foreign tax credit": ("c07300", "form_1040:20", 8),
    "child credit": ("c07220 odc", "form_1040:19", 8),
    "additional child credit": ("c11070", "form_1040:28", 15),
    "earned income credit": ("c59660", "form_1040:27a", 15),
    "self-employment tax": ("setax", "schedule_2:4", 2),
    "Additional Medicare Tax": ("ptax_amc", "schedule_2:11", 2),
    "net investment income tax": ("niit", "schedule_2:12", 2),
}
LINE_16_GAP = 1  # from tenforty, which follows the Tax Table
_IN_2024 = {"11a": "11", "12e": "12", "13a": "13", "27a": "27", "7a": "7"}
_ONLY_WITH_TAX = ("deduction", "business income deduction", "taxable income")
_MOVED_BY_A_STEP = ("Schedule 1-A", "taxable income", "tax", "child credit")


class Filed(NamedTuple):
    home: p.Household
    tax_return: TaxReturn


class Gap(NamedTuple):
    figure: str
    ours: float
    theirs: float
    filed: Filed

    @property
    def size(self):
        return abs(self.ours - self.theirs)


def filed_returns(seed, how_many):
    """The first of a seed's households, in both years."""
    homes = (household(seed, index) for index in count())
    returns = (Filed(home, prepare(home, year)) for home in homes for year in YEARS)
    return list(islice((each for each in returns if each.tax_return), how_many))


def _dollars(tax_return, place):
    part, line = place.split(":")
    if part == "form_1040" and tax_return.year == 2024:
        line = _IN_2024.get(line, line)
    return tax_return.amount(part, line) / 100


def _add(cents, boxes, inputs):
    for name, terms in inputs.items():
        for term in terms.split():
            cents[name] += -boxes.cents(term[1:]) if term[0] == "-" else boxes.cents(term)


def _from_statements(home, year):
    cents = Counter()
    for form in (*_INPUTS, *_OTHER_FORMS):
        for source, boxes in p.issued(home, _REGISTRY.family(form), year):
            who = "ps"[source.person.number]
            _add(cents, boxes, _INPUTS.get(form, {}))
            cents["e18400"] += boxes.cents(*(n for n in boxes.values if n.endswith(".tax")))
            sections = _SECTIONS if form == "1099-consolidated" else {}
            for prefix, inputs in sections.items():
                _add(cents, boxes.within(prefix), inputs)
            for lot in [boxes] if form == "1099-b" else boxes.rows("lots"):
                term = "p22250" if lot.text("form_8949_code") in ("A", "B") else "p23250"
                _add(cents, lot, {term: "proceeds -cost_basis wash_sale_disallowed"})
            if form == "w-2":
                _add(cents, boxes, {f"e00200{who}": "wages", f"box 5 {who}": "medicare_wages"})
                levies = sum(
                    source.fact.payroll(year).total_taxes.levies.get(row.text("label"), 0)
                    for row in boxes.rows("box14")
                    if row.text("label") not in _NO_TAX
                )
                cents["e18400"] += levies
                # With this, its Schedule SE sees boxes 3 and 7 as the wages.
                covered = "social_security_wages social_security_tips -wages"
                _add(cents, boxes, {f"pencon_{who}": covered})
            elif form == "1099-misc" and isinstance(source.fact, p.OtherIncome):
                _add(cents, boxes, _MISC)
                cents["e02000"] -= sum(source.fact.costs(year).values())
            elif form == "k-1":
                _from_a_partnership(cents, boxes, who)
            elif form == "1099-g":
                name = "e02300" if source.issuer.kind == "local_government" else f"e00900{who}"
                cents[name] += boxes.cents("taxable_grants")
            cents[f"e00900{who}"] += boxes.cents("bartering")
    return cents


def _from_a_partnership(cents, boxes, who):
    if boxes.filled("general_partner"):  # whose business income is no investment income
        _add(cents, boxes, {"e26270": "ordinary_business_income"})
        _add(cents, boxes, {"e27200": "-ordinary_business_income"})
    for box, name in (("self_employment", f"k1bx14{who}"), ("tax_exempt", "e00400")):
        cents[name] += sum(r.cents("amount") for r in boxes.rows(box) if r.text("code") == "A")


def taxcalc_input(filed):
    """One record, in dollars."""
    home, tax_return = filed
    year = tax_return.year
    cents = _from_statements(home, year)
    for business in home.all(p.Business):
        cents["e00900" + "ps"[business.person.number]] += business.profit(year)
    cents["overtime_income"] = sum(job.total_pay(year).overtime for job in home.all(p.Job)) // 3
    cents["e03290"] = sum(a.contributions(year) for a in home.all(p.HealthAccount) if not a.job)
    cents["e19800"] = sum(gifts.by_year[year] for gifts in home.all(p.Giving))
    cents["e03210"] = tax_return.amount("schedule_1", "21")
    cents["e00700"] = tax_return.amount("schedule_1", "1")
    cents["e18500"] = tax_return.amount("schedule_a", "5b")
    cents["p22250"] += tax_return.amount("schedule_d", "6")
    cents["p23250"] += tax_return.amount("schedule_d", "14")
    ages = [year - (person.born - timedelta(1)).year for person in home.people]
    children = [child.age(year) for child in home.dependants]
    return {name: amount / 100 for name, amount in cents.items()} | {
        "MARS": _MARS[home.filing_status],
        "XTOT": len(ages) + len(children),
        "age_head": ages[0],
        "age_spouse": ages[1] if home.married else 0,
        "n24": sum(age < 17 for age in children),
        "EIC": min(len(children), 3),
    }


def taxcalc_figures(records, year):
    """For each record, each of `FIGURES`."""
    os.environ.setdefault("NOTAXCALCJIT", "1")  # compiling takes longer than it saves
    import pandas
    import taxcalc

    frame = pandas.DataFrame(records)
    needed = [name + who for name in ("e00200", "e00900", "box 5 ") for who in "ps"]
    frame = frame.reindex(columns=sorted({*frame.columns, *needed})).fillna(0)
    # It charges Additional Medicare Tax on box 1, so each record is repeated with box 5 there.
    repeated = frame.assign(e00200p=frame["box 5 p"], e00200s=frame["box 5 s"])
    frame = pandas.concat([frame, repeated], ignore_index=True).drop(columns=needed[-2:])
    for name in ("e00200", "e00900"):
        frame[name] = frame[f"{name}p"] + frame[f"{name}s"]
    frame["RECID"] = frame.index + 1
    data = taxcalc.Records(frame, year, gfactors=None, weights=None, exact_calculations=True)
    data.credit_claim_urn[:] = 0  # otherwise some of those who qualify do not claim a credit
    calculator = taxcalc.Calculator(policy=taxcalc.Policy(), records=data)
    calculator.calc_all()
    columns = {}
    for figure, (outputs, _, _) in FIGURES.items():
        column = sum(calculator.array(name) for name in outputs.split())
        columns[figure] = column[len(records) :] if outputs == "ptax_amc" else column
    return [{f: float(column[at]) for f, column in columns.items()} for at in range(len(records))]


def second_opinions(returns):
    """taxcalc's figures for each return, in order."""
    opinions = {}
    for year in YEARS:
        places = [at for at, filed in enumerate(returns) if filed.tax_return.year == year]
        records = [taxcalc_input(returns[at]) for at in places]
        opinions |= zip(places, taxcalc_figures(records, year), strict=True)
    return [opinions[at] for at in range(len(returns))]


def taxcalc_gaps(returns, opinions):
    """Every figure that can be compared."""
    for filed, theirs in zip(returns, opinions, strict=True):
        # A phase-out moves in steps of $1,000 of income, and cents can decide a step.
        income = theirs["adjusted gross income"]
        is_at_a_step = income > 150_000 and abs(income - round(income, -3)) < 5
        for figure, (_, place, _) in FIGURES.items():
            # taxcalc itemizes only where that lowers the tax.
            is_moot = figure in _ONLY_WITH_TAX and not theirs["tax"]
            if not (is_moot or (is_at_a_step and figure in _MOVED_BY_A_STEP)):
                yield Gap(figure, _dollars(filed.tax_return, place), theirs[figure], filed)


def too_wide(gaps):
    allowed = {figure: gap for figure, (*_, gap) in FIGURES.items()} | {"line 16": LINE_16_GAP}
    return [gap for gap in gaps if gap.size > allowed[gap.figure]]


def tenforty_gaps(returns):
    """Line 16. tenforty knows no ages or benefits, so wages make up the same taxable income."""
    import tenforty

    for filed in returns:
        tax_return = filed.tax_return
        taxable, dividends, net_gain, short = (
            _dollars(tax_return, place)
            for place in ("form_1040:15", "form_1040:3a", "form_1040:7a", "schedule_d:7")
        )
        long = _dollars(tax_return, "schedule_d:15") if tax_return.all("schedule_d") else net_gain
        terms = {
            "year": tax_return.year,
            "filing_status": _STATUS[tax_return.filing_status],
            "qualified_dividends": dividends,
            "ordinary_dividends": dividends,
            "short_term_capital_gains": short,
            "long_term_capital_gains": long,
            "backend": "graph",
        }
        trial = tenforty.evaluate_return(w2_income=100_000, **terms)
        wages = 100_000 + taxable - trial.federal_taxable_income
        if wages >= 0:
            theirs = tenforty.evaluate_return(w2_income=wages, **terms)
            line_16 = theirs.federal_income_tax - theirs.federal_amt
            yield Gap("line 16", _dollars(tax_return, "form_1040:16"), line_16, filed)
