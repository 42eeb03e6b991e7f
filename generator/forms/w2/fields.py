"""The boxes of Form W-2."""

from generator import plugin as p

FIRST_YEAR_OF_14B = 2026  # and of codes TA, TP and TT
CODE_SLOTS = ("12a", "12b", "12c", "12d")
OTHER_LINES = 4
BOX_13 = ("statutory_employee", "retirement_plan", "third_party_sick_pay")

_BOX_14 = {2024: "14", FIRST_YEAR_OF_14B: "14a"}
_UNTICKED = "False unless ticked."
_UNSTAMPED = "False unless the words are on the page. The form has no checkbox for this."
_UNCOVERED = "Blank for a public employee outside Social Security."

# fmt: off
# Boxes 1 to 20, which a W-2c can correct.
NUMBERED = [
    p.Field("wages", "money", "1", "Wages, tips, other compensation",
            "Pay subject to federal income tax: after pre-tax deferrals and benefits, with tips.",
            "Never blank.", widget="f2_09", near="medicare_wages", ask=p.ask("box 1 wages figure",
                "What were {person}'s federal taxable wages from {issuer} in {year}?",
                "How much did {issuer} report as wages, tips and other compensation for {person} "
                "in {year}?", is_income=True)),
    p.FEDERAL_TAX.at("2", "f2_10", part_of="wages"),
    p.Field("social_security_wages", "money", "3", "Social security wages",
            "Pay subject to Social Security tax, without tips, up to the year's wage base.",
            _UNCOVERED, widget="f2_11", near="wages", ask=p.ask("Social Security wages figure",
                "What Social Security wages did {issuer} report for {person} in {year}?")),
    p.Field("social_security_tax", "money", "4", "Social security tax withheld",
            "The employee's Social Security tax on boxes 3 and 7.", _UNCOVERED, widget="f2_12",
            ask=p.ask("Social Security tax withheld", "How much Social Security tax did {issuer} "
                      "withhold from {person}'s pay in {year}?")),
    p.Field("medicare_wages", "money", "5", "Medicare wages and tips",
            "Pay subject to Medicare tax, with tips and retirement deferrals. It has no cap.",
            "Never blank.", widget="f2_13", near="social_security_wages",
            ask=p.ask("Medicare wages and tips figure",
                "What were {person}'s Medicare wages and tips at {issuer} in {year}?")),
    p.Field("medicare_tax", "money", "6", "Medicare tax withheld",
            "The employee's Medicare tax on box 5, with the additional tax on high pay.",
            "Never blank.", widget="f2_14", ask=p.ask("Medicare tax withheld",
                "How much Medicare tax did {issuer} withhold from {person}'s pay in {year}?")),
    p.Field("social_security_tips", "money", "7", "Social security tips",
            "Tips that the employee reported. They are inside boxes 1 and 5, and outside box 3.",
            widget="f2_15", ask=p.ask("amount of Social Security tips")),
    p.Field("allocated_tips", "money", "8", "Allocated tips", "Tips that the employer assigned "
            "beyond those reported. They are in no other box.", widget="f2_16"),
    p.Field("dependent_care_benefits", "money", "10", "Dependent care benefits",
            "Care for dependents that was paid for through the employer's plan.",
            widget="f2_18", ask=p.ask("amount of dependent care benefits")),
    p.Field("nonqualified_plans", "money", "11", "Nonqualified plans",
            "Paid out of a nonqualified deferred compensation plan. It is inside box 1.",
            widget="f2_19", part_of="wages"),
    p.Field("box12.*.code", "identifier", CODE_SLOTS, "Code",
            "One or two capitals that say what the amount is. The slot's letter is not the code.",
            rows=4, widget="f2_20 f2_22 f2_24 f2_26"),
    p.Field("box12.*.amount", "money", CODE_SLOTS, "Amount", "The amount beside the code.",
            rows=4, widget="f2_21 f2_23 f2_25 f2_27",
            ask=p.ask("amount with code {row} in box 12", row_by="code")),
    p.Field("statutory_employee", "checkbox", "13", "Statutory employee", "Whether the worker is "
            "an employee for Social Security and Medicare alone.", _UNTICKED, widget="c2_2"),
    p.Field("retirement_plan", "checkbox", "13", "Retirement plan", "Whether the employee took "
            "part in the employer's retirement plan.", _UNTICKED, widget="c2_3",
            ask=p.ask("a retirement plan")),
    p.Field("third_party_sick_pay", "checkbox", "13", "Third-party sick pay",
            "Whether the wages include sick pay from an insurer.", _UNTICKED, widget="c2_4"),
    p.Field("box14.*.label", "text", _BOX_14, "Other",
            "The employer's own name for an item, as printed, in the order listed.", rows=4),
    p.Field("box14.*.amount", "money", _BOX_14, "Other", "Its amount.", rows=4,
            ask=p.ask('amount labelled "{row}" in box 14', row_by="label")),
    p.Field("occupations.*.code", "identifier", "14b", "Treasury Tipped Occupation Code(s)",
            "Three digits for a job in which the tips of code TP were earned.",
            rows=2, years=p.since(FIRST_YEAR_OF_14B)),
    p.STATE.at("15", "f2_29 f2_31"),
    p.STATE_ID.at("15", "f2_30 f2_32", label="Employer's state ID number",
            definition="The employer's withholding account with that state. It is not the EIN."),
    p.Field("states.*.wages", "money", "16", "State wages, tips, etc.",
            "Pay subject to that state's income tax.", rows=2, widget="f2_33 f2_34", near="wages",
            ask=p.ask("state wages figure for {row}", row_by="state")),
    p.STATE_TAX.at("17", "f2_35 f2_36", label="State income tax"),
    p.Field("localities.*.wages", "money", "18", "Local wages, tips, etc.",
            "Pay subject to a city's or county's income tax.", rows=2, widget="f2_37 f2_38"),
    p.Field("localities.*.tax", "money", "19", "Local income tax",
            "Income tax withheld for that locality.", rows=2, widget="f2_39 f2_40",
            ask=p.ask("local income tax for {row}", row_by="name")),
    p.Field("localities.*.name", "text", "20", "Locality name",
            "The city or county, as printed.", rows=2, widget="f2_41 f2_42"),
]
FIELDS = [
    *(field.at("e") if field.name == "recipient.name" else field for field in p.party_fields(
        "Employer", "Employee", phone=False, issuer_boxes=("c", "b"), recipient_boxes=("f", "a"))),
    p.Field("control_number", "identifier", "d", "Control number", "The payroll system's own "
            "number for this form.", "Blank when the employer prints none.", widget="f2_04"),
    *NUMBERED,
    p.CORRECTED.at(label="CORRECTED", definition="Whether this form replaces an earlier one.",
                   blank=_UNSTAMPED),
    p.Field("reissued", "checkbox", None, "REISSUED STATEMENT",
            "Whether this is another copy of an earlier form, with the same figures.", _UNSTAMPED,
            banner="REISSUED STATEMENT"),
]
# What people call the commonest codes of box 12.
ASKS = [
    p.Ask("box12.*.amount", noun, [wording], row_by="code", row_is=code)
    for code, noun, wording in (
        ("D", "pre-tax 401(k) deferral (box 12, code D)",
         "How much did {person} defer into a 401(k) before tax at {issuer} in {year}?"),
        ("W", "health savings account contribution (box 12, code W)",
         "How much went into {person}'s health savings account through {issuer} in {year}?"),
        ("DD", "cost of employer-sponsored health coverage (box 12, code DD)",
         "What was the whole cost of {person}'s health coverage through {issuer} in {year}?"),
    )
]
