"""The tax that a payer's own form shows as withheld, so that the deposit is what that leaves."""

from generator import plugin as p
from generator.forms import f1099_g, f1099_misc, f1099_nec, f1099_r

_TAXES = ("federal_tax_withheld", "states.0.tax", "states.1.tax", "localities.0.tax")


def _forms_with_tax(fact: object) -> list[p.Family]:
    match fact:
        case p.Distribution() if fact.federal_tax:
            return [f1099_r.FAMILY]
        case p.GovernmentPayment(has_tax_withheld=True):
            return [f1099_g.FAMILY]
        case p.Client(is_backup_withheld=True) | p.OtherIncome(is_backup_withheld=True):
            return [f1099_nec.FAMILY, f1099_misc.FAMILY]
    return []


def tax_withheld(household: p.Household, year: int, fact: object) -> int:
    sent = (each for family in _forms_with_tax(fact) for each in p.issued(household, family, year))
    return sum([each.boxes.cents(*_TAXES) for each in sent if each.source.fact == fact])
