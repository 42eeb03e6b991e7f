"""The items of Parts I and II, and the boxes of Part III."""

from generator import plugin as p
from generator.forms.ticks import tick

_NEVER = "Never blank."
_LOSS = " A loss is negative."


def _both_ends(
    group: str, kind: p.ValueType, box: str, widgets: str, label: str, what: str, blank: str
) -> list[p.Field]:
    ends = zip(("beginning", "ending"), ("began", "ended"), widgets.split(), strict=True)
    return [
        p.Field(
            f"{group}.{end}",
            kind,
            box,
            f"{label}: {end.capitalize()}",
            f"{what}, when the year {verb}.",
            blank,
            widget=widget,
        )
        for end, verb, widget in ends
    ]


def _share(of: str, widgets: str) -> list[p.Field]:
    label, what = f"Share of {of} (%)", f"The partner's share of {of} in per cent, without the sign"
    return _both_ends(f"{of}_share", "number", "J", widgets, label, what, _NEVER)


def _debts(group: str, widgets: str, label: str, which: str) -> list[p.Field]:
    what = f"The partner's share of debts {which}"
    return _both_ends(group, "money", "K1", widgets, label, what, "Blank when there are none.")


def _coded(group: str, box: str, label: str, widgets: str, codes: str) -> list[p.Field]:
    """A box of several lines. `widgets` has each line's code, then its amount."""
    names, rows = widgets.split(), len(widgets.split()) // 2
    columns: list[tuple[str, p.ValueType, str]] = [
        ("code", "identifier", f"The letter that says what the amount is: {codes}."),
        ("amount", "money", "The amount beside the code." + _LOSS),
    ]
    return [
        p.Field(
            f"{group}.*.{column}",
            kind,
            box,
            f"{label}: {column.capitalize()}",
            definition,
            rows=rows,
            widget=" ".join(names[at::2]),
        )
        for at, (column, kind, definition) in enumerate(columns)
    ]


# fmt: off
_ABOUT_THE_PARTIES = [
    *p.party_fields("Partnership", "Partner", phone=False,
                    issuer_boxes=("B", "A"), recipient_boxes=("F", "E")),
    tick("final", None, "c1_1", "Final K-1", "Whether this is the partner's last such schedule."),
    p.CORRECTED.at(widget="c1_2", label="Amended K-1", banner="AMENDED"),
    p.Field("irs_center", "text", "C", "IRS center where partnership filed return",
            "A city, or the word for electronic filing, as printed.", _NEVER, widget="f1_8"),
    tick("publicly_traded", "D", "c1_3", "Check if this is a publicly traded partnership (PTP)",
         "Whether its units trade on an exchange."),
    tick("general_partner", "G", "c1_4[0]", "General partner or LLC member-manager",
         "Whether the partner runs the business."),
    tick("limited_partner", "G", "c1_4[1]", "Limited partner or other LLC member",
         "Whether the partner only invests in it."),
    tick("domestic_partner", "H1", "c1_5[0]", "Domestic partner",
         "Whether the partner is a U.S. person."),
    tick("foreign_partner", "H1", "c1_5[1]", "Foreign partner",
         "Whether the partner is not a U.S. person."),
    tick("disregarded_entity", "H2", "c1_6", "The partner is a disregarded entity (DE)",
         "Whether the share is held through an entity that is ignored for tax."),
    p.Field("entity_type", "text", "I1", "What type of entity is this partner?",
            "The kind of partner, as printed.", _NEVER, widget="f1_13"),
    tick("retirement_plan", "I2", "c1_7", "This partner is a retirement plan (IRA/SEP/Keogh/etc.)",
         "Whether a retirement account holds the share."),
    *_share("profit", "f1_14 f1_15"), *_share("loss", "f1_16 f1_17"),
    *_share("capital", "f1_18 f1_19"),
    tick("decrease_by_sale", "J", "c1_8[0]", "Decrease is due to sale",
         "Whether the share fell because a part was sold."),
    tick("decrease_by_exchange", "J", "c1_8[1]", "Decrease is due to exchange",
         "Whether the share fell because a part was exchanged."),
    *_debts("nonrecourse", "f1_20 f1_21", "Nonrecourse liabilities", "that no partner bears"),
    *_debts("qualified_nonrecourse", "f1_22 f1_23", "Qualified nonrecourse financing",
            "that are secured on real estate alone"),
    *_debts("recourse", "f1_24 f1_25", "Recourse liabilities", "that the partner bears"),
    tick("lower_tier_liabilities", "K2", "c1_9",
         "Item K1 includes liability amounts from lower-tier partnerships",
         "Whether some of the debts are those of a partnership that this one owns."),
    tick("guaranteed_liabilities", "K3", "c1_10",
         "Liability is subject to guarantees or other payment obligations by the partner",
         "Whether the partner has guaranteed some of the debts."),
    p.Field("capital.beginning", "money", "L", "Beginning capital account",
            "The partner's capital when the year began.", _NEVER, widget="f1_26"),
    p.Field("capital.contributed", "money", "L", "Capital contributed during the year",
            "What the partner put in.", widget="f1_27"),
    p.Field("capital.net_income", "money", "L", "Current year net income (loss)",
            "The partner's share of all income, less all costs." + _LOSS, _NEVER, widget="f1_28"),
    p.Field("capital.other", "money", "L", "Other increase (decrease)",
            "Any other change. A decrease is negative.", widget="f1_29"),
    p.Field("capital.withdrawals", "money", "L", "Withdrawals and distributions",
            "What the partner took out, as a positive amount.", widget="f1_30", either_sign=True),
    p.Field("capital.ending", "money", "L", "Ending capital account",
            "The partner's capital when the year ended.", _NEVER, widget="f1_31",
            ask=p.ask("ending capital account",
                "What was {person}'s capital account in {issuer} at the end of {year}?")),
    tick("built_in_gain", "M", "c1_11[0]", "Contributed property with a built-in gain (loss): Yes",
         "Whether the partner put in property worth more or less than its basis."),
    tick("no_built_in_gain", "M", "c1_11[1]",
         "Contributed property with a built-in gain (loss): No", "Whether the answer is No."),
    *_both_ends("section_704c", "money", "N", "f1_32 f1_33",
                "Net unrecognized section 704(c) gain or (loss)",
                "Built-in gain that is not yet taxed", "Blank when there is none."),
]
_SHARES_OF_INCOME = [
    p.Field("ordinary_business_income", "money", "1", "Ordinary business income (loss)",
            "The partner's share of the result of the trade." + _LOSS, widget="f1_34",
            ask=p.ask("ordinary business income or loss",
                "What ordinary business income or loss did {issuer} report for {person} in {year}?",
                main=True)),
    p.Field("rental_real_estate_income", "money", "2", "Net rental real estate income (loss)",
            "Rent from land and buildings, after expenses." + _LOSS, widget="f1_35",
            ask=p.ask("net rental real estate income or loss",
                "What was {person}'s share of {issuer}'s net rental real estate income or loss "
                "for {year}?",
                main=True)),
    p.Field("other_rental_income", "money", "3", "Other net rental income (loss)",
            "Rent from anything else, after expenses." + _LOSS, widget="f1_36"),
    p.Field("guaranteed_for_services", "money", "4a", "Guaranteed payments for services",
            "Paid for the partner's work, whatever the profit.", widget="f1_37"),
    p.Field("guaranteed_for_capital", "money", "4b", "Guaranteed payments for capital",
            "Paid for the use of the partner's capital, whatever the profit.", widget="f1_38"),
    p.Field("guaranteed_payments", "money", "4c", "Total guaranteed payments",
            "Boxes 4a and 4b together.", widget="f1_39",
            ask=p.ask("total of guaranteed payments",
                "How much did {issuer} pay {person} in guaranteed payments in {year}?")),
    p.Field("interest_income", "money", "5", "Interest income",
            "The partner's share of taxable interest.", widget="f1_40",
            ask=p.ask("interest income in box 5")),
    p.Field("ordinary_dividends", "money", "6a", "Ordinary dividends",
            "The partner's share of all taxable dividends.", widget="f1_41",
            near="qualified_dividends", ask=p.ask("amount of ordinary dividends", main=True)),
    p.Field("qualified_dividends", "money", "6b", "Qualified dividends",
            "The part of box 6a that may be taxed at a lower rate.", widget="f1_42",
            part_of="ordinary_dividends", ask=p.ask("amount of qualified dividends")),
    p.Field("dividend_equivalents", "money", "6c", "Dividend equivalents",
            "Payments that count as dividends for a foreign partner.", widget="f1_43"),
    p.Field("royalties", "money", "7", "Royalties", "The partner's share of royalties.",
            widget="f1_44", ask=p.ask("amount of royalties", main=True)),
    p.Field("short_term_gain", "money", "8", "Net short-term capital gain (loss)",
            "From what was held for a year or less." + _LOSS, widget="f1_45",
            ask=p.ask("net short-term capital gain or loss")),
    p.Field("long_term_gain", "money", "9a", "Net long-term capital gain (loss)",
            "From what was held for over a year." + _LOSS, widget="f1_46",
            ask=p.ask("net long-term capital gain or loss")),
    p.Field("collectibles_gain", "money", "9b", "Collectibles (28%) gain (loss)",
            "The part of box 9a that comes from collectibles.", widget="f1_47",
            part_of="long_term_gain"),
    p.Field("unrecaptured_1250_gain", "money", "9c", "Unrecaptured section 1250 gain",
            "The part of box 10 that is owed to a building's depreciation.", widget="f1_48",
            part_of="section_1231_gain"),
    p.Field("section_1231_gain", "money", "10", "Net section 1231 gain (loss)",
            "From selling property that the business used." + _LOSS, widget="f1_49"),
    *_coded("other_income", "11", "Other income (loss)", "f1_50 f1_51 f1_52 f1_53",
            "A is other portfolio income"),
    p.Field("section_179_deduction", "money", "12", "Section 179 deduction",
            "Equipment that was written off at once. It is not taken out of box 1.",
            widget="f1_54", ask=p.ask("section 179 deduction")),
    *_coded("other_deductions", "13", "Other deductions", "Line13 f1_55 f1_56 f1_57 f1_58 f1_59",
            "A is cash contributions, and H investment interest"),
    *_coded("self_employment", "14", "Self-employment earnings (loss)", "Line14 f1_60 f1_61 f1_62",
            "A is net earnings, and C gross nonfarm income"),
    *_coded("credits", "15", "Credits", "Line15 f1_63 f1_64 f1_65", "M is the research credit"),
    tick("has_schedule_k3", "16", "c1_12", "Schedule K-3 is attached if checked",
         "Whether there are items of international tax relevance."),
    *_coded("amt_items", "17", "Alternative minimum tax (AMT) items",
            "Line17 f1_79 f1_80 f1_81 f1_82 f1_83", "A is the depreciation adjustment"),
    *_coded("tax_exempt", "18", "Tax-exempt income and nondeductible expenses",
            "Line18 f1_84 f1_85 f1_86 f1_87 f1_88",
            "A is tax-exempt interest, and C nondeductible expenses"),
    *_coded("distributions", "19", "Distributions", "Line19 f1_89 f1_90 f1_91", "A is cash"),
    *_coded("other_information", "20", "Other information",
            "Line20 f1_92 f1_93 f1_94 f1_95 f1_96 f1_97 f1_98",
            "A is investment income, and Z qualified business income"),
    p.Field("foreign_tax_paid", "money", "21", "Foreign taxes paid or accrued",
            "The partner's share of tax paid abroad.", widget="f1_66"),
    tick("several_at_risk_activities", "22", "c1_13",
         "More than one activity for at-risk purposes",
         "Whether the at-risk limit applies to several activities."),
    tick("several_passive_activities", "23", "c1_14",
         "More than one activity for passive activity purposes",
         "Whether the passive loss limit applies to several activities."),
]
FIELDS = [*_ABOUT_THE_PARTIES, *_SHARES_OF_INCOME]
