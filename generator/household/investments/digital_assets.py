"""An account with a broker of digital assets. It sells once, in the last tax year."""

from collections.abc import Iterator
from datetime import date, timedelta
from typing import NamedTuple, Self

from generator.core.stream import Stream
from generator.household.accounts import Account, opened
from generator.household.household import Household
from generator.household.people import Person
from generator.world.amounts import LARGE_AMOUNT, part_of
from generator.world.identifiers import account_number
from generator.world.tax import YEARS
from generator.world.tokens import TOKENS_OF_A_KIND, Token, TokenKind, token

_UNIT = 100_000_000  # quantities have eight decimals
_COVERED_FROM = date(2026, 1, 1)  # a broker reports the basis of what it bought from this day
_KINDS: dict[TokenKind, int] = {"coin": 89, "stablecoin": 8, "nft": 3}
# A year's sales of these are reported in one sum, and only above these amounts.
_REPORTED_ABOVE = {"stablecoin": 10_000_00, "nft": 600_00}


class TokenSale(NamedTuple):
    token: Token
    kind: TokenKind
    quantity: int
    proceeds: int
    sold: date | None = None  # none for a sum of several sales
    bought: date | None = None  # this and the basis are none where the broker does not know them
    basis: int | None = None
    transferred_in: date | None = None  # from a wallet, or from another broker
    transactions: int = 1
    is_for_cash: bool = True  # otherwise it was swapped for another asset

    @property
    def units(self) -> str:
        whole, fraction = divmod(self.quantity, _UNIT)
        return f"{whole}.{fraction:08}" if fraction else str(whole)

    @property
    def is_covered(self) -> bool:
        return not self.transferred_in and self.bought is not None and self.bought >= _COVERED_FROM


class DigitalAssetAccount(Account, frozen=True):
    number: str
    owners_income: int

    @classmethod
    def draw(cls, household: Household, stream: Stream) -> Iterator[Self]:
        def how_many(person: Person) -> int:
            age = person.age(YEARS[0])
            return stream.binomial(2, 2.2 if age < 45 else 1 if age < 65 else 0.2)

        for holder in household.holders(stream, how_many, "1099-da"):
            firm = household.firm(holder, {"digital_asset_broker": 1}, local=5)
            members = opened(household, holder, firm)
            members["joint_holder"] = None  # such brokers open no joint accounts
            yield cls(
                **members,
                number=account_number(holder.stream),
                owners_income=household.income,
            )

    def sale(self, year: int) -> TokenSale | None:
        if year < _COVERED_FROM.year:
            return None
        stream = self.stream.child("sale", year)
        kind: TokenKind = "coin" if "confusable" in self.tags else stream.weighted(_KINDS)
        asset = token(kind, stream.below(TOKENS_OF_A_KIND))
        proceeds = stream.skewed(60_00, max(self.owners_income // 8, 3_000_00))
        if "large-amounts" in self.tags:
            proceeds = stream.skewed(2 * LARGE_AMOUNT, 5 * LARGE_AMOUNT)
        if kind == "coin":
            quantity = proceeds * _UNIT // part_of(stream, asset.price, 75, 125)
            return self._of_one_lot(TokenSale(asset, kind, quantity, proceeds), stream, year)
        proceeds, count = proceeds + 2 * _REPORTED_ABOVE[kind], stream.skewed(2, 60)
        quantity = count * _UNIT if kind == "nft" else proceeds * _UNIT // asset.price
        return TokenSale(asset, kind, quantity, proceeds, transactions=count)

    def _of_one_lot(self, sale: TokenSale, stream: Stream, year: int) -> TokenSale:
        """These markets never close, so any day will do."""
        days = stream.between(20, 364)
        sold = date(year, 1, 1) + timedelta(days)
        sale = sale._replace(sold=sold, is_for_cash=stream.chance(80))
        if "confusable" in self.tags:
            bought = sold - timedelta(stream.between(1, 20))
            return sale._replace(bought=bought, basis=part_of(stream, sale.proceeds, 94, 95))
        origin = stream.weighted({"this year": 42, "earlier": 42, "elsewhere": 16})
        if origin == "elsewhere":
            return sale._replace(transferred_in=sold - timedelta(stream.skewed(1, 700)))
        if origin == "this year":
            held, percents = stream.between(1, days), (65, 140)
        elif stream.chance(50):  # the broker gives no more than it must
            return sale
        else:
            held, percents = days + stream.skewed(10, 2_000), (15, 150)
        basis = part_of(stream, sale.proceeds, *percents)
        return sale._replace(bought=sold - timedelta(held), basis=basis)
