"""Self-employment, as a living or on the side: a business, its clients and its card takings."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple, Self

from msgspec import Struct

from generator.core.stream import Stream
from generator.core.values import percent_of
from generator.household import trades
from generator.household.household import Demand, Holder, Household
from generator.household.people import Person
from generator.household.trades import FEES, Trade
from generator.world.amounts import LARGE_AMOUNT, just_under, part_of, sometimes
from generator.world.firms import Firm, FirmKind, firm
from generator.world.identifiers import account_number
from generator.world.tax import YEARS, constants

FARM_TAGS = frozenset({"confusable", "several-states"})  # on a 1099-G, only farm payments suit them
_PERCENT_IN_BUSINESS = {"self-employed": 100, "employee": 9, "homemaker": 8, "retired": 3}
_OLDEST_IN_BUSINESS = 78
_NETWORK_PAYMENTS = 200  # after 2024, a network reports only more payments than this
_FIRST_YEAR_OF_TIPS = 2026  # before it, payers did not report tips and overtime apart
# Per cent of clients in the home state. Other trades work in person.
_LOCAL_CLIENTS = {"gig work": 10, "direct selling": 10, "consulting": 60, "writing and design": 50}
_PASS_ON_TIPS = ("salon", "hotel", "restaurant", "gig_platform")
_NOT_FOR_WORK = ("other_income", "crop_insurance_proceeds")
_LEAST_DIRECT_SALES = 5_000_00
_LEAST_DIRECTORS_FEES = 15_000_00


def _reserve(demand: Demand | None) -> int:
    """Receipts set aside for a demanded statement. Four fifths of them are enough to report."""
    if demand is None:
        return 0
    return 7 * LARGE_AMOUNT // 4 if "large-amounts" in demand.tags else 2_800_00


def is_backup_withheld(holder: Holder) -> bool:
    """Rare. It is common under `several-states`, so that both states' tax boxes get filled."""
    return holder.stream.chance(40 if "several-states" in holder.tags else 1.5)


class Business(Struct, frozen=True):
    """A person has one at most. Receipts that no client or card accounts for came with no form."""

    person: Person
    trade: Trade
    usual_receipts: Mapping[int, int]  # by year
    reserved: int  # further receipts in each year, for the statements that are demanded
    expense_percent: Mapping[int, int]  # by year
    stream: Stream

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        for person in household.people:
            has_one = stream.chance(_PERCENT_IN_BUSINESS[person.occupation])
            demands = household.demanded(person, "1099-nec", "1099-k")
            farms = any(FARM_TAGS & each.tags for each in household.demanded(person, "1099-g"))
            if demands or farms or (has_one and person.age(YEARS[0]) <= _OLDEST_IN_BUSINESS):
                yield cls._of(person, stream.child(person.number), demands, farms)

    @classmethod
    def _of(cls, person: Person, stream: Stream, demands: list[Demand], farms: bool) -> Self:
        profit = stream.skewed(3_000_00, max(person.income // 3, 12_000_00))
        if person.occupation == "self-employed":
            profit = person.income
        reserved = sum([_reserve(demand) for demand in demands])
        needs_cards = any(demand.form == "1099-k" for demand in demands)
        while True:
            trade = trades.FARMING if farms else stream.pick(trades.BY_WEIGHT)
            receipts = profit * 100 // (100 - trade.expense_percent)
            fits = trade.most_receipts is None or max(receipts, reserved) <= trade.most_receipts
            if farms or (fits and (trade.card_percent or not needs_cards)):
                break
        usual = max(receipts - reserved, receipts // 10)
        return cls(
            person,
            trade,
            {year: part_of(stream, usual, 85, 115) for year in YEARS},
            reserved,
            {year: trade.expense_percent + stream.between(-4, 4) for year in YEARS},
            stream,
        )

    @property
    def earns_only_fees(self) -> bool:
        """Whether all that its clients can pay belongs on a 1099-NEC."""
        return not self.trade.paid_for and self.trade is not trades.CONSULTING

    def receipts(self, year: int) -> int:
        return self.usual_receipts[year] + self.reserved

    def expenses(self, year: int) -> int:
        return percent_of(self.receipts(year), self.expense_percent[year])

    def costs(self, year: int) -> dict[str, int]:
        """The expenses by kind. `goods` is the cost of those sold."""
        habits, stream = self.stream.child("costs"), self.stream.child("costs", year)
        weights = {
            kind: weight * habits.between(60, 140) * stream.between(85, 115)
            for kind, weight in self.trade.cost_weights.items()
        }
        expenses, total = self.expenses(year), sum(weights.values())
        costs = {kind: expenses * weight // total for kind, weight in weights.items()}
        costs[next(iter(costs))] += expenses - sum(costs.values())
        return costs

    def stock(self, year: int) -> int:
        """The cost of the goods in hand when the year ends."""
        goods = self.costs(max(year, YEARS[0])).get("goods")
        return part_of(self.stream.child("stock", year), goods, 5, 15) if goods else 0

    def profit(self, year: int) -> int:
        """Never a loss."""
        return self.receipts(year) - self.expenses(year)

    def portion(self, holder: Holder, percent: int) -> dict[int, int]:
        """By year, what one pays of `holder.of` who together bring at most `percent` of it."""
        stream, reserve = holder.stream, _reserve(holder.demand)
        size = percent * stream.between(55 if holder.number else 90, 100) // holder.of
        return {
            year: part_of(stream, usual * size // 10_000 + reserve, 80, 100)
            for year, usual in self.usual_receipts.items()
        }


def _holders(
    household: Household, stream: Stream, form: str, counts: Mapping[bool, Mapping[int, int]]
) -> Iterator[tuple[Business, Holder]]:
    """`counts` weighs how many a business has, by whether its trade commonly takes cards."""
    businesses = {each.person.number: each for each in household.all(Business)}

    def how_many(person: Person) -> int:
        business = businesses.get(person.number)
        return stream.weighted(counts[business.trade.card_percent > 0]) if business else 0

    for holder in household.holders(stream, how_many, form) if businesses else ():
        yield businesses[holder.person.number], holder


def _tip_codes(stream: Stream, trade: Trade) -> tuple[str, ...]:
    """Of the payers that pass tips on, a few name a second occupation."""
    return trade.tip_codes[: stream.weighted({0: 40, 1: 45, 2: 15})]


class Client(Struct, frozen=True):
    """A firm that pays a business directly."""

    business: Business
    payer: Firm
    account: str | None
    purpose: str  # what it pays for, by the name of the box that reports it
    pay: Mapping[int, int]  # by year; 0 when it gave no work
    tip_codes: tuple[str, ...]
    is_backup_withheld: bool
    stream: Stream
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        counts = {False: {1: 35, 2: 35, 3: 20, 4: 10}, True: {0: 25, 1: 50, 2: 25}}
        for business, holder in _holders(household, stream, "1099-nec", counts):
            own, trade = holder.stream, business.trade
            kinds = trade.clients_paying_fees() if holder.demand else trade.clients
            payer = household.firm(holder, kinds, local=_LOCAL_CLIENTS.get(trade.name, 100))
            purpose = own.weighted(trade.paid_for.get(payer.kind, {FEES: 1}))
            is_for_a_loss = purpose == "crop_insurance_proceeds"
            pay = business.portion(holder, 25 if is_for_a_loss else 100 - trade.card_percent)
            if not holder.demand and own.chance(25):
                pay[own.pick((YEARS[0], YEARS[-1]))] = 0
            if purpose == FEES and trade is not trades.GIG_WORK and own.chance(45):
                pay = {year: cents - cents % 25_00 for year, cents in pay.items()}
            tip_codes = _tip_codes(own, trades.as_done_for(trade, payer.name))
            yield cls(
                business=business,
                payer=payer,
                account=sometimes(own, 55, account_number(own)),
                purpose=FEES if holder.demand else purpose,
                pay=pay,
                tip_codes=tip_codes if payer.kind in _PASS_ON_TIPS else (),
                is_backup_withheld=is_backup_withheld(holder) and purpose != "fish_purchased",
                stream=own,
                demand=holder.demand,
            )

    @property
    def person(self) -> Person:
        return self.business.person

    def sells_for_resale(self, year: int) -> bool:
        """Whether it supplied a direct seller with enough goods to report."""
        is_direct = self.business.trade is trades.DIRECT_SELLING
        return is_direct and self.business.expenses(year) >= _LEAST_DIRECT_SALES

    def paid(self, year: int) -> dict[str, int]:
        """By the names of the boxes. Tips, overtime and a golden parachute are parts of the pay."""
        pay, trade = self.pay[year], self.business.trade
        amounts = {self.purpose: pay}
        if pay and year >= _FIRST_YEAR_OF_TIPS:
            stream = self.stream.child("parts", year)
            if self.tip_codes:
                amounts["cash_tips"] = part_of(stream, pay, 5, 35)
            if trade in (trades.CONSTRUCTION, trades.GIG_WORK) and stream.chance(15):
                amounts["overtime_compensation"] = part_of(stream, pay, 1, 9)
        if trade is trades.CONSULTING and pay >= _LEAST_DIRECTORS_FEES:
            amounts |= self._directors_pay(year)
        return amounts

    def _directors_pay(self, year: int) -> dict[str, int]:
        """Some consultants sit on a client's board, which brings deferred pay or a parachute."""
        stream = self.stream.child("board")
        name = stream.weighted(
            {
                "": 50,
                "golden_parachute": 25,
                "section_409a_deferrals": 10,
                "nonqualified_deferred_compensation": 15,
            }
        )
        only_year = year if name == "section_409a_deferrals" else stream.pick(YEARS)
        if not name or year != only_year:
            return {}
        return {name: part_of(stream, self.pay[year], 20, 45)}


class Takings(NamedTuple):
    """A year of payments through one account, before fees and refunds."""

    months: tuple[int, ...]
    payments: int
    card_not_present: int
    tips: int


class MerchantAccount(Struct, frozen=True):
    """Where a business takes cards, or is paid through an app or a marketplace."""

    business: Business
    processor: Firm
    account: str
    is_network: bool  # an app or a marketplace, as against a card processor
    gross: Mapping[int, int]  # by year
    usual_sale: int
    is_backup_withheld: bool
    long_names: bool
    stream: Stream
    demand: Demand | None

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        counts = {False: {0: 1}, True: {0: 5, 1: 80, 2: 15}}
        for business, holder in _holders(household, stream, "1099-k", counts):
            own, trade = holder.stream, business.trade
            gross = business.portion(holder, trade.card_percent)
            sale = part_of(own, trade.usual_sale, 70, 140)
            is_gig = trade is trades.GIG_WORK and not holder.demand
            is_network = own.chance(45) or is_gig
            # A card processor reports any sum, so it can meet any demand.
            years = holder.demand.years if holder.demand else ()
            is_network &= all(_network_reports(gross[year], sale, year) for year in years)
            kind: FirmKind = "gig_platform" if is_gig else "payment_processor"
            yield cls(
                business=business,
                processor=household.firm(holder, {kind: 1}, local=10),
                account=account_number(own),
                is_network=is_network,
                gross=gross,
                usual_sale=sale,
                is_backup_withheld=is_backup_withheld(holder),
                long_names=household.long_names,
                stream=own,
                demand=holder.demand,
            )

    @property
    def _trade(self) -> Trade:
        return trades.as_done_for(self.business.trade, self.processor.name)

    @property
    def merchant_code(self) -> str:
        return self._trade.merchant_code

    @property
    def tip_codes(self) -> tuple[str, ...]:
        return _tip_codes(self.stream.child("tips"), self._trade)

    @property
    def settlement_bank(self) -> Firm | None:
        """The bank for which the processor pays out, unless it settles payments itself."""
        stream = self.stream.child("settlement")
        return firm(stream, "bank", long_name=self.long_names) if stream.chance(15) else None

    def is_reported(self, year: int) -> bool:
        is_forced = self.is_backup_withheld or not self.is_network
        return is_forced or _network_reports(self.gross[year], self.usual_sale, year)

    def takings(self, year: int) -> Takings:
        tags = self.demand.tags if self.demand else ()
        habits, stream = self.stream.child("habits"), self.stream.child("takings", year)
        gross, season = self.gross[year], self.business.trade.season
        closes_in_winter = habits.chance(15) or "zero-vs-blank" in tags
        closed = habits.between(2, 4) if closes_in_winter else 0
        # Fine enough that two months do not come out equal to the cent.
        weights = [usual * stream.between(700_000, 1_300_000) for usual in season[closed:]]
        total = sum(weights)
        months = [0] * closed + [gross * weight // total for weight in weights]
        months[-1] += gross - sum(months)
        not_present = gross if self.is_network else part_of(stream, gross, 3, 70)
        if "confusable" in tags:
            not_present = just_under(stream, gross)
        elif habits.chance(25):
            not_present = 0
        has_tips = year >= _FIRST_YEAR_OF_TIPS and self.tip_codes
        tips = part_of(stream, gross, 4, 18) if has_tips else 0
        payments = sum([-(-cents // self.usual_sale) for cents in months])
        return Takings(tuple(months), payments, not_present, tips)


def reported_earnings(household: Household, business: Business, year: int) -> int:
    """The receipts that the year's forms show as pay for work."""
    least = constants(year).thresholds.nonemployee_pay
    clients = [each for each in household.all(Client) if each.purpose not in _NOT_FOR_WORK]
    accounts = [each for each in household.all(MerchantAccount) if each.is_reported(year)]
    pay = [each.pay[year] for each in clients if each.business is business]
    takings = [each.gross[year] for each in accounts if each.business is business]
    return sum([cents for cents in pay if cents >= least]) + sum(takings)


def _network_reports(gross: int, usual_sale: int, year: int) -> bool:
    has_enough_payments = year == 2024 or gross // usual_sale > _NETWORK_PAYMENTS
    return has_enough_payments and gross > constants(year).thresholds.payment_network
