"""What a chat model returns when it is given no schema."""

from itertools import zip_longest

from tests.scoring.shapes.page import named
from tests.scoring.shapes.writing import (
    ABSENT,
    FIRM_WORDS,
    STATES,
    STREET_WORDS,
    as_json,
    dollars,
    long_date,
    pascal,
    present,
    snake,
    spelled_out,
    us_date,
)


def nested_snake(page):
    """{"employer": {"address": {"zip_code": "07514"}}, "box_12": [{"code": "D", "amount": 9.5}]}"""

    def plain(boxes):
        return named(boxes, lambda box: box.plain)

    def party(who):
        address = {"street": who.street, "city": who.city, "state": who.state, "zip_code": who.zip}
        return {
            "name": who.name,
            who.tin_word: who.tin,
            "address": address | present(country=who.country),
            **present(second_name=who.joint_holder, phone=who.phone),
        }

    return as_json(
        {
            "form_type": page.form,
            "tax_year": page.year,
            **{who.role: party(who) for who in page.parties},
            **plain(page.boxes),
            **present(box_13=plain(page.ticks), other=plain(page.other)),
            **plain(page.tables.values()),
        }
    )


def numbers_with_words(page):
    """{"payer": {"address": "1 Elm St, Erie, PA 16506"}, "boxes": {"box_1_interest_income": 9.5}}

    A 1098's parties have both of their printed roles, and a W-2's state and locality share a row.
    """
    both_roles = {"lender": "recipient_lender", "borrower": "payer_borrower"}

    def name(box):
        return f"box_{box.number}_{snake(box.label) if len(box.label) < 60 else box.plain}"

    def plain(boxes):
        return named(boxes, lambda box: box.plain)

    def party(who):
        names = {"names": who.holders} if who.joint_holder else {"name": who.name}
        return {**names, "address": who.address, who.tin_word: who.tin} | present(
            telephone=who.phone
        )

    boxes = named([*page.numbered, *page.only("occupations")], name)
    boxes |= {f"box_{row[0].number}": plain(row) for row in page.rows("box12")}
    boxes |= {name(table): [plain(row) for row in table.value] for table in page.only("box14")}
    boxes |= present(box_13_checkboxes=plain(page.ticks), box_10_other=plain(page.other))
    lines = zip_longest(page.rows("states"), page.rows("localities"), fillvalue=[])
    states = [named(state + locality, name) for state, locality in lines]
    return as_json(
        {
            "form": f"Form {page.form}",
            "tax_year" if page.form == "W-2" else "calendar_year": str(page.year),
            **{both_roles.get(who.role, who.role): party(who) for who in page.parties},
            **plain(page.unnumbered),
            "boxes": boxes,
            **present(**{"state_and_local" if page.form == "W-2" else "state_info": states}),
            **plain(page.only("accounts")),
        },
        day=us_date,
    )


def grouped_by_topic(page):
    """{"income": {"cash_tips": 9.5}, "taxes_withheld": {...}, "box_12_codes": {"D": 9.5}}

    Blanks are left out, and box 13 is the list of what is ticked.
    """

    def topic(box):
        if not box.number or box.number.isalpha():
            return "document_info"
        if "withheld" in box.label:
            return "taxes_withheld"
        if page.form == "1098":
            return "property" if "propert" in box.label else "mortgage_details"
        is_income = any(w in box.label.lower() for w in ("wages", "tips", "income", "compensation"))
        return "income" if is_income or page.form == "1099-DIV" else "additional_information"

    def paraphrased(boxes):
        return named(boxes, lambda box: box.paraphrase)

    def party(who):
        name = who.name
        if who is page.recipient:
            parts = ("first", "middle_initial", "last", "suffix")
            name = dict(zip(parts, who.name_parts, strict=True))
        number = {"ein": "employer_identification_number", "ssn": "social_security_number"}
        return {
            "name": name,
            "co_borrower" if page.form == "1098" else "joint_owner": who.joint_holder,
            number.get(who.tin_word, "taxpayer_identification_number"): who.tin,
            "address": {"street_address": who.street, "city_state_zip": who.last_line},
            "phone_number": who.phone,
        }

    tree = {"document_info": {"form_name": page.form, "year": page.year}}
    tree |= {f"{who.role}_information": party(who) for who in page.parties}
    for box in page.boxes + page.other:
        tree.setdefault(topic(box), {})[box.paraphrase] = box.value
    tree["box_12_codes"] = dict(page.pairs("box12"))
    tree["box_13"] = [box.label for box in page.ticks if box.value]
    tree["box_14"] = dict(page.pairs("box14"))
    tree |= paraphrased(page.only("occupations", "states", "localities", "accounts"))
    return as_json(tree, blank=ABSENT)


def pascal_spelled_out(page):
    """{"Form1098": {"Lender": {"Address": {"Street": "1 Elm Street", "State": "Ohio"}}}}

    Amounts have a dollar sign, and dates and abbreviations are written in full.
    """

    def plain(boxes):
        return named(boxes, lambda box: box.plain)

    def party(who):
        return {
            "name": spelled_out(" and ".join(who.holders), FIRM_WORDS),
            who.tin_word: who.tin,
            "address": {
                "street": spelled_out(who.street, STREET_WORDS),
                "city": who.city,
                "state": STATES[who.state],
                "postal_code": who.zip,
                **present(country=who.country),
            },
            **present(telephone_number=who.phone),
        }

    body = {
        "tax_year": str(page.year),
        **{who.role: party(who) for who in page.parties},
        **plain(page.boxes + page.ticks),
        **present(other=plain(page.other)),
        **plain(page.tables.values()),
    }
    for row in body.get("state_information", []):
        row["state"] = STATES.get(row["state"])
    wrapper = "Form" + page.form.replace("-", "")
    return {wrapper: as_json(body, money=dollars, day=long_date, key=pascal)}
