"""The trades that people carry on for themselves: who pays them, and how."""

from collections.abc import Mapping
from typing import NamedTuple

from generator.world.firms import FirmKind
from generator.world.tables import table

# Each month's weight in a year's takings.
_EVEN = (9, 9, 10, 10, 10, 10, 10, 10, 10, 10, 10, 11)
_SUMMER = (2, 2, 6, 12, 16, 17, 16, 15, 13, 11, 6, 3)
_HOLIDAYS = (7, 7, 8, 8, 9, 8, 8, 9, 9, 11, 17, 22)

FEES = "nonemployee_compensation"  # what most clients pay


class Trade(NamedTuple):
    name: str
    weight: int  # how common it is
    most_receipts: int | None  # in a year, for one person; None where it can grow without limit
    expense_percent: int
    clients: Mapping[FirmKind, int]  # the firms that hire it, with weights
    card_percent: int  # the part of its receipts that comes by card or through an app
    merchant_code: str
    usual_sale: int
    tip_codes: tuple[str, ...] = ()  # the Treasury's, for it and for work that goes with it
    season: tuple[int, ...] = _EVEN
    # With weights, what a kind of client pays for, where that is not always `FEES`.
    paid_for: Mapping[FirmKind, Mapping[str, int]] = {}

    @property
    def activity(self) -> str:
        """As its owner would describe it on a tax return."""
        return str(table("trades")[self.name]["activity"])

    @property
    def industry_code(self) -> str:
        return str(table("trades")[self.name]["code"])

    @property
    def cost_weights(self) -> dict[str, int]:
        return dict(table("trades")[self.name]["costs"])

    def clients_paying_fees(self) -> dict[FirmKind, int]:
        return {
            kind: weight
            for kind, weight in self.clients.items()
            if FEES in self.paid_for.get(kind, [FEES])
        }


# fmt: off
CONSULTING = Trade("consulting", 20, None, 18, {"employer": 5, "business": 4, "law_firm": 1},
                   0, "7392", 900_00)
CONSTRUCTION = Trade("construction", 12, None, 48, {"property_manager": 3, "employer": 1},
                     0, "1520", 1_400_00, season=_SUMMER)
DIRECT_SELLING = Trade("direct selling", 3, 60_000_00, 55, {"business": 1}, 25, "5963", 60_00,
                       paid_for={"business": {FEES: 3, "other_income": 2}})
GIG_WORK = Trade("gig work", 10, 90_000_00, 40, {"gig_platform": 1}, 55, "4215", 16_00,
                 ("804", "802"), paid_for={"gig_platform": {FEES: 2, "other_income": 1}})
FARMING = Trade("farming", 2, None, 72, {"crop_insurer": 2, "farm_cooperative": 1}, 0, "5499",
                28_00, season=_SUMMER, paid_for={"crop_insurer": {"crop_insurance_proceeds": 1}})
FISHING = Trade("fishing", 2, 300_000_00, 45, {"seafood": 1}, 0, "5499", 45_00, season=_SUMMER,
                paid_for={"seafood": {"fishing_boat_proceeds": 4, "fish_purchased": 4, FEES: 1}})
TRADES = (
    CONSULTING, CONSTRUCTION, DIRECT_SELLING, GIG_WORK, FARMING, FISHING,
    Trade("writing and design", 12, 250_000_00, 15, {"publisher": 2, "business": 3},
          0, "7333", 450_00),
    Trade("photography", 4, 200_000_00, 35, {"business": 3, "publisher": 1}, 40, "7221", 350_00),
    Trade("tutoring", 4, 90_000_00, 12, {"school_district": 1, "college": 1}, 45, "8299", 70_00),
    Trade("music", 3, 120_000_00, 30, {"restaurant": 2, "hotel": 1}, 0, "7929", 300_00, ("206",)),
    Trade("hairdressing", 4, 160_000_00, 35, {"salon": 1}, 70, "7230", 65_00, ("603", "605")),
    Trade("massage", 2, 140_000_00, 30, {"salon": 2, "hotel": 1}, 65, "7297", 95_00,
          ("602", "601")),
    Trade("landscaping", 4, 400_000_00, 45, {"property_manager": 1}, 35, "0780", 180_00,
          ("402", "401"), _SUMMER),
    Trade("catering", 3, None, 65, {"employer": 2, "business": 1}, 75, "5811", 140_00),
    Trade("retail", 8, None, 62, {"business": 1}, 90, "5999", 55_00, season=_HOLIDAYS),
    Trade("physical therapy", 5, None, 35, {"health_insurer": 4, "clinic": 1}, 25, "8049", 110_00,
          paid_for={"health_insurer": {"medical_payments": 1}}),
    Trade("law", 1, None, 35, {"insurer": 1, "business": 1}, 0, "8111", 750_00,
          paid_for={"insurer": {"attorney_proceeds": 1}}),
)
# fmt: on
BY_WEIGHT = tuple(trade for trade in TRADES for _ in range(trade.weight))

# Gig work goes by the platform's name: its merchant code and tip codes. Others are for deliveries.
_PLATFORMS = {
    "Rides": ("4121", ("802", "804")),
    "Mobility": ("4121", ("802", "804")),
    "Pet Sitting": ("7299", ("506",)),
    "Stays": ("7349", ("407",)),
    "Tasks": ("7299", ("401",)),
    "Freelance": ("7399", ()),
}


def as_done_for(trade: Trade, firm_name: str) -> Trade:
    """The trade, with the codes of the work that this firm pays for."""
    for word, (merchant_code, tip_codes) in _PLATFORMS.items() if trade is GIG_WORK else ():
        if word in firm_name:
            return trade._replace(merchant_code=merchant_code, tip_codes=tip_codes)
    return trade
