"""Social Security, and health cover from the Marketplace."""

from tests.audit.law import MOST_MONTHLY_BENEFIT, PART_B_PREMIUMS, VOLUNTARY_RATES
from tests.audit.rules import at_most, each_final, each_household, each_version, near

DEDUCTED = ("medicare_part_b", "medicare_part_d", "overpayment_deductions")
COLUMNS = {
    "premium": "annual_premiums",
    "benchmark": "annual_benchmark",
    "advance_credit": "annual_advance_credit",
}


def charged_months(policy):
    return [month for month in range(12) if policy.amount(f"months.{month}.premium")]


@each_version("ssa-1099")
def benefits_add_up_both_ways(form):
    paid = form.amount("benefits_paid")
    yield near(form.amount("net_benefits", "benefits_repaid"), paid)
    yield near(form.amount("paid_directly", "federal_tax_withheld", *DEDUCTED), paid)


@each_version("ssa-1099")
def a_benefit_is_within_the_highest_there_is(form):
    return 0 < form.amount("benefits_paid") <= 12 * MOST_MONTHLY_BENEFIT[form.year]


@each_version("ssa-1099")
def part_b_is_whole_months_of_a_published_premium(form):
    if paid := form.amount("medicare_part_b"):
        premiums = PART_B_PREMIUMS[form.year]
        yield any(near(paid, months * each) for months in range(1, 13) for each in premiums)


@each_version("ssa-1099")
def tax_on_benefits_is_at_a_rate_of_form_w4v(form):
    if tax := form.amount("federal_tax_withheld"):
        base = form.amount("benefits_paid") - form.amount(*DEDUCTED)
        yield any(near(tax, rate * base, within=0.6) for rate in VOLUNTARY_RATES)


@each_version("ssa-1099")
def a_workers_claim_number_is_their_own_ssn(form):
    if form.says("claim_number", r"\dH?A$"):
        yield form["claim_number"].startswith(form["recipient.tin"])


@each_version("1095-a")
def a_policys_months_add_up_to_line_33(form):
    for column, total in COLUMNS.items():
        yield near(form.total("months", column), form.amount(total))


@each_version("1095-a")
def a_policy_charges_for_the_months_of_its_dates(form):
    start, end = form.date("policy_start"), form.date("policy_end")
    yield start.year == end.year == form.year
    yield charged_months(form) == list(range(start.month - 1, end.month))


@each_version("1095-a")
def an_advance_credit_is_within_the_premium_and_the_benchmark(form):
    for month in form.rows("months"):
        limit = min(form.amount(f"{month}.premium"), form.amount(f"{month}.benchmark"))
        yield at_most(form.amount(f"{month}.advance_credit"), limit)


@each_version("1095-a")
def a_spouse_is_named_only_with_an_advance_credit(form):
    if form["spouse.name"]:
        yield form.amount("annual_advance_credit") > 0


@each_final("1095-a", tolerates=0.45)
def most_policies_have_an_advance_credit(form):
    return form.amount("annual_advance_credit") > 0


@each_household()
def nobody_on_a_policy_has_medicare_or_cover_from_work(household):
    for policy in household.forms("1095-a"):
        for other in household.forms("w-2", "ssa-1099", year=policy.year):
            if other.person in policy.column("covered", "name"):
                yield not (other.coded("DD") or other.amount("medicare_part_b")), [policy, other]
