"""What comes back under a developer's own schema, or from a home-made pipeline."""

from tests.scoring.shapes.page import named
from tests.scoring.shapes.writing import as_json, camel, dollars, present, title, us_date


def flat_camel(page):
    """{"employerEIN": "00-1234567", "ssWages": 9.5, "box12aCode": "D", "stateWages2": 9.5}"""
    tree = {"form_type": page.form.replace("-", ""), "tax_year": page.year}
    for who in page.parties:
        line1, line2 = who.street_and_unit
        names = {"name": who.name} | present(name2=who.joint_holder)
        if who.role == "employee":
            parts = ("first_name", "middle_initial", "last_name", "suffix")
            names = dict(zip(parts, who.name_parts, strict=True))
        members = {
            **names,
            who.tin_word: who.tin,
            "address_line1": line1,
            "address_line2": line2,
            "city": who.city,
            "state": who.state,
            "zip_code": who.zip,
            **present(country=who.country, phone=who.phone),
        }
        tree |= {f"{who.role}_{name}": value for name, value in members.items()}
    tree |= named(page.boxes + page.ticks + page.other, lambda box: box.short)
    for code, amount in page.rows("box12"):
        tree |= {f"box{code.number}_code": code.value, f"box{code.number}_amount": amount.value}
    for table in page.only("states", "localities"):
        for number, row in enumerate(table.value, 1):
            tree |= {f"{box.short}{number}": box.value for box in row}
    tree |= named(page.only("box14", "occupations", "accounts"), lambda box: box.short)
    return as_json(tree, key=camel)


def with_confidence(page):
    """{"data": {"payer": {"name": {"value": "Elm Bank", "confidence": 0.98}}}}"""

    def party(who):
        return {
            "full_name" if who is page.recipient else "company_name": who.name,
            "federal_id" if who.tin_word == "tin" and who is page.issuer else who.tin_word: who.tin,
            "full_address": f"{who.street} {who.last_line.replace(',', '')}",
            **present(joint_name=who.joint_holder, phone=who.phone),
        }

    def wrapped(node):
        if isinstance(node, dict):
            return {name: wrapped(value) for name, value in node.items()}
        if isinstance(node, list):
            return [wrapped(item) for item in node]
        return {"value": node, "confidence": 0.6 if node is None else 0.98}

    boxes = [*page.boxes, *page.ticks, *page.other, *page.tables.values()]
    tree = {
        "tax_year": page.year,
        **{who.role: party(who) for who in page.parties},
        **named(boxes, lambda box: box.short),
    }
    return {"doc_type": page.form.lower(), "data": wrapped(as_json(tree, money=str))}


def spreadsheet_row(page):
    """{"Payer Name": "Elm Bank", "Box 1 - Interest Income": "$1,009.50", "Corrected Form": "No"}

    Every value is a string, and a table's second row repeats the headings with "(2)".
    """

    def heading(box):
        words = title(box.paraphrase)
        return f"Box {box.number} - {words}" if box.number else words

    row = {"Form Type": page.form, "Tax Year": str(page.year)}
    for who in page.parties:
        columns = {
            "name": who.name,
            who.tin_word: who.tin,
            "street_address": who.street,
            "city": who.city,
            "state": who.state,
            "zip": who.zip,
            **present(country=who.country, phone=who.phone),
        }
        row |= {title(f"{who.role}_{name}"): value for name, value in columns.items()}
    if page.recipient.joint_holder:
        joint = "Co-Borrower Name" if page.form == "1098" else "Joint Recipient Name"
        row[joint] = page.recipient.joint_holder
    row |= named(page.boxes + page.ticks + page.other, heading)
    for cells in page.rows("box12"):
        row |= named(cells, heading)
    for table in page.only("box14", "occupations", "states", "localities"):
        for number, cells in enumerate(table.value, 1):
            repeat = f" ({number})" if number > 1 else ""
            row |= {heading(box) + repeat: box.value for box in cells}
    for number, cells in enumerate(page.rows("accounts"), 1):
        for box in cells:
            row[f"Account {number} {title(box.plain.removeprefix('account_'))}"] = box.value
    written = as_json(row, money=dollars, day=us_date, ticks=("No", "Yes"), blank="")
    return {name: str(value) for name, value in written.items()}
