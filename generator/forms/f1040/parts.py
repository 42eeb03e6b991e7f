"""Form 1040 and what may be attached to it, in order."""

from typing import NamedTuple

from generator import plugin as p

YEARS = (2024, 2025)


class Part(NamedTuple):
    table: str  # its file in `lines/`, and its name in a `TaxReturn`
    blank: str  # its files on irs.gov, before the year
    heading: p.Heading
    repeats: bool = False  # there is one for each business or person
    checkbox: str = ""  # Form 8949 is filed once for each of its boxes
    years: tuple[int, ...] = YEARS

    @property
    def name(self) -> str:
        return f"{self.table}.box_{self.checkbox.lower()}" if self.checkbox else self.table

    @property
    def attachment(self) -> str:
        return "" if self.table == "form_1040" else self.name

    @property
    def prefix(self) -> str:
        """Of its fields' names."""
        return f"{self.name}.*." if self.repeats else self.attachment and f"{self.name}."


def _sales(checkbox: str, term: str) -> Part:
    title = f"Sales of Capital Assets: {term}, Box {checkbox}"
    return Part("form_8949", "f8949", p.Heading("8949", title), checkbox=checkbox)


# fmt: off
FORM_1040 = Part("form_1040", "f1040",
                 p.Heading("1040", "U.S. Individual Income Tax Return", "1545-0074"))
PARTS = (
    FORM_1040,
    Part("schedule_1", "f1040s1", p.Heading("Schedule 1", "Additional Income and Adjustments")),
    Part("schedule_1a", "f1040s1a", p.Heading("Schedule 1-A", "Additional Deductions"),
         years=(2025,)),
    Part("schedule_2", "f1040s2", p.Heading("Schedule 2", "Additional Taxes")),
    Part("schedule_3", "f1040s3", p.Heading("Schedule 3", "Additional Credits and Payments")),
    Part("schedule_a", "f1040sa", p.Heading("Schedule A", "Itemized Deductions")),
    Part("schedule_b", "f1040sb", p.Heading("Schedule B", "Interest and Ordinary Dividends")),
    Part("schedule_c", "f1040sc", p.Heading("Schedule C", "Profit or Loss From Business"),
         repeats=True),
    Part("schedule_d", "f1040sd", p.Heading("Schedule D", "Capital Gains and Losses")),
    _sales("A", "Short-Term"),
    _sales("B", "Short-Term"),
    _sales("D", "Long-Term"),
    _sales("E", "Long-Term"),
    Part("schedule_e", "f1040se", p.Heading("Schedule E", "Supplemental Income and Loss")),
    Part("schedule_se", "f1040sse", p.Heading("Schedule SE", "Self-Employment Tax"), repeats=True),
    Part("schedule_8812", "f1040s8",
         p.Heading("Schedule 8812", "Credits for Children and Other Dependents")),
    Part("form_8889", "f8889", p.Heading("8889", "Health Savings Accounts (HSAs)"), repeats=True),
    Part("form_8995", "f8995", p.Heading("8995", "Qualified Business Income Deduction")),
    Part("form_8959", "f8959", p.Heading("8959", "Additional Medicare Tax")),
    Part("form_8960", "f8960", p.Heading("8960", "Net Investment Income Tax")),
)
# fmt: on
LOTS_PER_PAGE = {2024: 14, 2025: 11}  # of Form 8949
