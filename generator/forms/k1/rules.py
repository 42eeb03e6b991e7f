"""The rules that every Schedule K-1 keeps, alone and beside last year's."""

from collections.abc import Sequence

from generator import plugin as p

BUSINESS_INCOME = ("ordinary_business_income", "rental_real_estate_income", "other_rental_income")
INVESTMENT_INCOME = ("interest_income", "ordinary_dividends", "royalties")
_GAINS = ("short_term_gain", "long_term_gain", "section_1231_gain")
_CARRIED = ("capital", "nonrecourse", "qualified_nonrecourse", "recourse")


def coded(boxes: p.Boxes, box: str, code: str | None = None) -> int:
    """The amount beside a code in a box of several lines, or the sum of them all."""
    rows = (row for row in boxes.rows(box) if code in (None, row.text("code")))
    return sum(row.cents("amount") for row in rows)


def _capital_rolls_forward(boxes: p.Boxes) -> bool:
    capital = boxes.within("capital")
    added = capital.cents("beginning", "contributed", "net_income", "other")
    return capital.cents("ending") == added - capital.cents("withdrawals")


def _net_income_is_part_three(boxes: p.Boxes) -> bool:
    gains = boxes.cents(*BUSINESS_INCOME, *INVESTMENT_INCOME, *_GAINS)
    gains += coded(boxes, "other_income") + coded(boxes, "tax_exempt", "A")
    costs = boxes.cents("section_179_deduction", "foreign_tax_paid")
    costs += coded(boxes, "other_deductions") + coded(boxes, "tax_exempt", "C")
    return boxes.cents("capital.net_income") == gains - costs


def _earnings_follow_the_role(boxes: p.Boxes) -> bool:
    share = boxes.cents("ordinary_business_income") if boxes.filled("general_partner") else 0
    return coded(boxes, "self_employment", "A") == share + boxes.cents("guaranteed_for_services")


def _investment_income_adds_up(boxes: p.Boxes) -> bool:
    total = boxes.cents(*INVESTMENT_INCOME) + coded(boxes, "other_income", "A")
    return coded(boxes, "other_information", "A") == total


def _begins_as_last_year_ended(mine: p.Boxes, last_year: Sequence[p.Boxes]) -> bool:
    return all(
        other.cents(f"{account}.ending") == mine.cents(f"{account}.beginning")
        for other in last_year
        if other.text("issuer.tin") == mine.text("issuer.tin")
        for account in _CARRIED
    )


# fmt: off
IDENTITIES = [
    p.Identity("box 4c is box 4a plus box 4b", lambda boxes: boxes.cents("guaranteed_payments")
               == boxes.cents("guaranteed_for_services", "guaranteed_for_capital")),
    p.Identity("the capital account adds up", _capital_rolls_forward),
    p.Identity("item L's net income is Part III's, less its costs", _net_income_is_part_three),
    p.Identity("box 19 is item L's withdrawals",
               lambda boxes: coded(boxes, "distributions") == boxes.cents("capital.withdrawals")),
    p.Identity("box 14, code A is box 4a, with box 1 for a general partner",
               _earnings_follow_the_role),
    p.Identity("box 20, code A is the portfolio income", _investment_income_adds_up),
    p.Identity("box 20, code Z is boxes 1 to 3", lambda boxes:
               coded(boxes, "other_information", "Z") == boxes.cents(*BUSINESS_INCOME)),
    p.Identity("a partner is general or limited",
               lambda boxes: boxes.filled("general_partner") != boxes.filled("limited_partner")),
]
TIES = [p.Tie("capital and debts begin where last year's ended", "k-1", _begins_as_last_year_ended,
              years_back=1)]
