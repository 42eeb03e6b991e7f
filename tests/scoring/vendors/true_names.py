"""A key's true values under each vendor's names.

The names are written apart from the scorer's tables. Numbered boxes come from the key.
"""

from typing import NamedTuple

from generator.core.fields import split_row
from generator.core.geometry import Rect


class Read(NamedTuple):
    text: str
    value: object
    type: str
    page: int
    rect: Rect  # in fractions of the page


class Page:
    """A key's form as a vendor reads it. `changes` holds the values to misreport, by our name."""

    def __init__(self, key, changes=None):
        self.key, self.changes = key, changes or {}
        self.sizes = {page.number: (page.width, page.height) for page in key.pages}

    def __call__(self, name):
        field = self.key.fields.get(name)
        if field is None or not field.value or self.changes.get(name, True) is None:
            return None
        mark = field.marks[0]
        width, height = self.sizes[mark.page]
        rect = Rect.around((x / width, y / height) for x, y in mark.quad)
        text, value = self.changes.get(name, field.printed), self.changes.get(name, field.value)
        return Read(text, value, field.type, mark.page, rect)

    def joined(self, template, *names):
        """Several fields in one text, with the place of the first."""
        parts = [self(name) for name in names]
        first = next(filter(None, parts), None)
        text = template.format(*(part.text if part else "" for part in parts)).strip("\n /")
        return first and first._replace(text=text, value=text, type="text")

    def address(self, party, template="{}\n{}, {} {}"):
        return self.joined(template, *(f"{party}.{p}" for p in ("street", "city", "state", "zip")))

    def rows(self, group):
        names = (n for n, f in self.key.fields.items() if n.startswith(f"{group}.") and f.value)
        return [f"{group}.{row}." for row in sorted({split_row(n)[1] for n in names} - {None})]

    def boxes(self, prefix=""):
        """By box number, the fields directly under this prefix."""
        found = {}
        for name, field in self.key.fields.items():
            if name.startswith(prefix) and "." not in name[len(prefix) :] and field.box:
                found.setdefault(field.box, []).append(name)
        return found

    def box14(self):
        lines = [self.joined("{} {}", row + "label", row + "amount") for row in self.rows("box14")]
        lines = list(filter(None, lines))
        text = "\n".join(line.text for line in lines)
        return lines[0]._replace(text=text, value=text) if lines else None

    def name_parts(self):
        whole = self("recipient.name")
        first, *middle, last = whole.text.split()
        parts = (first, " ".join(middle), last)
        return [part and whole._replace(text=part, value=part) for part in parts]


def _table(text):
    """By its first word, the other words of each line. A dash is none."""
    lines = (line.split() for line in text.replace("\n    ", " ").strip().splitlines())
    return {first: [None if word == "-" else word for word in rest] for first, *rest in lines}


# Ours, and then Azure's, Google's, Textract's and Bedrock's.
W2 = _table("""
wages WagesTipsAndOtherCompensation WagesTipsOtherCompensation
    WAGES federal_wage_info.wages_tips_other_compensation
federal_tax_withheld FederalIncomeTaxWithheld FederalIncomeTaxWithheld
    FEDERAL_INCOME_TAX_WITHHELD_AMOUNT federal_tax_info.federal_income_tax
social_security_wages SocialSecurityWages SocialSecurityWages
    SOCIAL_SECURITY_WAGES_AMOUNT federal_wage_info.social_security_wages
social_security_tax SocialSecurityTaxWithheld SocialSecurityTaxWithheld
    SOCIAL_SECURITY_TAXES_WITHHELD_AMOUNT federal_tax_info.social_security_tax
medicare_wages MedicareWagesAndTips MedicareWagesAndTips
    MEDICARE_WAGES_AMOUNT federal_wage_info.medicare_wages_tips
medicare_tax MedicareTaxWithheld MedicareTaxWithheld
    MEDICARE_TAX_WITHHELD_AMOUNT federal_tax_info.medicare_tax
social_security_tips SocialSecurityTips SocialSecurityTips
    SOCIAL_SECURITY_TIP_AMOUNT federal_wage_info.social_security_tips
allocated_tips AllocatedTips AllocatedTips ALLOCATED_TIPS_AMOUNT federal_tax_info.allocated_tips
dependent_care_benefits DependentCareBenefits DependentCareBenefits
    DEPENDENT_CARE_BENEFITS_AMOUNT -
nonqualified_plans NonQualifiedPlans NonqualifiedPlans - nonqualified_plans_incom
control_number ControlNumber ControlNumber - employer_info.control_number
issuer.tin Employer.IdNumber EIN EMPLOYER_EIN employer_info.ein
issuer.name Employer.Name EmployerName EMPLOYER_NAME employer_info.employer_name
recipient.tin Employee.SocialSecurityNumber SSN EMPLOYEE_SSN employee_general_info.ssn
recipient.name Employee.Name - EMPLOYEE_NAME -
statutory_employee IsStatutoryEmployee - STATUTORY_EMPLOYEE -
retirement_plan IsRetirementPlan - RETIREMENT_PLAN -
third_party_sick_pay IsThirdPartySickPay - THIRD_PARTY_SICK_PAY -
""")
# Ours, and then Azure's and Google's, Textract's and Bedrock's.
W2_COLUMNS = _table("""
states.state State STATE state_name
states.issuer_id EmployerStateIdNumber EMPLOYER_STATE_ID_NUMBER employer_state_id_number
states.wages StateWagesTipsEtc BENEFIT_STATE_WAGES_AMOUNT state_wages_and_tips
states.tax StateIncomeTax STATE_INCOME_TAX_AMOUNT state_income_tax
localities.wages LocalWagesTipsEtc LOCAL_WAGES_AMOUNT local_wages_tips
localities.tax LocalIncomeTax LOCAL_INCOME_TAX_AMOUNT local_income_tax
localities.name LocalityName LOCALITY_NAME locality_name
""")
AZURE_MORTGAGE = {
    "MortgageInterest": "1",
    "OutstandingMortgagePrincipal": "2",
    "MortgageOriginationDate": "3",
    "OverpaidInterestRefund": "4",
    "MortgageInsurancePremium": "5",
    "PointsPaid": "6",
    "IsPropertyAddressSameAsBorrower": "7",
    "PropertyAddress": "8",
    "MortgagedPropertiesCount": "9",
    "MortgageAcquisitionDate": "11",
}
AZURE_PENSION = {
    "Box7": "distribution_codes",
    "IsIraSepSimple": "ira_sep_simple",
    "Box8": "annuity_value",
    "Box8Percentage ": "annuity_percent",
}
AZURE_PENSION_TICKS = {
    "taxableAmountNotDetermined": "taxable_not_determined",
    "totalDistribution": "total_distribution",
}
AZURE_CATEGORIES = {
    "short_covered": "shortTermBasisReportedToIRS",
    "short_noncovered": "shortTermBasisNotReportedToIRS",
    "long_covered": "longTermBasisReportedToIRS",
    "long_noncovered": "longTermBasisNotReportedToIRS",
    "unknown_term": "undertinedTermBasisNotReportedToIRS",
}
AZURE_TOTALS = {
    "TotalProceeds": "proceeds",
    "TotalCostBasis": "cost_basis",
    "TotalMarketDiscount": "market_discount",
    "TotalWashSales": "wash_sale_disallowed",
    "TotalRealizedGainOrLoss": "gain_or_loss",
}
TEXTRACT_DIVIDENDS = {
    "1a": "TOTAL_ORDINARY_DIVIDENDS",
    "1b": "QUALIFIED_DIVIDENDS",
    "2a": "TOTAL_CAPITAL_GAIN_DISTR",
    "2b": "UNRECAP._SEC._1250_GAIN",
    "2c": "SECTION_1202_GAIN",
    "2d": "COLLECTIBLES_28%_GAIN",
    "2e": "SECTION_897_ORDINARY_DIVIDENDS",
    "2f": "SECTION_897_CAPITAL_GAIN",
    "3": "NONDIVIDEND_DISTRIBUTIONS",
    "4": "FEDERAL_INCOME_TAX_WITHHELD",
    "5": "SECTION_199A_DIVIDENDS",
    "6": "INVESTMENT_EXPENSES",
    "7": "FOREIGN_TAX_PAID",
    "8": "FOREIGN_COUNTRY_OR_US_POSSESSION",
    "9": "CASH_LIQUIDATION_DISTRIBUTIONS",
    "10": "NONCASH_LIQUIDATION_DISTRIBUTIONS",
}
BEDROCK_INTEREST = {
    "1": "InterestIncome",
    "4": "FederalTaxWithheld",
    "5": "InvestmentExpenses",
    "6": "ForeignTaxPaid",
    "8": "TaxExemptInterest",
    "14": "TaxExemptCUSIP",
    "15": "State",
    "16": "StateID",
    "17": "StateTaxWithheld",
}


def _w2(page, vendor):
    return [(names[vendor], page(ours)) for ours, names in W2.items() if names[vendor]]


def _w2_cells(page, vendor):
    for column, names in W2_COLUMNS.items():
        group, part = column.split(".")
        for number, row in enumerate(page.rows(group)):
            yield group, number, names[vendor], page(row + part)


def _azure_boxes(page, ours, theirs):
    for box, names in page.boxes(ours).items():
        if len(names) == 1:
            yield f"{theirs}Box{box}", page(names[0])
    for number, row in enumerate(page.rows(f"{ours}states")):
        for box, names in page.boxes(row).items():
            cell = page.joined("{}/{}", *names) if names[1:] else page(names[0])
            yield f"{theirs}StateTaxesWithheld.{number}.Box{box}", cell


def azure_pairs(page):
    form = page.key.form
    parties = {"w-2": ("Employer", "Employee"), "1098": ("Lender", "Borrower")}
    issuer, recipient = parties.get(form, ("Payer", "Recipient"))
    yield f"{issuer}.Address", page.address("issuer")._replace(type="issuer")
    yield f"{recipient}.Address", page.address("recipient")._replace(type="recipient")
    if form == "w-2":
        yield from _w2(page, 0)
        yield "Other", page.box14()
        for group, number, name, cell in _w2_cells(page, 0):
            yield f"{'State' if group == 'states' else 'Local'}TaxInfos.{number}.{name}", cell
        for number, row in enumerate(page.rows("box12")):
            yield f"AdditionalInfo.{number}.LetterCode", page(row + "code")
            yield f"AdditionalInfo.{number}.Amount", page(row + "amount")
        return
    for theirs, ours in ((issuer, "issuer"), (recipient, "recipient")):
        yield f"{theirs}.TIN", page(f"{ours}.tin")
        yield f"{theirs}.Name", page(f"{ours}.name")
    yield f"{recipient}.AccountNumber", page("account_number")
    yield "TaxYear", page("calendar_year")
    if form == "1099-consolidated":
        yield from _azure_consolidated(page)
        return
    yield "IsCorrected", page("corrected")
    yield f"{issuer}.{'Telephone' if form == '1098' else 'PhoneNumber'}", page("issuer.phone")
    if form == "1098":
        yield from ((name, page(*page.boxes()[box])) for name, box in AZURE_MORTGAGE.items())
        yield "Other", page.joined("{} {}", "other_description", "other_amount")
    elif form == "1099-int":
        yield from _azure_boxes(page, "", "Transactions.0.")
        yield "Payer.Rtn", page("issuer.routing_number")
        yield "Transactions.0.IsFactaFilingRequired", page("fatca")
    elif form == "1099-r":
        yield from _azure_pension(page)
    elif form == "1099-nec":
        pairs = _azure_boxes(page, "", "")
        yield from (pair for pair in pairs if pair[0] not in ("Box1a", "Box1b", "Box1d", "Box3"))
        yield "Box1", page("nonemployee_compensation")
    else:
        pairs = _azure_boxes(page, "", "Transactions.0." if form == "1099-div" else "")
        yield from (pair for pair in pairs if pair[0] != "Box13a")


def _azure_pension(page):
    yield from (p for p in _azure_boxes(page, "", "") if not p[0].startswith(("Box7", "Box8")))
    yield from ((theirs, page(ours)) for theirs, ours in AZURE_PENSION.items())
    if ticked := [theirs for theirs, ours in AZURE_PENSION_TICKS.items() if page(ours)]:
        yield "Box2b", page(AZURE_PENSION_TICKS[ticked[0]])._replace(value=ticked, type="group")
    for number, row in enumerate(page.rows("localities")):
        for box, [name] in page.boxes(row).items():
            yield f"LocalTaxesWithheld.{number}.Box{box}", page(name)


def _azure_consolidated(page):
    yield from _azure_boxes(page, "div.", "1099-DIV.")
    yield from _azure_boxes(page, "int.", "1099-INT.")
    yield "1099-INT.IsFactaFilingRequired", page("fatca")
    for number, row in enumerate(page.rows("lots")):
        cells = {f"Box{box}": names[0] for box, names in page.boxes(row).items()}
        cells["CusipNumber"] = row + "cusip"
        cells["ApplicableForm8949Checkbox"] = row + "form_8949_code"
        yield from ((f"1099-B.Transactions.{number}.{t}", page(o)) for t, o in cells.items())
    for number, (ours, category) in enumerate(AZURE_CATEGORIES.items()):
        for total, column in AZURE_TOTALS.items():
            if cell := page(f"sales.{ours}.{column}"):
                row = f"1099-B.Summary.{number}."
                yield row + total, cell
                yield row + "Category", cell._replace(value=category, type="text")


def google_pairs(page):
    if page.key.form != "w-2":
        yield "RecipientName", page("recipient.name")
        yield "RecipientTIN", page("recipient.tin")
        yield "RecipientStreetAddress", page("recipient.street")
        yield "RecipientCityStateCountry", page.address("recipient", "{1}, {2} {3}")
        yield "FederalIncomeTaxWithheld", page("federal_tax_withheld")
        yield "InterestIncome", page("interest_income")
        yield "TotalOrdinaryDividends", page("ordinary_dividends")
        yield "QualifiedDividends", page("qualified_dividends")
        yield "TotalCapitalGainDistribution", page("capital_gain_distributions")
        yield "NonemployeeCompensation", page("nonemployee_compensation")
        yield "Rents", page("rents")
        return
    yield from _w2(page, 1)
    parts = ("FirstName", "MiddleNameOrInitial", "LastName")
    yield from zip((f"EmployeeName_{part}" for part in parts), page.name_parts(), strict=True)
    for theirs, ours in (("Employer", "issuer"), ("Employee", "recipient")):
        yield f"{theirs}Address_StreetAddressOrPostalBox", page(f"{ours}.street")
        for part in ("City", "State", "Zip"):
            yield f"{theirs}Address_{part}", page(f"{ours}.{part.lower()}")
    for letter, row in zip("abcd", page.rows("box12"), strict=False):
        yield f"{letter}_Code", page(row + "code")
        yield f"{letter}_Value", page(row + "amount")
    yield from ((f"{name}_Line1", cell) for _, row, name, cell in _w2_cells(page, 0) if row == 0)


def textract_pairs(page):
    if page.key.form == "w-2":
        yield from _w2(page, 2)
        yield "EMPLOYER_ADDRESS", page.address("issuer", "{} {}, {} {}")
        yield "EMPLOYEE_ADDRESS", page.address("recipient", "{} {}, {} {}")
        yield from ((name, cell) for _, _, name, cell in _w2_cells(page, 1))
        return
    boxes = page.boxes()
    yield from ((name, page(*boxes[box])) for box, name in TEXTRACT_DIVIDENDS.items())
    payer = (f"issuer.{part}" for part in ("name", "street", "city", "state", "zip", "phone"))
    yield "PAYER_NAME_AND_ADDRESS_AND_TELEPHONE_NUMBER", page.joined("{} {} {}, {} {} {}", *payer)
    yield "PAYER_TIN", page("issuer.tin")
    yield "RECIPIENT_TIN", page("recipient.tin")
    yield "RECIPIENT_NAME", page("recipient.name")
    yield "ADDRESS_STREET", page("recipient.street")
    city = "ADDRESS_CITY_OR_TOWN,_STATE_OR_PROVINCE,_COUNTRY,_AND_ZIP_OR_FOREIGN_POSTAL_CODE"
    yield city, page.address("recipient", "{1}, {2} {3}")
    yield "ACCOUNT_NUMBER", page("account_number")
    yield "CORRECTED", page("corrected")


def bedrock_pairs(page):
    if page.key.form == "w-2":
        yield from _w2(page, 3)
        first, middle, last = page.name_parts()
        given = first._replace(value=f"{first.text} {middle.text}") if middle else first
        yield "employee_general_info.first_name", given
        yield "employee_general_info.employee_last_name", last
        yield "employee_general_info.employee_address", page.address("recipient", "{}, {}, {}")
        yield "employee_general_info.employee_zip_code", page("recipient.zip")
        yield "employer_info.employer_address", page.address("issuer", "{}, {}, {} {}")
        yield "employer_info.employer_zip_code", page("issuer.zip")
        yield "other", page.box14()
        yield from ((f"state_taxes_table.{n}.{name}", c) for _, n, name, c in _w2_cells(page, 2))
        for number, row in enumerate(page.rows("box12")):
            yield from ((f"codes.{number}.{part}", page(row + part)) for part in ("code", "amount"))
        return
    yield "GeneralInformation.PayerTIN", page("issuer.tin")
    yield "GeneralInformation.RecipientTIN", page("recipient.tin")
    yield "GeneralInformation.AccountNumber", page("account_number")
    boxes = page.boxes() | page.boxes("states.0.")
    if page.key.form == "1099-int":
        yield "GeneralInformation.CalendarYear", page("calendar_year")
        for box, name in BEDROCK_INTEREST.items():
            yield f"InterestIncomeReporting.{name}", page(*boxes[box])
        return
    for box in map(str, range(1, 16)):
        yield f"MiscellaneousIncome.Box{box}", page(*boxes.get(box, [""]))
    yield "MiscellaneousIncome.Box13", page("fatca")
    for number, row in enumerate(page.rows("states")):
        state = page.joined("{}/{}", row + "state", row + "issuer_id")
        yield f"StateTaxWithheld.Box16Row{number}", page(row + "tax")
        yield f"StatePayerStateNo.Box17Row{number}", state
        yield f"StateIncome.Box18Row{number}", page(row + "income")
