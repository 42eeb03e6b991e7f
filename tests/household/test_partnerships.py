from generator.plugin import YEARS, Partnership
from tests.households import facts, households


def partnerships():
    return [each for _, each in facts(Partnership)]


def test_a_few_households_are_partners_and_most_of_them_simply():
    assert 0.025 < len({home for home, _ in facts(Partnership)}) / len(households()) < 0.045
    assert 0.1 < sum(each.is_complex for each in partnerships()) / len(partnerships()) < 0.35


def test_a_simple_partnership_has_no_loss_and_none_is_overdrawn():
    for each in partnerships():
        for figures in map(each.year, YEARS):
            assert figures.closing > 0
            assert each.is_complex or min(figures.items.values()) > 0


def test_the_payments_add_up_to_the_years_distributions_and_guaranteed_payments():
    purposes = set()
    for each in partnerships():
        figures, payments = each.year(2025), each.payments(2025)
        guaranteed = sum(cents for name, cents in figures.items.items() if "guaranteed" in name)
        for purpose, total in (("distribution", figures.distributed), ("guaranteed", guaranteed)):
            assert sum(p.cents for p in payments if p.purpose.startswith(purpose)) == total
        assert all(p.day.year == 2025 and p.day.weekday() < 5 for p in payments)
        purposes.update(p.purpose for p in payments)
    assert len(purposes) == 2
