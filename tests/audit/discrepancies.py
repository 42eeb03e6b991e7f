"""Finds the faults of a file from its values alone, and holds the keys' `discrepancies` to them."""

from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from tests.audit import banking, stubs
from tests.audit.law import words
from tests.audit.lines import LINES, RECEIPTS, gaps, shortfall, sources
from tests.audit.rules import each_file
from tests.audit.statements import Statement

TAGS = words(
    "omitted-1099 mistyped-w-2 missing-source stub-contradicts-w-2 unsourced-deposit broken-balance"
)
W2_LINES = {"wages": "wages", "w2_withholding": "federal_tax_withheld"}


@dataclass
class Fault:
    document: Statement
    about: str  # Words that the name of the broken tie must have.
    cents: int
    causes: list  # Each tag that would explain it, with the statement disagreed with, or None.

    def __str__(self):
        causes = [(tag, other and other.key["id"]) for tag, other in self.causes]
        return f"found on {self.document.key['id']}: {self.about}, {self.cents} cents, {causes}"


def swaps(cents):
    """Each amount that has two digits of this one's dollars swapped."""
    digits = str(cents)
    for first, second in combinations(range(len(digits) - 2), 2):
        swapped = list(digits)
        swapped[first], swapped[second] = digits[second], digits[first]
        yield int("".join(swapped))


def causes_of(tax_return, statements, off):
    """The single slips after which the whole return would agree with the file."""
    if off and min(off.values()) > 0:
        yield "missing-source", None
    for suspect in statements:
        rest = [each for each in statements if each.key is not suspect.key]
        is_explained = not gaps(tax_return, rest) and not shortfall(tax_return, rest)
        if "1099" in suspect.form and not suspect.part and is_explained:
            yield "omitted-1099", suspect
        for box in (W2_LINES[line] for line in off if line in W2_LINES and suspect.form == "w-2"):
            typed = (suspect.values | {box: cents / 100} for cents in swaps(suspect.cents(box)))
            w2s = (Statement(suspect.key, values, "w-2") for values in typed)
            if any(not gaps(tax_return, [*rest, w2]) for w2 in w2s):
                yield "mistyped-w-2", suspect


def faults(file):
    for tax_return in file.forms("1040"):
        statements = sources(file, tax_return)
        off, short = gaps(tax_return, statements), shortfall(tax_return, statements)
        causes = list(causes_of(tax_return, statements, off)) if off or short else []
        for name, cents in off.items():
            yield Fault(tax_return, f"for {LINES[name].noun}", cents, causes)
        if short:
            yield Fault(tax_return, f"for {RECEIPTS.noun}", short, causes)
    for stub in file.forms("pay-stub"):
        if cents := stubs.excess_over_w2(file, stub):
            causes = [("stub-contradicts-w-2", w2) for w2 in stubs.w2s_of(file, stub)]
            yield Fault(stub, "box 1", cents, causes)
    for statement in file.forms("bank-statement"):
        if cents := banking.unexplained_balance(statement):
            yield Fault(statement, "balance", cents, [("broken-balance", None)])
        if cents := banking.unsourced_deposits(statement):
            yield Fault(statement, "each deposit", cents, [("unsourced-deposit", None)])


def records(file, record, fault):
    at_fault, *others = record["documents"]

    def names(other):
        """A W-2 and its W-2c are one statement in two documents."""
        return (
            other.key["id"] in others and set(others) <= file.history_of(other).ids
            if other
            else not others
        )

    return (
        at_fault == fault.document.key["id"]
        and fault.about in record["tie"]
        and Decimal(record["amount"]) * 100 == fault.cents
        and any(tag == record["tag"] and names(other) for tag, other in fault.causes)
    )


def recorded(file):
    return [record for document in file.documents for record in document.key["discrepancies"]]


@each_file
def every_fault_found_is_recorded_once(file):
    for fault in faults(file):
        yield sum(records(file, record, fault) for record in recorded(file)) == 1, [fault]


@each_file
def every_recorded_discrepancy_is_found(file):
    found = list(faults(file))
    for document in file.documents:
        for record in document.key["discrepancies"]:
            is_found = any(records(file, record, fault) for fault in found)
            yield is_found and record["documents"][0] == document.key["id"], [record, *found]


@each_file
def only_a_tagged_document_of_a_hard_household_is_at_fault(file):
    found = list(faults(file))
    tagged = [each for each in file.documents if TAGS & set(each.key["tags"])]
    at_fault = {fault.document.key["id"] for fault in found}
    is_allowed = len(at_fault) <= (0 if file.is_random else 1)
    yield is_allowed and at_fault == {each.key["id"] for each in tagged}, [*found, *tagged]
