"""The payments that other facts decide: the home, loans, health cover, tax and gifts."""

from collections.abc import Iterator
from datetime import date

from generator.core.stream import Stream
from generator.household.checking.payees import name_of
from generator.household.checking.transactions import Transaction, instalment, posted
from generator.household.estimated_tax import EstimatedTax
from generator.household.giving import Giving
from generator.household.homes import Home
from generator.household.household import Household
from generator.household.marketplace import MarketplacePolicy
from generator.household.mortgages import Mortgage
from generator.household.student_loans import StudentLoan
from generator.world.tax import YEARS

_DAY_OF_A_LATE_PAYMENT = 18  # after the usual fifteen days of grace
_PROPERTY_TAX_MONTHS = (4, 10)
_ESTIMATED_TAX_MONTHS = (1, 4, 6, 9)  # January's is the last for the year before
_RENTS = (450_00, 6_500_00)


def _mortgage(loan: Mortgage, year: int, month: int) -> Iterator[Transaction]:
    books = loan.in_year(year)
    # A payoff comes from the next lender, not from this account.
    due = [each for each in books.payments if each.day != loan.until or not loan.is_paid_off]
    for payment in (each for each in due if each.day.month == month):
        is_late = books.late_charges and payment is due[len(due) // 2]
        cents = payment.interest + payment.principal + books.escrow.monthly
        day = posted(year, month, _DAY_OF_A_LATE_PAYMENT if is_late else payment.day.day)
        cents += books.late_charges if is_late else 0
        yield Transaction(day, "mortgage", -cents, loan.lender.name, loan.account)


def _home(household: Household, home: Home, year: int, month: int) -> Iterator[Transaction]:
    """The down payment, and the bills that no lender pays from escrow."""
    habits, first_day = home.stream.child("bank"), date(year, month, 1)
    insurer, closer = name_of(habits, "insurance"), name_of(habits, "title")
    if home.bought.replace(day=1) == first_day:
        down = home.price - (home.loan.principal if home.loan else 0)
        yield Transaction(posted(year, month, home.bought.day), "wire", -down, closer)
    is_escrowed = any(each.is_escrowed for each in household.all(Mortgage) if each.home is home)
    if home.bought < first_day and not is_escrowed:
        day = posted(year, month, habits.between(6, 24))
        yield Transaction(day, "bill", -instalment(home.insurance(year), month - 1, 12), insurer)
        if month in _PROPERTY_TAX_MONTHS:
            cents = instalment(home.property_tax(year), _PROPERTY_TAX_MONTHS.index(month), 2)
            yield Transaction(day, "bill", -cents, f"{home.address.city} Tax Collector")


def _rent(household: Household, year: int, month: int, habits: Stream) -> Transaction:
    monthly = household.income * habits.between(17, 26) // 1200
    monthly = min(max(monthly, _RENTS[0]), _RENTS[1]) * (100 + 4 * (year - YEARS[0])) // 100
    day, landlord = posted(year, month, habits.between(1, 5)), name_of(habits, "landlord")
    return Transaction(day, "rent", -(monthly - monthly % 5_00), landlord)


def bills(household: Household, year: int, month: int, habits: Stream) -> Iterator[Transaction]:
    homes = household.all(Home)
    if not any(home.is_main and home.bought < date(year, month, 1) for home in homes):
        yield _rent(household, year, month, habits.child("rent"))
    for home in homes:
        yield from _home(household, home, year, month)
    for mortgage in household.all(Mortgage):
        if mortgage.is_held_in(year):
            yield from _mortgage(mortgage, year, month)
    for loan in household.all(StudentLoan):
        due = loan.terms.payments(year, year)[month - 1]
        day, cents = posted(year, month, due.day.day), due.interest + due.principal
        yield Transaction(day, "student loan", -cents, loan.lender.name, loan.account)
    for policy in household.all(MarketplacePolicy):
        for covered in policy.months(year):
            if covered.due.month == month:
                yield Transaction(covered.due, "bill", -covered.paid, policy.insurer.name)
    for tax in household.all(EstimatedTax) if month in _ESTIMATED_TAX_MONTHS else ():
        cents = tax.quarterly[max(year - (month == 1), YEARS[0])]
        yield Transaction(posted(year, month, 15), "estimated tax", -cents, "US Treasury")
    for giving in household.all(Giving):
        own, gifts = habits.child("giving"), giving.by_year[year]
        monthly = gifts // 12 // 5_00 * 5_00
        day, cents = posted(year, month, own.between(1, 28)), monthly
        cents += gifts - 12 * monthly if month == 12 else 0
        yield Transaction(day, "gift", -cents, name_of(own, "charity"))
