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
    hard_cases={"confusable", "zero-vs-blank", "negative", "large-amounts"},
)
