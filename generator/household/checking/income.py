"""The deposits that other facts decide: pay, benefits, pensions, and a business's takings."""

from collections.abc import Callable, Iterator
from typing import TypeAlias

from generator.core.stream import Stream
from generator.core.values import percent_of
from generator.household.benefits import SocialSecurity
from generator.household.business import Business, Client, MerchantAccount
from generator.household.checking.payees import name_of
from generator.household.checking.transactions import Transaction, instalment, open_days, posted
from generator.household.employment import Job
from generator.household.government_payments import GovernmentPayment, UnemploymentClaim
from generator.household.household import Household
from generator.household.other_income import OtherIncome
from generator.household.partnerships import Partnership
from generator.household.retirement import Distribution, Ira
from generator.household.retirement.pensions import Pension
from generator.household.retirement.plans import PlanAccount
from generator.world.amounts import divided
from generator.world.tax import BACKUP_WITHHOLDING

# The year's federal, state and local tax that a fact's form shows as withheld.
Withheld: TypeAlias = Callable[[Distribution | GovernmentPayment | Client | OtherIncome], int]

_UNEMPLOYMENT = "unemployment_compensation"
_NO_CASH = frozenset("GHNRLY")  # the codes of rollovers, loans in default and gifts to charity
_CARD_FEE_PERCENT = 2.9
_PAYOUTS_A_MONTH = 4


def _pay(household: Household, year: int, month: int) -> Iterator[Transaction]:
    for job in household.all(Job):
        for check in job.paychecks(year):
            if check.day.month == month:
                payer = job.employer.name
                yield Transaction(check.day, "payroll", check.net, payer, person=job.person)
    for benefit in household.all(SocialSecurity):
        for paid in benefit.payments(year):
            if paid.day.month == month:
                payer = benefit.payer.name
                yield Transaction(paid.day, "benefit", paid.net, payer, person=benefit.person)
    for share in household.all(Partnership):
        for day, purpose, cents in share.payments(year):
            if day.month == month:
                yield Transaction(day, purpose, cents, share.firm.name, person=share.partner)


def _retirement(
    household: Household, year: int, month: int, withheld: Withheld
) -> Iterator[Transaction]:
    def deposit(paid: Distribution, kind: str, day: int, number: int, of: int) -> Transaction:
        owner, payer, account = paid.account
        cents = instalment(paid.gross - withheld(paid), number, of)
        return Transaction(posted(year, month, day), kind, cents, payer.name, account, owner)

    for pension in household.all(Pension):
        first = 13 - len(pension.paydays(year))
        for paid in pension.distributions(year):
            months = range(first, paid.day.month + 1)
            if month in months:
                yield deposit(paid, "pension", 1, month - first, len(months))
            first = months.stop
    kept = [ira for ira in household.all(Ira) if ira.moves.get(year) != "conversion"]
    accounts: list[Ira | PlanAccount] = [*kept, *household.all(PlanAccount)]
    for paid in (each for account in accounts for each in account.distributions(year)):
        if paid.day.month == month and not (_NO_CASH & set(paid.code) or paid.appreciation):
            yield deposit(paid, "retirement", paid.day.day, 0, 1)


def _from_government(
    household: Household, year: int, month: int, withheld: Withheld, habits: Stream
) -> Iterator[Transaction]:
    for payment in household.all(GovernmentPayment):
        paid, person, payer = payment.paid(year), payment.person, payment.payer.name
        rest = sum(paid.values()) - paid.get("market_gain", 0) - withheld(payment)
        if _UNEMPLOYMENT in paid:
            [claim] = (each for each in household.all(UnemploymentClaim) if each.person is person)
            days, net = [d for d in claim.paydays if d.year == year], paid[_UNEMPLOYMENT]
            net -= withheld(payment)
            rest -= net
            for number, day in enumerate(days):
                if day.month == month:
                    day, cents = posted(year, month, day.day), instalment(net, number, len(days))
                    yield Transaction(day, "unemployment", cents, payer, person=person)
        is_refund, when = "state_tax_refund" in paid, habits.child(payer, year)
        if month == (when.between(3, 5) if is_refund else when.between(1, 12)):
            day = when.pick(open_days(year, month))
            yield Transaction(
                day, "tax refund" if is_refund else "payment", rest, payer, "", person
            )


def _takings(account: MerchantAccount, year: int, month: int) -> Iterator[Transaction]:
    """Paid out in full, week by week. The fees and any tax are taken afterwards."""
    gross, name = account.takings(year).months[month - 1], account.processor.name
    stream, last_day = account.stream.child("payouts", year, month), open_days(year, month)[-1]
    weights = [stream.between(700, 1300) for _ in range(_PAYOUTS_A_MONTH)]
    shares = [gross * weight // sum(weights) for weight in weights]
    shares[0] += gross - sum(shares)
    for week, cents in enumerate(shares):
        yield Transaction(
            posted(year, month, 5 + 7 * week), "takings", cents, name, account.account
        )
    yield Transaction(last_day, "bill", -percent_of(gross, _CARD_FEE_PERCENT), name)
    if account.is_backup_withheld:
        yield Transaction(last_day, "withholding", -percent_of(gross, BACKUP_WITHHOLDING), name)


def _share(stream: Stream, cents: int, month: int) -> int:
    """One month's, of uneven shares that add up to the year's."""
    weights = [stream.between(400, 1600) for _ in range(12)]
    before, total = sum(weights[: month - 1]), sum(weights)
    return cents * (before + weights[month - 1]) // total - cents * before // total


def _from_business(
    household: Household, business: Business, year: int, month: int, withheld: Withheld
) -> Iterator[Transaction]:
    days, direct = open_days(year, month), business.receipts(year)
    stream = business.stream.child("bank", year, month)
    for client in (each for each in household.all(Client) if each.business is business):
        direct -= client.pay[year]
        cents = _share(
            client.stream.child("bank", year), client.pay[year] - withheld(client), month
        )
        yield Transaction(stream.pick(days), "payment", cents, client.payer.name, "", client.person)
    for account in (each for each in household.all(MerchantAccount) if each.business is business):
        direct -= account.gross[year]
        yield from _takings(account, year, month)
    direct = _share(business.stream.child("direct", year), max(direct, 0), month)
    count = 1 + min(direct // 1_500_00, 3)
    for cents in divided(stream, direct, count) if direct else ():
        yield Transaction(stream.pick(days), "customer", cents, name_of(stream, "customer"))
    habits = business.stream.child("card")
    costs = _share(business.stream.child("spent", year), business.expenses(year), month)
    day, issuer = posted(year, month, habits.between(22, 28)), name_of(habits, "card")
    yield Transaction(day, "business card", -costs, issuer, habits.digits(4))


def _other_income(
    household: Household, year: int, month: int, withheld: Withheld
) -> Iterator[Transaction]:
    """Rent comes each month, royalties each quarter, and anything else once."""
    for income in household.all(OtherIncome):
        paid, habits = income.paid(year), income.stream.child("bank")
        day, once = posted(year, month, habits.between(2, 12)), [habits.between(1, 12)]
        months = range(1, 13) if "rents" in paid else (3, 6, 9, 12) if "royalties" in paid else once
        if month in months:
            net = sum(paid.values()) - withheld(income)
            cents = instalment(net, months.index(month), len(months))
            yield Transaction(day, "payment", cents, income.payer.name, person=income.person)


def income(
    household: Household, year: int, month: int, withheld: Withheld, habits: Stream
) -> Iterator[Transaction]:
    """With the costs of a business. Some may be of no cents."""
    yield from _pay(household, year, month)
    yield from _retirement(household, year, month, withheld)
    yield from _from_government(household, year, month, withheld, habits)
    yield from _other_income(household, year, month, withheld)
    for business in household.all(Business):
        yield from _from_business(household, business, year, month, withheld)
