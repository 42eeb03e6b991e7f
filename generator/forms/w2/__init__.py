"""Form W-2, Wage and Tax Statement."""

from generator import plugin as p
from generator.forms.w2.fields import ASKS, FIELDS
from generator.forms.w2.identities import IDENTITIES, TIES
from generator.forms.w2.layouts import STANDARD
from generator.forms.w2.mistakes import misreport
from generator.forms.w2.payroll import LOOKALIKES
from generator.forms.w2.values import draw, each

# fmt: off
FAMILY = p.Family(
    id="w-2", heading=p.Heading("W-2", "Wage and Tax Statement", "1545-0029"),
    years=p.YEARS, fields=FIELDS, layouts=[*STANDARD, *LOOKALIKES],
    each=each, draw=draw, misreport=misreport, identities=IDENTITIES, ties=TIES, asks=ASKS,
    hard_cases={"confusable", "zero-vs-blank", "large-amounts", "several-states"},
)
