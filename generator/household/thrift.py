"""Whether a household can afford to save for retirement."""

from generator.household.household import Household

# Below these yearly incomes, few pay into a plan or an IRA.
_SAVES_FROM = {"single": 43_000_00, "head-of-household": 64_000_00, "joint": 86_000_00}


def has_money_to_spare(household: Household) -> bool:
    return household.income >= _SAVES_FROM[household.filing_status]
