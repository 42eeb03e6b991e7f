"""Form 1040 with its schedules, as one document. `rules/` works it out, and the rest prints it."""

from collections.abc import Iterator

from generator import plugin as p
from generator.forms.f1040.given import from_values
from generator.forms.f1040.identities import identities
from generator.forms.f1040.layouts import LAYOUTS
from generator.forms.f1040.line_tables import line_table
from generator.forms.f1040.parts import FORM_1040, PARTS, YEARS
from generator.forms.f1040.rules import prepare
from generator.forms.f1040.rules.preparing import reasons_against
from generator.forms.f1040.rules.statements import READ
from generator.forms.f1040.sources import line_sources
from generator.forms.f1040.totals import TOTALS
from generator.forms.f1040.values import field_values

# Every source has an issuer, but a return prints none.
_NOBODY = p.Firm("The taxpayer", p.Address("Washington", "DC", "20224"), "", "", "federal_agency")
_NOUNS = {
    "adjusted_gross_income": "adjusted gross income",
    "refund": "refund",
    "amount_owed": "amount owed",
    "taxable_income": "taxable income",
    "total_tax": "total tax",
    "total_income": "total income",
    "total_withholding": "total federal income tax withheld",
    "deduction": "standard or itemized deduction",
    "child_tax_credit": "child tax credit or credit for other dependents",
    "taxable_social_security": "taxable amount of Social Security benefits",
    "schedule_1.business_income": "business income",
    "schedule_2.self_employment_tax": "self-employment tax",
}


def each(household: p.Household, year: int) -> Iterator[p.Source]:
    if prepared := prepare(household, year):
        yield p.Source(household.people[0], _NOBODY, prepared)


def draw(case: p.Case) -> p.Statement:
    return p.Statement(field_values(case.fact))


FAMILY = p.Family(
    id="1040",
    heading=FORM_1040.heading,
    years=YEARS,
    fields=[line.field for part in PARTS for line in line_table(part).lines],
    layouts=LAYOUTS,
    each=each,
    draw=draw,
    from_values=from_values,
    identities=list(identities()),
    reads=READ,
    totals=TOTALS,
    line_sources=line_sources,
    why_none=lambda household, year: [why.value for why in reasons_against(household, year)],
    asks=[p.Ask(name, noun, adds_up=False) for name, noun in _NOUNS.items()],
    truncates_tin=False,
)
