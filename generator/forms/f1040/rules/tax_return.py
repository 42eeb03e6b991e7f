"""A prepared return: its parts, and what each line of them says.

Money is in cents, always whole dollars. A loss is negative, also on a line whose parentheses are
printed on the blank (Schedule D's 6, 14 and 21). A line that a preparer leaves blank is absent,
and one that says -0- is 0. A line's number is as printed in that year: AGI is "11" in 2024, and
"11a" and "11b" in 2025.
"""

from collections.abc import Mapping
from datetime import date
from typing import Literal, TypeAlias

from msgspec import Struct

from generator import plugin as p

# In attachment order.
PartName: TypeAlias = Literal[
    "form_1040",
    "schedule_1",
    "schedule_1a",
    "schedule_2",
    "schedule_3",
    "schedule_a",
    "schedule_b",
    "schedule_c",  # one for each business, and a person has one at most
    "schedule_d",
    "form_8949",  # one for each checkbox, however many pages its lots take
    "schedule_e",
    "schedule_se",  # one for each person
    "schedule_8812",
    "form_8889",  # one for each person
    "form_8995",
    "form_8959",
    "form_8960",
]


class Item(Struct, frozen=True):
    """A row of a list: a payer on Schedule B, or a kind of income or expense that is written in."""

    description: str
    amount: int


class Sums(Struct, frozen=True):
    """Columns (d), (e), (g) and (h) of Form 8949 and Schedule D."""

    proceeds: int
    basis: int
    adjustment: int | None
    gain: int  # proceeds - basis + adjustment


class Lot(Struct, frozen=True):
    """A row of Form 8949."""

    description: str
    acquired: date | str  # or a word, such as "Various"
    sold: date
    code: str  # column (f): "W" for a wash sale, or ""
    sums: Sums


class Proprietorship(Struct, frozen=True):
    """The head of Schedule C. It trades under its owner's name, from home and with no EIN."""

    activity: str  # line A
    code: str  # line B


class Property(Struct, frozen=True):
    """A column of Schedule E, Part I."""

    address: p.Address | None  # line 1a; royalties have none
    kind: str  # line 1b: "1", "4" or "6"
    rental_days: int | None  # line 2; royalties have none
    personal_days: int | None
    amounts: Mapping[str, int]  # lines "3" to "21", but never "19"


class Partnership(Struct, frozen=True):
    """A row of Schedule E, line 28. Column (b) is "P", and no box is ticked."""

    name: str
    ein: str
    passive_income: int | None  # column (h)
    nonpassive_income: int | None  # column (k)


class QualifiedBusiness(Struct, frozen=True):
    """A row of Form 8995, line 1."""

    name: str
    tin: str  # a proprietor's SSN, or a partnership's EIN
    income: int


class Part(Struct, frozen=True):
    """One form or schedule.

    `answers` holds ticks and questions. True is a tick or Yes, False is No, and a box or question
    that is left alone is absent. These are all that occur:

    form_1040      digital_assets, you_65, spouse_65, schedule_d_not_required, third_party_designee,
                   ira_rollover and pension_rollover (a box in 2025; in 2024 the word "Rollover"
                   beside line 4b or 5b), and in 2025 main_home_in_us
    schedule_2     8 (Form 5329 is not required)
    schedule_b     7a (its first question), 8
    schedule_c     F (cash method), G, I, J, 33a (cost), 34
    schedule_d     opportunity_fund, 17, 20, 22
    schedule_e     A, 27
    schedule_8812  12, 19, 20 (the question after line 20)
    form_8889      self_only, family

    `counts` holds the numbers that are no money: Schedule 8812's "4", "6" and "16b" (children), and
    Schedule 1-A's "11" and "19" (thousands of dollars). No part has a line with a ratio.

    `items` holds lists by their line: Schedule B's "1" and "5", Schedule 1's "8z" and Schedule C's
    "48" (Part V). On Schedule B, a row that takes away, such as "ABP Adjustment", is negative
    and follows a row "Subtotal".

    `amounts` has Schedule E's line 29a as "29a_h" and "29a_k", and leaves out what the blank has
    printed already (Schedule SE's 7). Schedule D's column (h) is there too, beside `sums`.
    """

    name: PartName
    amounts: Mapping[str, int]
    answers: Mapping[str, bool] = {}
    counts: Mapping[str, int] = {}
    items: Mapping[str, tuple[Item, ...]] = {}
    person: p.Person | None = None  # whose Schedule C, Schedule SE or Form 8889 it is
    proprietorship: Proprietorship | None = None  # Schedule C
    # Schedule D's "1a", "1b", "2", "8a", "8b" and "9"; Form 8949's "2", over all of its lots.
    sums: Mapping[str, Sums] = {}
    checkbox: str = ""  # Form 8949: "A" or "B" in Part I, "D" or "E" in Part II
    lots: tuple[Lot, ...] = ()  # Form 8949; there may be hundreds
    properties: tuple[Property, ...] = ()  # Schedule E; three at most
    partnerships: tuple[Partnership, ...] = ()  # Schedule E; four at most
    businesses: tuple[QualifiedBusiness, ...] = ()  # Form 8995; five at most


class Dependant(Struct, frozen=True):
    """Each lived with the filer all year, in the United States."""

    person: p.Person
    relationship: str
    is_student: bool
    credit: Literal["child", "other"]  # the child tax credit, or that for other dependents


class DirectDeposit(Struct, frozen=True):
    """Lines 35b and 35d. It is always a checking account."""

    routing_number: str
    account_number: str


class TaxReturn(Struct, frozen=True):
    year: int
    filing_status: Literal["single", "joint", "head-of-household"]
    people: tuple[p.Person, ...]  # the filer, then any spouse; each has the home address
    occupations: tuple[str, ...]  # one for each of `people`
    dependants: tuple[Dependant, ...]  # four at most
    direct_deposit: DirectDeposit | None
    parts: tuple[Part, ...]  # Form 1040, then what is attached, in order

    @property
    def form_1040(self) -> Part:
        return self.parts[0]

    def all(self, name: PartName) -> list[Part]:
        return [part for part in self.parts if part.name == name]

    def amount(self, name: PartName, line: str) -> int:
        """Added over every part of that name. A blank line, or a part not attached, gives 0."""
        return sum(part.amounts.get(line, 0) for part in self.all(name))
