"""Form 1099-SA, for distributions from health and medical savings accounts."""

from collections.abc import Iterator, Sequence

from generator import plugin as p

GROSS, EARNINGS = "gross_distribution", "excess_contribution_earnings"
_TICKS = {"hsa": "is_hsa", "archer": "is_archer_msa", "medicare": "is_medicare_msa"}


def each(household: p.Household, year: int) -> Iterator[p.Source]:
    for account in household.all(p.HealthAccount):
        if year in account.codes:
            yield p.Source(account.owner, account.custodian, account, account.demand)


def draw(case: p.Case) -> p.Statement:
    account: p.HealthAccount = case.fact
    paid = account.payout(case.year)
    return p.Statement(
        {
            "account_number": account.number,
            GROSS: paid.gross,
            EARNINGS: paid.earnings_on_excess,
            "distribution_code": account.codes[case.year],
            "value_at_death": paid.value_at_death,
            _TICKS[account.kind]: True,
        }
    )


def _goes_with(amount: str, *codes: str) -> p.Identity:
    return p.Identity(
        f"{amount} goes with code {' or '.join(codes)}",
        lambda b: b.filled(amount) if b.text("distribution_code") in codes else not b.cents(amount),
    )


def _medicare_excludes_code_w(boxes: p.Boxes, w2s: Sequence[p.Boxes]) -> bool:
    codes = [entry.text("code") for w2 in w2s for entry in w2.rows("box12")]
    return not (boxes.filled("is_medicare_msa") and "W" in codes)


# fmt: off
ONE_KIND = "False unless ticked. Exactly one of box 5's three is."
PARTIES = p.Parties()
FIELDS = [
    *PARTIES.fields, p.CALENDAR_YEAR.at(widget="f1_1"), p.CORRECTED.at(widget="c1_1"),
    p.ACCOUNT_NUMBER.at(widget="f1_8"),
    p.Field(GROSS, "money", "1", "Gross distribution",
            "All that the account paid out in the year, to the holder or to providers of care.",
            "Never blank.", widget="f1_9", ask=p.ask("gross distribution",
                "How much was paid out of {person}'s health account at {issuer} in {year}?",
                "What gross distribution does {person}'s {year} Form 1099-SA from {issuer} show?")),
    p.Field(EARNINGS, "money", "2", "Earnings on excess cont.",
            "Earnings on an excess contribution that was taken back. They are inside box 1.",
            "Blank, or zero if so printed, unless the code is 2.", widget="f1_10", part_of=GROSS,
            ask=p.ask("amount of earnings on excess contributions")),
    p.Field("distribution_code", "identifier", "3", "Distribution code",
            "1 normal, 2 excess contribution, 3 disability, 4 or 6 death, "
            "5 prohibited transaction.", "Never blank.", widget="f1_11"),
    p.Field("value_at_death", "money", "4", "FMV on date of death",
            "What the account was worth when its holder died.",
            "Blank, or zero if so printed, unless the code is 4 or 6.", widget="f1_12",
            ask=p.ask("fair market value on the date of death")),
    p.Field("is_hsa", "checkbox", "5", "HSA", "Whether it is a health savings account.", ONE_KIND,
            widget="c1_2[0]"),
    p.Field("is_archer_msa", "checkbox", "5", "Archer MSA",
            "Whether it is an Archer medical savings account.", ONE_KIND, widget="c1_2[1]"),
    p.Field("is_medicare_msa", "checkbox", "5", "MA MSA",
            "Whether it is a Medicare Advantage medical savings account.", ONE_KIND,
            widget="c1_2[2]"),
]
CELLS = PARTIES.cells | {"issuer": p.party_cells("TRUSTEE'S/PAYER'S")["issuer"]}
LAYOUTS: list[p.Layout] = [
    p.Official(p.irs_pin("f1099sa--2025.pdf"),
               PARTIES.widgets("f1_2", "issuer ein ssn name street place"), years=[2025, 2026]),
    p.Builtin((122, 122, 102, 76, 26, 82), """
        78 issuer  issuer  -   form title title
        26 ein     ssn     1   2    2     copy
        36 name    name    3   4    4     copy
        26 street  street  5   -'   -'    copy
        26 place   place   5   -'   -'    copy
        26 account account -'' -''  -''   copy
        """, CELLS, notice=p.notice("1099-SA")),
    p.COMPACT,
]
FAMILY = p.Family(
    id="1099-sa", years=p.YEARS, fields=FIELDS, layouts=LAYOUTS,
    heading=p.Heading("1099-SA", "Distributions From an HSA, Archer MSA, or Medicare Advantage MSA",
                      "1545-1517"),
    each=each, draw=draw, misreport=p.misreported(GROSS), hard_cases={"zero-vs-blank"},
    identities=[p.Identity("box 5 has one tick",
                           lambda b: sum(map(b.filled, _TICKS.values())) == 1),
                _goes_with(EARNINGS, "2"), _goes_with("value_at_death", "4", "6")],
    ties=[p.Tie("nobody on Medicare has code W", "w-2", _medicare_excludes_code_w)],
)
