"""The lots that an account sells in a year, each bought and sold at the market's price."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from generator.core.stream import Stream
from generator.household.investments.holdings import Holding
from generator.world.amounts import part_of
from generator.world.securities import FACE_VALUE, KINDS, Security, security, trading_day
from generator.world.tax import YEARS

_SHARE = 1000  # quantities are in thousandths of a share, and so a bond's is its face in dollars
_WASH_DAYS = 30
# No loss of the tax years can be washed by a purchase made up to this day.
_HOLDINGS_BOUGHT_BY = date(YEARS[0] - 1, 11, 30)
_LAST_OLD_PURCHASE = date(2010, 12, 31)
# What is bought only to be sold pays no dividend.
_TRADED = {"growth stock": 70, "growth fund": 24, "gold trust": 4, "opportunity fund": 2}
_PLAINLY_TRADED = {"growth stock": 74, "growth fund": 26}
_AGES = {"months": 44, "years": 50, "decades": 5, "unknown": 1}
_LOTS_IN_AN_ORDER = {1: 52, 2: 22, 3: 12, 5: 9, 9: 5}


class Sale(NamedTuple):
    security: Security
    quantity: int  # thousandths of a share, or a bond's face value in dollars
    code: str  # of Form 8949: A or B if short-term, D or E if long-term, X if nobody knows
    bought: date | None  # none if it is unknown, or if there were several purchases
    sold: date
    proceeds: int
    basis: int | None
    market_discount: int = 0
    wash_sale: int = 0  # the loss that is disallowed, because shares were bought back
    bought_back: date | None = None  # the day of that purchase
    is_takeover: bool = False

    @property
    def gain(self) -> int | None:
        return None if self.basis is None else self.proceeds - self.basis + self.wash_sale


def _code(sold: Security, bought_on: date, sold_on: date) -> str:
    anniversary = (bought_on.year + 1, bought_on.month, bought_on.day)
    covered_from = KINDS[sold.kind].covered_from
    is_covered = covered_from is not None and bought_on.year >= covered_from
    if (sold_on.year, sold_on.month, sold_on.day) > anniversary:
        return "D" if is_covered else "E"
    return "A" if is_covered else "B"


def _market_discount(sale: Sale) -> int:
    """What a bond bought well under its face value has earned of the difference, day by day."""
    if not (sale.security.matures and sale.bought and sale.basis):
        return 0
    face, matures = FACE_VALUE * sale.quantity // _SHARE, date(sale.security.matures, 7, 1)
    discount, days = face - sale.basis, (matures - sale.bought).days
    if discount < face * (days // 365) // 400:  # under a quarter per cent a year counts as none
        return 0
    return max(min(discount * (sale.sold - sale.bought).days // days, sale.gain or 0), 0)


@dataclass
class Trader:
    """Draws one account's sales of one year."""

    stream: Stream
    year: int
    usual: int  # the worth of a lot
    commission: int
    sells_fractions: bool
    unused: Iterator[int]  # numbers of securities that the account trades at no other time
    is_plain: bool = False  # it trades only growth stocks and funds, and every basis is known

    def sales(self, count: int, holdings: Sequence[Holding], washes: bool) -> list[Sale]:
        """`count` lots, or one more where the last is a wash sale with its replacement."""
        stream, sales = self.stream, list[Sale]()
        untouched = stream.shuffled(holdings)
        while (left := count - len(sales)) > 0:
            if untouched and stream.chance(40):
                sales += self.trimming(untouched.pop(), left)
            elif washes and stream.chance(25):
                sales += self._wash_sale()
            else:
                sales += self._position(left)
        return sales

    def trimming(self, holding: Holding, most: int) -> list[Sale]:
        """Some lots of a lasting holding."""
        stream, sold, sales = self.stream, self._any_day(), []
        count = min(stream.weighted(_LOTS_IN_AN_ORDER), most)
        for _ in range(count):
            cents = part_of(stream, holding.value, 5, 40) // count
            if sold.month > 2 and stream.chance(30):
                # Not in January, which would wash a loss of the December before.
                bought = trading_day(stream, date(self.year, 2, 1), sold - timedelta(1))
                sales.append(self._sale(holding.security, cents, bought, sold))
            else:
                sales.append(self._aged(holding.security, cents, sold, _HOLDINGS_BOUGHT_BY))
        return sales

    def quick_trade(self) -> Sale:
        """Held for a few days, over which the price hardly moved."""
        sold = trading_day(self.stream, date(self.year, 2, 1), date(self.year, 12, 31))
        bought = trading_day(self.stream, sold - timedelta(14), sold - timedelta(1))
        return self._sale(self._new("growth stock"), self.usual, bought, sold)

    def long_term_loss(self) -> Sale:
        while True:
            sold = self._any_day()
            bought = trading_day(self.stream, sold - timedelta(700), sold - timedelta(370))
            sale = self._sale(self._new("growth stock"), self.usual, bought, sold)
            if (sale.gain or 0) < 0:
                return sale

    def one_large_position(self) -> list[Sale]:
        """Short-term lots, of which one security's are nearly all."""
        stock, sold, stream = self._new("growth stock"), self._any_day(), self.stream
        cents = max(self.usual, 8_000_00)  # so that even one share of the other is a small part

        def lot(of: Security, least: int, most: int) -> Sale:
            bought = trading_day(stream, sold - timedelta(362), sold - timedelta(1))
            return self._sale(of, part_of(stream, cents, least, most), bought, sold)

        return [*(lot(stock, 80, 130) for _ in range(3)), lot(self._new("growth fund"), 6, 16)]

    def _new(self, kind: str) -> Security:
        return security(kind, next(self.unused))

    def _any_day(self) -> date:
        return trading_day(self.stream, date(self.year, 1, 1), date(self.year, 12, 31))

    def _size(self) -> int:
        return self.stream.skewed(self.usual // 4, 2 * self.usual)

    def _position(self, most: int) -> list[Sale]:
        """All of a security's lots, sold in one order or several."""
        stream = self.stream
        sold = self._new(stream.weighted(_PLAINLY_TRADED if self.is_plain else _TRADED))
        days = sorted(self._any_day() for _ in range(stream.weighted({1: 70, 2: 22, 4: 8})))
        # Shares that are kept past a loss would wash it, if they had been bought just before.
        bought_by = days[0] - timedelta(_WASH_DAYS + 1 if len(days) > 1 else 1)
        lots = [day for day in days for _ in range(stream.weighted(_LOTS_IN_AN_ORDER))][:most]
        sales = [self._aged(sold, self._size(), day, bought_by) for day in lots]
        if len(days) == 1 and sold.kind == "growth stock" and stream.chance(2):
            return [sale._replace(is_takeover=True) for sale in sales]
        return sales

    def _aged(self, security: Security, cents: int, sold: date, bought_by: date) -> Sale:
        """A lot that was bought months, years or decades before."""
        stream, listed = self.stream, date(KINDS[security.kind].listed, 1, 2)
        age = stream.weighted(_AGES)
        is_old = age in ("decades", "unknown") and listed < _LAST_OLD_PURCHASE
        if is_old:
            first, last = listed, _LAST_OLD_PURCHASE
        elif age == "months" and (bought_by - sold).days > -350:
            first, last = sold - timedelta(362), bought_by
        else:
            last = min(sold - timedelta(368), bought_by)
            first = max(last - timedelta(stream.skewed(30, 4000)), listed)
        sale = self._sale(security, cents, trading_day(stream, first, last), sold)
        if is_old and not self.is_plain and (age == "unknown" or stream.chance(25)):
            sale = sale._replace(basis=None)
            return sale._replace(code="X", bought=None) if age == "unknown" else sale
        if sale.quantity >= 2 * _SHARE and not security.matures and stream.chance(7):
            again = self._sale(security, cents, trading_day(stream, first, last), sold)
            if again.code == sale.code and again.bought != sale.bought:
                return sale._replace(
                    bought=None, basis=((sale.basis or 0) + (again.basis or 0)) // 2
                )
        return sale

    def _sale(self, security: Security, cents: int, bought: date, sold: date) -> Sale:
        """A lot worth about `cents`, and at least one share."""
        price = security.price_on(sold)
        quantity = max(cents * _SHARE // price, _SHARE)
        if not (self.sells_fractions and security.kind.endswith("fund")):
            quantity -= quantity % _SHARE
        value = (quantity * price + _SHARE // 2) // _SHARE
        cost = (quantity * security.price_on(bought) + _SHARE // 2) // _SHARE
        fee, code = min(self.commission, value // 200), _code(security, bought, sold)
        sale = Sale(security, quantity, code, bought, sold, value - fee, cost + fee)
        return sale._replace(market_discount=_market_discount(sale)) if security.matures else sale

    def _wash_sale(self) -> list[Sale]:
        """A loss on shares that were bought back within 30 days, and the sale of those too.

        After a long-term loss they are kept, since they would inherit a term that their own
        dates do not show.
        """
        stream, year = self.stream, self.year
        bought_in = year - 2 if stream.chance(15) else year
        while True:
            stock = self._new("growth stock")
            sold = trading_day(stream, date(year, 3, 1), date(year, 10, 31))
            bought_by = sold.replace(year=bought_in) - timedelta(_WASH_DAYS + 1)
            bought = trading_day(stream, date(bought_in, 1, 1), bought_by)
            loser = self._sale(stock, self._size(), bought, sold)
            if (loss := -(loser.gain or 0)) > 0:
                break
        back = trading_day(stream, sold + timedelta(1), sold + timedelta(_WASH_DAYS))
        last = trading_day(stream, back + timedelta(1), date(year, 12, 31))
        shares = loser.quantity // _SHARE
        replaced = shares if stream.chance(50) else stream.between(1, shares)
        disallowed = max(loss * replaced // shares, 1)
        loser = loser._replace(wash_sale=disallowed, bought_back=back)
        if bought_in < year:
            return [loser]
        replacement = self._sale(stock, replaced * stock.price_on(last), back, last)
        return [loser, replacement._replace(basis=(replacement.basis or 0) + disallowed)]
