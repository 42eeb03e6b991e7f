"""Form 1099-B, Proceeds From Broker and Barter Exchange Transactions."""

from generator import plugin as p
from generator.forms import account_boxes as shared
from generator.forms.f1099_b import rules, values
from generator.forms.ticks import tick

_NO_SALE = "Blank for section 1256 contracts and bartering."
_OPEN = "Unrealized profit or (loss) on open contracts—12/31/"


# fmt: off
FIELDS = [
    *shared.PARTIES.fields,
    p.CORRECTED.at(widget="c2_1"), p.ACCOUNT_NUMBER.at(widget="f2_7"), p.FATCA.at(widget="c2_3"),
    p.Field("cusip", "identifier", None, "CUSIP number", "The security's nine-character number.",
            _NO_SALE, widget="f2_8"),
    p.Field("form_8949_code", "identifier", None, "Applicable checkbox on Form 8949",
            "A or B if short-term and D or E if long-term, the first of each with its basis "
            "reported to the IRS; X if the term is unknown.", _NO_SALE),
    p.Field("description", "text", "1a", "Description of property",
            "What was sold or exchanged, and how much of it, as printed.", "Never blank.",
            widget="f2_16"),
    p.Field("date_acquired", "date", "1b", "Date acquired",
            "When it was bought, or the word \"Various\" where that is printed.",
            "Blank when it is unknown, and sometimes when there were several purchases.",
            widget="f2_17", near="date_sold"),
    p.Field("date_sold", "date", "1c", "Date sold or disposed", "The trade date of the sale.",
            _NO_SALE, widget="f2_18", ask=p.ask("date sold or disposed", adds_up=False)),
    p.Field("proceeds", "money", "1d", "Proceeds", "What the sale brought, less selling costs.",
            _NO_SALE, widget="f2_19", near="cost_basis", ask=p.ask("amount of sale proceeds",
                "What proceeds did {issuer} report for {person}'s sale in {year}?",
                "What were the proceeds of {person}'s {year} sale through {issuer}?", main=True)),
    p.Field("cost_basis", "money", "1e", "Cost or other basis",
            "What was paid for it, buying costs included.", "Blank when the broker does not know.",
            widget="f2_20", ask=p.ask("cost or other basis",
                "What cost basis did {issuer} show for what {person} sold in {year}?", main=True)),
    p.Field("market_discount", "money", "1f", "Accrued market discount",
            "The part of a bond's gain that is taxed as interest.", widget="f2_21"),
    p.Field("wash_sale_disallowed", "money", "1g", "Wash sale loss disallowed",
            "The part of a loss that cannot be deducted, as a positive amount.",
            widget="f2_22", ask=p.ask("wash sale loss disallowed")),
    tick("short_term", "2", "c2_4[0]", "Short-term gain or loss",
         "Whether it was held for a year or less."),
    tick("long_term", "2", "c2_4[1]", "Long-term gain or loss",
         "Whether it was held for over a year."),
    tick("ordinary", "2", "c2_4[2]", "Ordinary",
         "Whether some of the result may be ordinary income."),
    tick("collectibles", "3", "c2_5[0]", "Collectibles",
         "Whether a collectible, such as gold, was sold."),
    tick("opportunity_fund", "3", "c2_5[1]", "QOF",
         "Whether a qualified opportunity fund was sold."),
    p.FEDERAL_TAX.at("4", "f2_23"),
    tick("noncovered", "5", "c2_6", "If checked, noncovered security",
         "Whether the broker is excused from reporting the basis."),
    tick("gross_proceeds", "6", "c2_7[0]", "Gross proceeds",
         "Whether box 1d ignores option premiums."),
    tick("net_proceeds", "6", "c2_7[1]", "Net proceeds",
         "Whether box 1d allows for option premiums."),
    tick("loss_not_allowed", "7", "c2_8", "If checked, loss is not allowed based on amount in 1d",
         "Whether box 1d comes from a takeover or restructuring on which no loss can be taken."),
    *(field for year in p.YEARS for field in (
        p.Field("closed_contracts", "money", "8",
                f"Profit or (loss) realized in {year} on closed contracts",
                "The result of section 1256 contracts closed in the year. A loss is negative.",
                years=[year], widget="f2_24"),
        p.Field("open_contracts_start", "money", "9", f"{_OPEN}{year - 1}",
                "The paper result of contracts open when the year began. A loss is negative.",
                years=[year], widget="f2_25"),
        p.Field("open_contracts_end", "money", "10", f"{_OPEN}{year}",
                "The paper result of contracts open when the year ended. A loss is negative.",
                years=[year], widget="f2_26"))),
    p.Field("aggregate_contracts", "money", "11", "Aggregate profit or (loss) on contracts",
            "Box 8, less box 9, plus box 10. A loss is negative.", widget="f2_27",
            near="closed_contracts", ask=p.ask("aggregate profit or loss on contracts", main=True)),
    tick("basis_reported", "12", "c2_9", "If checked, basis reported to IRS",
         "Whether the IRS was given the basis in box 1e."),
    p.Field("bartering", "money", "13", "Bartering",
            "The value of what was received through a barter exchange.",
            widget="f2_28", ask=p.ask("bartering income", main=True)),
    p.STATE.at("14", "f2_9 f2_10"), p.STATE_ID.at("15", "f2_11 f2_12"),
    p.STATE_TAX.at("16", "f2_13 f2_14"),
]
CELLS = shared.PARTIES.cells | {
    "code": p.Cell("Applicable checkbox on Form 8949", "form_8949_code", align="center"),
    "1a": p.Cell("Description of property (Example: 100 sh. XYZ Co.)", "description", "1a"),
    "3": p.Cell("If checked, proceeds from:", ["collectibles", "opportunity_fund"], "3"),
    "6": p.Cell("Reported to IRS:", ["gross_proceeds", "net_proceeds"], "6"),
    "14": p.Cell("State name", ["states.0.state", "states.1.state"], "14"),
}
LAYOUTS: list[p.Layout] = [
    p.Official(p.irs_pin("f1099b--2025.pdf"),
               {**shared.PARTIES.widgets("f2_1", shared.AREAS),
                "f2_15": p.Slot("form_8949_code", "center")}, years=[2025]),
    p.Builtin((64, 56, 32, 20, 66, 112, 30, 80, 80), """
        54 issuer  issuer  issuer  issuer  issuer  code code form title
        26 issuer  issuer  issuer  issuer  issuer  1a   1a   1a   1a
        25 issuer  issuer  issuer  issuer  issuer  1b   1c   1c   copy
        25 ein     ein     ssn     ssn     ssn     1d   1e   1e   copy
        25 ein     ein     ssn     ssn     ssn     1f   1g   1g   copy
        38 name    name    name    name    name    2    3    3    copy
        26 street  street  street  street  street  4    5    5    copy
        8  street  street  street  street  street  6    7    7    copy
        28 place   place   place   place   place   6    7    7    copy
        6  place   place   place   place   place   8    9    9    copy
        26 account account account account account 8    9    9    copy
        28 cusip   cusip   cusip   cusip   fatca   10   11   11   copy
        8  14      15      15      16      16      10   11   11   copy
        28 14      15      15      16      16      12   13   13   copy
        """, CELLS, notice=p.notice("1099-B")),
    p.COMPACT,
]
FAMILY = p.Family(
    id="1099-b", years=p.YEARS, fields=FIELDS, layouts=LAYOUTS,
    heading=p.Heading("1099-B", "Proceeds From Broker and Barter Exchange Transactions",
                      "1545-0715"),
    each=values.each, draw=values.draw, misreport=values.misreport,
    identities=rules.IDENTITIES, ties=rules.TIES,
    hard_cases={"confusable", "zero-vs-blank", "negative", "large-amounts", "several-states"},
)
