"""A return and the stubs beside the rest of the file, in the ways that a reviewer would check."""

from collections import Counter

from tests.audit import stubs
from tests.audit.files import same_person
from tests.audit.lines import LINES, RECEIPTS, Line, gap, gaps, sources, whole_dollars
from tests.audit.rules import each_file

DOLLAR = 100
SCHEDULE_B_ABOVE = 1_500 * DOLLAR
MOST_STUDENT_LOAN_INTEREST = 2_500 * DOLLAR
GROSS_INTEREST = Line("interest before premiums", LINES["taxable_interest"].plus)
CARRIED = {
    "schedule_1.early_withdrawal_penalty": dict.fromkeys(
        ("1099-int", "oid section"), "early_withdrawal_penalty"
    ),
    "schedule_3.foreign_tax_credit": dict.fromkeys(("1099-int", "1099-div"), "foreign_tax_paid"),
    "schedule_a.mortgage_interest": {"1098": "mortgage_interest points"},
    "schedule_d.capital_gain_distributions": {"1099-div": "capital_gain_distributions"},
    "schedule_d.partnership_short_term_gain": {"k-1": "short_term_gain"},
    "schedule_d.partnership_long_term_gain": {"k-1": "long_term_gain"},
    "schedule_e.total_rents": {"1099-misc": "rents"},
    "schedule_e.total_royalties": dict.fromkeys(("1099-misc", "misc section", "k-1"), "royalties"),
    "form_8959.medicare_wages": {"w-2": "medicare_wages"},
    "form_8959.medicare_tax_withheld": {"w-2": "medicare_tax"},
    "form_8995.reit_dividends": {"1099-div": "section_199a_dividends"},
}
# A limit may cut these lines, or something that no form reports may add to them.
MAY_BE_LESS = {"schedule_3.foreign_tax_credit", "schedule_a.mortgage_interest"}
MAY_BE_MORE = {"schedule_e.total_rents"}
STUB_TAXES = {
    "federal_tax_withheld": r"^(fed(eral)? (income|w)|FITW)",
    "social_security_tax": "soc|oasdi",
    "medicare_tax": "med|mwt",
}


def each_whole_return(check):
    """For a return that agrees with its file, where the file lacks none of its sources."""

    def cases(file):
        for tax_return in file.forms("1040"):
            statements = sources(file, tax_return)
            if not tax_return.key["sources_left_out"] and not gaps(tax_return, statements):
                for verdict, detail in check(tax_return, statements):
                    yield verdict, [f"{tax_return.key['id']} 1040 {tax_return.year}: {detail}"]

    cases.__name__ = check.__name__
    return each_file(cases)


def copies(tax_return, part):
    """The prefix of each copy of a part that a return may have several of."""
    return [row for row in tax_return.rows(part) if row.count(".") == 1]


def of_forms(statements, *forms):
    return [statement for statement in statements if statement.form in forms]


@each_file
def a_return_has_the_name_ssn_and_address_of_its_statements(file):
    for tax_return in file.forms("1040"):
        filers = {
            tax_return[f"{who}.name"]: tax_return[f"{who}.tin"] for who in ("recipient", "spouse")
        }
        for statement in sources(file, tax_return):
            ssn = next(tin for name, tin in filers.items() if same_person(name, statement.person))
            tin, zip_code = statement["recipient.tin"] or ssn, statement["recipient.zip"]
            is_business = tin[2] == "-"
            same_zip = not zip_code or zip_code[:5] == tax_return["recipient.zip"][:5]
            yield (is_business or tin[-4:] == ssn[-4:]) and same_zip, [statement, filers]
        for name, tin in tax_return.values.items():
            if (
                name.startswith(("schedule", "form"))
                and name.endswith(".tin")
                and "businesses" not in name
            ):
                yield tin in filers.values(), [tax_return.key["id"], name]


@each_file
def a_line_whose_sources_are_left_out_is_at_least_those_in_the_file(file):
    for tax_return in file.forms("1040"):
        statements = sources(file, tax_return)
        for name, line in LINES.items():
            if not line.is_tied(tax_return) and not tax_return.key["discrepancies"]:
                yield gap(tax_return, name, statements) >= 0, [tax_return.key["id"], name]


@each_whole_return
def schedule_b_lists_each_payer_with_its_amount(tax_return, statements):
    is_attached = "schedule_b.name" in tax_return.values
    largest = max(tax_return.cents("taxable_interest"), tax_return.cents("ordinary_dividends"))
    yield is_attached or largest <= SCHEDULE_B_ABOVE, "Schedule B is not attached"
    parts = {"interest": GROSS_INTEREST, "dividends": LINES["ordinary_dividends"]}
    for part, line in parts.items() if is_attached else ():
        paid, listed = Counter(), Counter()
        for statement in statements:
            paid[statement.issuer] += line.share(statement)
        for row in tax_return.rows(f"schedule_b.{part}"):
            listed[tax_return[f"{row}.payer"]] += tax_return.cents(f"{row}.amount")
        for payer in (+paid | +listed).keys() - {"Subtotal"}:
            yield (
                abs(paid[payer] - listed[payer]) <= DOLLAR,
                f"{payer}: {listed[payer]} listed, {paid[payer]} paid",
            )


def sale_on_statement(sale):
    amounts = ("proceeds", "cost_basis", "wash_sale_disallowed")
    return sale["date_sold"], *(whole_dollars(sale.cents(name)) for name in amounts)


@each_whole_return
def form_8949_and_schedule_d_hold_every_sale(tax_return, statements):
    sales = [sale for sale in of_forms(statements, "1099-b", "lot") if sale["proceeds"]]
    unlisted = Counter(map(sale_on_statement, sales))
    for box in "abde":
        for row in tax_return.rows(f"form_8949.box_{box}.lots"):
            amounts = (
                tax_return.cents(f"{row}.{name}") for name in ("proceeds", "basis", "adjustment")
            )
            lot = (tax_return[f"{row}.date_sold"], *amounts)
            yield unlisted[lot] > 0, f"{row} {lot} is on no statement"
            unlisted[lot] -= 1
    rest = list(unlisted.elements())
    for position, name in enumerate(("proceeds", "basis"), start=1):
        direct = tax_return.cents(
            *(f"schedule_d.{term}_term_direct.{name}" for term in ("short", "long"))
        )
        reported = sum(lot[position] for lot in rest)
        yield (
            abs(direct - reported) <= len(rest) * DOLLAR / 2,
            f"{name}: {direct} on 1a and 8a, {reported} unlisted",
        )
    yield not any(wash_sale for *_, wash_sale in rest), "a wash sale is not on Form 8949"


@each_whole_return
def schedule_c_receipts_cover_the_1099s(tax_return, statements):
    if "omitted-1099" in tax_return.key["tags"]:
        return  # the rules on discrepancies hold it to its record
    for person in {each.person for each in statements if RECEIPTS.share(each)}:
        reported = RECEIPTS.total(each for each in statements if each.person == person)
        own = [
            c
            for c in copies(tax_return, "schedule_c")
            if same_person(tax_return[f"{c}.name"], person)
        ]
        receipts = tax_return.cents(*(f"{c}.gross_receipts" for c in own))
        yield receipts >= reported - DOLLAR, f"{person}: receipts {receipts}, 1099s {reported}"


@each_whole_return
def a_schedule_carries_the_boxes_that_it_reads(tax_return, statements):
    for name, boxes in CARRIED.items():
        off = tax_return.cents(name) - whole_dollars(Line(name, boxes).total(statements))
        is_allowed = abs(off) <= DOLLAR or name in (MAY_BE_MORE if off > 0 else MAY_BE_LESS)
        is_optional = name not in tax_return.values and name.startswith(
            ("form_8959", "schedule_d.capital")
        )
        yield is_allowed or is_optional, f"{name} is off by {off}"
    if "schedule_d.name" not in tax_return.values:
        gains = Line("gains", CARRIED["schedule_d.capital_gain_distributions"]).total(statements)
        yield tax_return.cents("capital_gain") == whole_dollars(gains), f"line 7 is not {gains}"
    interest = Line("interest", {"1098-e": "student_loan_interest"}).total(statements)
    most = min(whole_dollars(interest), MOST_STUDENT_LOAN_INTEREST)
    yield tax_return.cents("schedule_1.student_loan_interest") <= most, "student loan interest"
    withheld = whole_dollars(Line("withheld", {"w-2g": "federal_tax_withheld"}).total(statements))
    withheld += tax_return.cents("form_8959.total_additional_tax_withheld")
    yield tax_return.cents("other_withholding") == withheld, f"line 25c is not {withheld}"
    paid_out = Line("payouts", {"1099-sa": "gross_distribution"}).total(statements)
    listed = tax_return.cents(
        *(f"{copy}.distributions" for copy in copies(tax_return, "form_8889"))
    )
    yield abs(listed - paid_out) <= DOLLAR, f"Form 8889 has {listed} paid out, not {paid_out}"


@each_file
def a_return_follows_from_the_year_before(file):
    for later in file.forms("1040"):
        for earlier in file.forms("1040", year=later.year - 1):
            kept = ("recipient.name", "recipient.tin", "spouse.name", "spouse.tin", "recipient.zip")
            ids = f"{earlier.key['id']} then {later.key['id']}"
            yield all(earlier[name] == later[name] for name in kept), [ids, "the filers differ"]
            yield (
                all(later[age] or not earlier[age] for age in ("you_65", "spouse_65")),
                [ids, "65"],
            )
            # A loss is used up only as far as there was income left to set it against.
            allowed = earlier.cents("schedule_d.allowed_loss")
            income = earlier.cents("adjusted_gross_income") - earlier.cents("total_deductions")
            used = min(allowed, max(income + allowed, 0))
            unused_loss = -earlier.cents("schedule_d.net_gain") - used
            carried = later.cents(
                *(f"schedule_d.{term}_term_loss_carryover" for term in ("short", "long"))
            )
            yield (
                abs(carried) == max(unused_loss, 0),
                [ids, f"a loss of {unused_loss} is left over"],
            )
            itemized_tax = earlier.cents("schedule_a.state_income_taxes")
            yield later.cents("schedule_1.taxable_refunds") <= itemized_tax, [ids, "state refund"]
            applied = earlier.cents("applied_to_next_year")
            yield later.cents("estimated_tax_payments") >= applied, [ids, "overpayment applied"]


@each_file
def the_last_stub_has_the_w2s_taxes(file):
    for stub in filter(stubs.is_last_of_year, file.forms("pay-stub")):
        for w2 in stubs.w2s_of(file, stub):
            for box, label in STUB_TAXES.items():
                yield (
                    stubs.to_date(stub, "taxes", label) == w2.cents(box),
                    [stub.key["id"], w2.key["id"], box],
                )
