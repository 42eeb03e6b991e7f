"""Schedule K-1 (Form 1065), Partner's Share of Income, Deductions, Credits, etc."""

from generator import plugin as p
from generator.forms.k1 import rules, values
from generator.forms.k1.fields import FIELDS
from generator.forms.k1.layouts import LAYOUTS

# fmt: off
FAMILY = p.Family(
    id="k-1", years=p.YEARS, fields=FIELDS, layouts=LAYOUTS,
    heading=p.Heading("1065 Schedule K-1", "Partner's Share of Income, Deductions, Credits, etc.",
                      "1545-0123"),
    each=values.each, draw=values.draw, misreport=values.misreport,
    identities=rules.IDENTITIES, ties=rules.TIES,
    asks=[p.Ask(f"{box}.*.amount", noun, row_by="code", row_is=code) for box, code, noun in (
        ("self_employment", "A", "amount of net earnings from self-employment (box 14, code A)"),
        ("tax_exempt", "C", "amount of nondeductible expenses (box 18, code C)"),
        ("distributions", "A", "amount of cash distributions (box 19, code A)"),
        ("other_information", "Z", "amount of qualified business income (box 20, code Z)"))],
    hard_cases={"confusable", "zero-vs-blank", "negative", "large-amounts"},
)
