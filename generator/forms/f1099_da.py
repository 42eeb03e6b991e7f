"""Form 1099-DA, Digital Asset Proceeds From Broker Transactions."""

from collections.abc import Iterator
from datetime import date

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms.ticks import tick

# The Form 8949 code, by whether the basis is reported and whether the term is long.
_CODES = {(True, False): "G", (False, False): "H", (True, True): "J", (False, True): "K"}
_UNKNOWN_TERM = "Y"
_SUMMED = ("aggregate_stablecoins", "aggregate_nfts")


def each(household: p.Household, year: int) -> Iterator[p.Source]:
    return (shared.source(account, "1099-da") for account in household.all(p.DigitalAssetAccount))


def _is_long(bought: date, sold: date) -> bool:
    return (sold.year, sold.month, sold.day) > (bought.year + 1, bought.month, bought.day)


def _lot_boxes(sale: p.TokenSale, sold: date) -> dict[str, p.Value]:
    values: dict[str, p.Value] = {
        "form_8949_code": _UNKNOWN_TERM,
        "date_acquired": sale.bought,
        "date_sold": sold,
        "cost_basis": sale.basis,
        "noncovered": not sale.is_covered,
        "gross_proceeds": True,
        "only_cash": sale.is_for_cash,
    }
    if sale.bought:
        is_long = _is_long(sale.bought, sold)
        # A basis that is printed is reported, even where it need not be.
        values |= {"form_8949_code": _CODES[True, is_long], "basis_reported": True}
        values |= {"long_term": is_long, "short_term": not is_long}
    if sale.transferred_in:
        values |= {"units_transferred_in": sale.units, "date_transferred_in": sale.transferred_in}
    return values


def _statement(case: p.Case, sale: p.TokenSale) -> p.Statement:
    values: dict[str, p.Value] = {
        "account_number": case.fact.number,
        "asset_code": sale.token.code,
        "asset_name": sale.token.name,
        "units": sale.units,
        "proceeds": sale.proceeds,
        "aggregate_stablecoins": sale.kind == "stablecoin",
        "aggregate_nfts": sale.kind == "nft",
    }
    values |= _lot_boxes(sale, sale.sold) if sale.sold else {"transactions": str(sale.transactions)}
    return p.Statement(values | shared.withholding(case, sale.proceeds, sale.proceeds), sale)


def draw(case: p.Case) -> p.Statement:
    return _statement(case, case.fact.sale(case.year))


def misreport(statement: p.Statement, case: p.Case) -> p.Statement:
    """The costs of the sale were figured wrongly."""
    sale: p.TokenSale = statement.details
    return _statement(case, sale._replace(proceeds=p.misstated(case.stream, sale.proceeds, 1, 2)))


def _term_follows_dates(boxes: p.Boxes) -> bool:
    bought, sold = boxes.day("date_acquired"), boxes.day("date_sold")
    ticks = (boxes.filled("short_term"), boxes.filled("long_term"))
    if not (bought and sold):
        return ticks == (False, False)
    return bought <= sold and ticks == (not _is_long(bought, sold), _is_long(bought, sold))


def _code_follows_ticks(boxes: p.Boxes) -> bool:
    code = "" if any(map(boxes.filled, _SUMMED)) else _UNKNOWN_TERM
    if boxes.filled("short_term") or boxes.filled("long_term"):
        code = _CODES[boxes.filled("basis_reported"), boxes.filled("long_term")]
    return boxes.text("form_8949_code") == code


def _is_one_sale_or_a_sum(boxes: p.Boxes) -> bool:
    sold = boxes.day("date_sold")
    if any(map(boxes.filled, _SUMMED)):
        return boxes.filled("transactions") and not sold
    return sold is not None and sold.year == boxes.year and not boxes.filled("transactions")


def _covered_means_bought_here_since_2026(boxes: p.Boxes) -> bool:
    bought = boxes.day("date_acquired")
    is_covered = bool(bought and bought.year >= 2026 and not boxes.filled("date_transferred_in"))
    return not boxes.filled("date_sold") or boxes.filled("noncovered") != is_covered


# fmt: off
_NEVER, _A_SUM = "Never blank.", "Blank when box 11a is ticked."
_UNKNOWN = "Blank when the broker does not know it, or need not report it."
PARTIES = p.Parties("Filer", split_from=2026)
FIELDS = [
    *PARTIES.fields, p.CORRECTED.at(widget="c2_1"),
    p.ACCOUNT_NUMBER.at(widget="f2_18", label="Account number"),
    p.Field("cusip", "identifier", None, "CUSIP number",
            "The number of an asset that is also a security.", widget="f2_19"),
    p.Field("form_8949_code", "identifier", None, "Applicable checkbox on Form 8949",
            "G or H if short-term and J or K if long-term, the first of each with its basis "
            "reported to the IRS; Y if the term is unknown.", _A_SUM),
    p.Field("asset_code", "identifier", "1a", "Code for digital asset",
            "The asset's nine-character identifier.", _NEVER, widget="f2_21"),
    p.Field("asset_name", "text", "1b", "Name of digital asset", "What was sold.", _NEVER,
            widget="f2_22"),
    p.Field("units", "number", "1c", "Number of units", "How much was sold, as printed.", _NEVER,
            widget="f2_23"),
    p.Field("date_acquired", "date", "1d", "Date acquired", "When it was bought.", _UNKNOWN,
            widget="f2_24"),
    p.Field("date_sold", "date", "1e", "Date sold or disposed", "The day of the sale.", _A_SUM,
            widget="f2_25", ask=p.ask("date sold or disposed", adds_up=False)),
    p.Field("proceeds", "money", "1f", "Proceeds",
            "What the sale brought, in cash or in kind, less its costs.", _NEVER, widget="f2_26",
            near="cost_basis", ask=p.ask("amount of digital asset proceeds",
                "What proceeds did {issuer} report for {person}'s digital assets in {year}?",
                main=True)),
    p.Field("cost_basis", "money", "1g", "Cost or other basis",
            "What was paid for it, buying costs included.", _UNKNOWN, widget="f2_27",
            ask=p.ask("cost or other basis",
                "What cost basis did {issuer} show for the digital assets that {person} sold in "
                "{year}?", main=True)),
    p.Field("market_discount", "money", "1h", "Accrued market discount",
            "For an asset that is also a bond, the gain that is taxed as interest.",
            widget="f2_28"),
    p.Field("wash_sale_disallowed", "money", "1i", "Wash sale loss disallowed",
            "For an asset that is also a security, the loss that cannot be deducted.",
            widget="f2_29"),
    tick("basis_reported", "2", "c2_2", "Check if basis reported to IRS",
         "Whether the IRS was given the basis in box 1g."),
    tick("gross_proceeds", "3a", "c2_3[0]", "Gross proceeds",
         "Whether box 1f ignores option premiums."),
    tick("net_proceeds", "3a", "c2_3[1]", "Net proceeds",
         "Whether box 1f allows for option premiums."),
    tick("opportunity_fund", "3b", "c2_4[1]", "Check if proceeds from QOF",
         "Whether a qualified opportunity fund was sold."),
    p.FEDERAL_TAX.at("4", "f2_30"),
    tick("loss_not_allowed", "5", "c2_5", "Check if loss is not allowed based on amount in 1f",
         "Whether box 1f comes from a takeover or restructuring on which no loss can be taken."),
    tick("short_term", "6", "c2_6[0]", "Short-term", "Whether it was held for a year or less."),
    tick("long_term", "6", "c2_6[1]", "Long-term", "Whether it was held for over a year."),
    tick("ordinary", "6", "c2_6[2]", "Ordinary",
         "Whether some of the result may be ordinary income."),
    tick("only_cash", "7", "c2_7", "Check if 1f is only cash",
         "Whether nothing but cash was received."),
    tick("customer_information", "8", "c2_8",
         "Check if broker relied on customer-provided acquisition information",
         "Whether the customer told the broker which units were sold."),
    tick("noncovered", "9", "c2_9", "Check if digital asset is a noncovered security",
         "Whether the broker is excused from reporting the basis."),
    tick("aggregate_stablecoins", "11a", "c2_11a[0]", "Qualifying stablecoins",
         "Whether box 1f is the year's sum for one stablecoin."),
    tick("aggregate_nfts", "11a", "c2_11a[1]", "Specified NFTs",
         "Whether box 1f is the year's sum for non-fungible tokens."),
    p.Field("transactions", "number", "11b", "If 11a checked, number of transactions",
            "How many sales box 1f adds up.", widget="f2_31"),
    p.Field("creator_proceeds", "money", "11c",
            "Aggregate gross proceeds of specified NFTs attributable to first sales by a creator "
            "or minter", "From selling tokens of one's own making. It is not in box 1f.",
            widget="f2_32"),
    p.Field("units_transferred_in", "number", "12a", "Number of units transferred in",
            "How many of the units came from a wallet or another broker, as printed.",
            widget="f2_33"),
    p.Field("date_transferred_in", "date", "12b", "If transferred in, provide transfer-in date",
            "When they came.", widget="f2_36"),
    p.STATE.at("14", "f2_37 f2_38", label="State name"), p.STATE_ID.at("15", "f2_39 f2_40"),
    p.STATE_TAX.at("16", "f2_41 f2_42"),
]
CELLS = PARTIES.cells | {
    "code": p.Cell("Applicable checkbox on Form 8949", "form_8949_code", align="center"),
    "3a": p.Cell("Reported to IRS:", ["gross_proceeds", "net_proceeds"], "3a"),
    "6": p.Cell("Gain or loss:", ["short_term", "long_term", "ordinary"], "6"),
    "11a": p.Cell("Check if 1f is an aggregate amount for:", _SUMMED, "11a"),
    "10": p.Cell(box="10", shaded=True), "13": p.Cell(box="13", shaded=True),
}
_AREAS = ("i.name i.street i.unit i.city tel i.state i.land i.zip ein ssn "
          "r.name r.street r.unit r.city r.state r.land r.zip")
LAYOUTS: list[p.Layout] = [
    p.Official(p.irs_pin("f1099da--2026.pdf"),
               {**PARTIES.widgets("f2_1", _AREAS), "f2_20": p.Slot("form_8949_code", "center")},
               unused=["c2_4[0]", "f2_34", "f2_35"]),  # a reserved box, and spare lines of box 12a
    p.Builtin((84, 38, 38, 24, 60, 104, 28, 76, 80), """
        48 i.name   i.name   i.name   i.name   i.name  code code form title
        24 i.street i.street i.street i.unit   i.unit  1a   1a   1a   title
        24 i.city   i.city   i.city   tel      tel     1b   1b   1b   copy
        24 i.state  i.state  i.land   i.zip    i.zip   1c   1c   1c   copy
        26 ein      ein      ssn      ssn      ssn     1d   1e   1e   copy
        32 r.name   r.name   r.name   r.name   r.name  1f   1g   1g   copy
        26 r.street r.street r.street r.street r.unit  1h   1i   1i   copy
        24 r.city   r.city   r.city   r.city   r.city  2    3a   3a   copy
        24 r.state  r.state  r.land   r.zip    r.zip   2    3a   3a   copy
        28 account  account  cusip    cusip    cusip   3b   4    4    copy
        48 5        6        6        6        6       7    8    8    copy
        48 9        10       10       10       10      10   11a  11a  copy
        40 11b      11c      11c      11c      11c     12a  12b  12b  13
        36 14       14       15       15       15      15   16   16   16
        """, CELLS, notice=p.notice("1099-DA")),
    p.COMPACT,
]
FAMILY = p.Family(
    id="1099-da", years=[2026], fields=FIELDS, layouts=LAYOUTS,
    heading=p.Heading("1099-DA", "Digital Asset Proceeds From Broker Transactions", "1545-2330"),
    each=each, draw=draw, misreport=misreport,
    identities=[
        p.Identity("long-term means sold after the first anniversary", _term_follows_dates),
        p.Identity("the Form 8949 code follows boxes 2 and 6", _code_follows_ticks),
        p.Identity("a form has one sale of the year, or a count of them", _is_one_sale_or_a_sum),
        p.Identity("only what was bought at this broker since 2026 is covered",
                   _covered_means_bought_here_since_2026),
        p.Identity("a reported basis is printed", lambda boxes:
                   boxes.filled("cost_basis") or not boxes.filled("basis_reported")),
        p.backup_identity("proceeds"), shared.STATE_TAX_RULE,
    ],
    hard_cases={"confusable", "large-amounts", "several-states"},
)
