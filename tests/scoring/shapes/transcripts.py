"""What a model returns when it copies the page out, box by box."""

from tests.scoring.shapes.page import named
from tests.scoring.shapes.writing import ABSENT, as_json, present, us_date, with_commas

PRINTED_ROLES = {
    "payer": "PAYER'S",
    "recipient": "RECIPIENT'S",
    "lender": "RECIPIENT'S/LENDER'S",
    "borrower": "PAYER'S/BORROWER'S",
}


def printed_labels(page):
    """{"PAYER'S TIN": "00-1234567", "Interest income": "1,009.50", "Market discount": ""}

    A box of several lines is one string, and a column of two rows is a list.
    """

    def labelled(boxes):
        return named(boxes, lambda box: box.label)

    tree = {"Form": page.form, "Year" if page.form == "W-2" else "For calendar year": page.year}
    tree |= _printed_parties(page) | labelled(page.boxes + page.ticks)
    tree |= {row[0].number: labelled(row) for row in page.rows("box12")}
    if page.other or page.form == "W-2":
        lines = [page.other] if page.other else page.rows("box14")
        tree["Other"] = "\n".join(_line(row, with_commas) or "" for row in lines)
    for table in page.only("occupations"):
        tree[table.label] = " ".join(code for (code,) in page.pairs("occupations"))
    for table in page.only("states", "localities"):
        for column in zip(*table.value, strict=True):
            tree[column[0].label] = _one_or_list([box.value for box in column])
    if page.form == "1099-NEC" and page.rows("states"):
        del tree["State"], tree["Payer's state no."]
        printed = [_line(row[:2], str) for row in page.rows("states")]
        tree["State/Payer's state no."] = _one_or_list(printed)
    tree |= labelled(page.only("accounts"))
    return as_json(tree, money=with_commas, day=us_date, ticks=("", "X"), blank="")


def _printed_parties(page):
    issuer, recipient = page.parties
    block = "\n".join(filter(None, [issuer.name, issuer.street, issuer.last_line, issuer.phone]))
    if page.form == "W-2":
        first, initial, last, suffix = recipient.name_parts
        return {
            "Employee's social security number": recipient.tin,
            "Employer identification number (EIN)": issuer.tin,
            "Employer's name, address, and ZIP code": block,
            "Employee's first name and initial": f"{first} {initial}" if initial else first,
            "Last name": last,
            "Suff.": suffix,
            "Employee's address and ZIP code": f"{recipient.street}\n{recipient.last_line}",
        }
    if page.form == "1099-NEC" and page.year >= 2026:
        return {who.role.upper(): _split_address(who) for who in page.parties}
    theirs, yours = (PRINTED_ROLES[who.role] for who in page.parties)
    place = "state or province, country"
    return {
        f"{theirs} name, street address, city or town, {place}, ZIP or foreign postal code, "
        "and telephone no.": block,
        f"{theirs} TIN": issuer.tin,
        f"{yours} TIN": recipient.tin,
        f"{yours} name": "\n".join(recipient.holders),
        "Street address (including apt. no.)": recipient.street,
        f"City or town, {place}, and ZIP or foreign postal code": recipient.last_line,
    }


def _split_address(who):
    street, unit = who.street_and_unit
    return {
        f"{PRINTED_ROLES[who.role]} name": who.name,
        f"{PRINTED_ROLES[who.role]} TIN": who.tin,
        "Street address": street,
        "Room or suite no." if who.role == "payer" else "Apt. no.": unit,
        "City or town": who.city,
        "State or province": who.state,
        "Country": who.country,
        "ZIP or foreign postal code": who.zip,
        **present(**{"Telephone number": who.phone}),
    }


def box_numbers(page):
    """{"payer_name": "Elm Bank", "box1": "1009.50", "box12a": "D 9.50", "box15": "PA 0012-3"}

    Blanks are left out.
    """
    tree = {"form": page.form, "year": page.year}
    for who in page.parties:
        tree[f"{who.role}_name"] = " & ".join(who.holders)
        tree[f"{who.role}_address"] = who.address
        tree[f"{who.role}_phone"] = who.phone
        number = {"ssn": "box_a", "ein": "box_b"}.get(who.tin_word, f"{who.role}_tin")
        tree[number] = who.tin
    tree |= named(page.unnumbered + page.only("accounts"), lambda box: box.short)
    for box in page.numbered:
        tree[f"box_{box.number}" if box.number.isalpha() else f"box{box.number}"] = box.value

    lines = {}
    rows = [row for name in page.tables if name != "accounts" for row in page.rows(name)]
    for row in [*rows, page.other]:
        for number in dict.fromkeys(box.number for box in row):
            line = _line([box for box in row if box.number == number], str)
            lines.setdefault(f"box{number}", []).append(line)
    tree |= {name: _one_or_list(column) for name, column in lines.items()}
    tree |= present(box13=[box.plain for box in page.ticks if box.value])
    return as_json(tree, money=str, day=us_date, blank=ABSENT)


def list_of_boxes(page):
    """{"payer": {...}, "boxes": [{"box": "1", "label": "Interest income", "value": 9.5}]}

    A 1098's parties have the first of their printed roles, so its lender is the recipient.
    """
    first_roles = {"lender": "recipient", "borrower": "payer"}

    def entry(number, label, value):
        return {"box": number, "label": label, "value": value}

    def party(who):
        return {
            "name": ", ".join(who.holders),
            "tax_id": who.tin,
            "address_lines": [who.street, who.last_line],
            **present(phone=who.phone),
        }

    rows = [*page.rows("occupations"), *page.rows("states"), *page.rows("localities")]
    boxes = page.numbered + page.ticks + [box for row in rows for box in row]
    entries = [entry(box.number, box.label, box.value) for box in boxes]
    for code, amount in page.rows("box12"):
        entries.append({"box": code.number, "code": code.value, "value": amount.value})
    for words, amount in page.rows("box14") + ([page.other] if page.other else []):
        entries.append(entry(amount.number, "Other", amount.value) | {"description": words.value})
    return as_json(
        {
            "document_type": page.form,
            "tax_year": page.year,
            **{first_roles.get(who.role, who.role): party(who) for who in page.parties},
            **named(page.unnumbered + page.only("accounts"), lambda box: box.plain),
            "boxes": entries,
        }
    )


def _line(boxes, money):
    values = as_json([box.value for box in boxes], money=money)
    return " ".join(filter(None, values)) or None


def _one_or_list(values):
    return values[0] if len(values) == 1 else values
