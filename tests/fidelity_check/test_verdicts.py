from decimal import Decimal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from generator.core.geometry import Rect
from generator.core.values import Formats
from generator.fidelity_check.claims import claim_of, look_for
from generator.fidelity_check.ocr_tolerance import Readings, _occurs_within
from generator.fidelity_check.text_index import TextIndex
from generator.pdf.ocr import Line

CASES = {
    "supported": [
        ("Interest $1,924.90", 1924.9),
        ("Interest 1924.90", "$1,924.90"),
        ("Total 17.338.88", "17338.88"),
        ("Summe 1.234,56 EUR", 1234.56),
        ("Total 1,23,456.78", 123456.78),
        ("Loss (12.00)", -12),
        ("Loss 12.00-", "-12.00"),
        ("Loss -$12.00", "(12.00)"),
        ("Fee.....12.00USD", 12),
        ("Fee 500USD", "500.00"),
        ("Fee .50", 0.5),
        ("Fee 0.30", 0.1 + 0.2),
        ("Rent $500", "500.00"),
        ("10.4567 shares", 10.4567),
        ("Rate 4.50%", "4.5%"),
        ("Rate 25%", 25.0),
        ("Sold Jan 31,\n2025", "2025-01-31T00:00:00"),
        ("Sold 31/01/2025", "2025-01-31"),
        ("Sold 2025-01-31", "31.01.2025"),
        ("Total 1\u00a0924,90", 1924.9),
        ("Total 1.9249E+03", "１９２４.９０"),
        ("TIN 12-3456789", 123456789),
        ("TIN ***-**-1234", "XXX-XX-1234"),
        ("Call (555) 010-0199", "555.010.0199"),
        ("JOSÉ  O’NEIL\nJR.", "Jose O'Neil Jr"),
        ("ﬁrst 株式会社", "First 株式会社"),
        ("Version 1.50 Fund", "version 1.50 fund"),
        ("Call (555) 010-0199", "+15550100199"),
        ("Tool & Die", "Tool and Die"),
        ("Period June 2025", "2025-06"),
        ("Period 01/01/25-03/31/25", "2025-03-31"),
        ("Fee 98.72", 98.72000122),
        ("Tax 5,120.40", 5120.39990234375),
        ("Loss -5,120.40", "-5120.39990234375"),
        ("Pay 275,199.85", 275199.84375),
        ("10.4567 shares", 10.456700325012207),
        ("Fee 12.00", "EUR 12.00"),
        ("December 2025\n12/15 Deposit 4.00", "2025-12-15"),
        ("2025\n15 Dec 45.00 Deposit", "2025-12-15"),
        ("2025\nDec. 5th Deposit", "2025-12-05"),
        ("Period 12/01-12/15 2025", "2025-12-15"),
        ("Period December 1-15, 2025", "2025-12-15"),
        ("December 1 to December 31, 2025", "2025-12-01"),
        ("Sold December 15, 2025", "12/15"),
        ("Dayton, OH 45402", "Ohio"),
        ("Dayton, Ohio", "OH"),
        ("Acme Corp., 12 N Main St", "12 North Main Street"),
        ("Time 1:59 PM", "13:59:00"),
    ],
    "invented": [
        ("Call (555) 010-0199", "+15550100198"),
        ("Period June 2025", "2025-07"),
        ("Fee 4.25", 0.0425),
        ("Bought 10/30/2024 09/29/2025", "2024-09-29"),
        ("Interest 1,924.90", "924.90"),
        ("Interest 1,924.90", 1924),
        ("Interest 1,924.90", 192490),
        ("Interest 1,924.90", 19249.0),
        ("Interest 1,924.90", 1924.91),
        ("Interest 1,924.90", 0),
        ("Account 192490", 1924.9),
        ("Tax 5,120.40", 5120.41015625),
        ("Tax 5,120.40", 5120.399),
        ("Pay 275,199.85", 275199.84),
        ("Pay 1,234,567.87", 1234567.88),
        ("2025 12/15 Deposit", "2025-12-16"),
        ("2025 12/15 Deposit", "2019-12-15"),
        ("Sold 12/15/2024 in 2025", "2025-12-15"),
        ("2025 Account 44-12-15", "2025-12-15"),
        ("Sold 12/15/2025", "12/16"),
        ("In 2025: Dec. 15, 2024, 15 December 2024, 2024-12-15, 12-15-24", "2025-12-15"),
        ("Paid in Dayton, OH", "Indiana"),
        ("12 Main St", "2 Main Street"),
        ("12 Main St", "12 Main Avenue"),
        ("Time 1:59 PM", "01:59:10"),
        ("Code 7", "T"),
        ("Sold 01/31/2025", "2025-01-30"),
        ("Sold 01/31/2025", "31.00"),
        ("TIN 12-3456789", "12-345678"),
        ("TIN XXX-XX-1234", "900-55-1234"),
        ("Jonathan Reed", "Jon Reed"),
        ("Total 5.00", 1e300),
    ],
    "unverifiable": [
        ("Rate 4.25%", 0.0425),
        ("Loss (12.00)", 12.0),
        ("Other -88.15", 88.15),
        ("2025\n14 Dec 15 Dec Deposit", "2025-12-15"),
        ("Other -$88.00", 88),
        ("12/15 Deposit", "2025-12-15"),
        ("Dec 2025 to Jan 2026\n12/15 Deposit", "2025-12-15"),
        ("Dayton, OH 45402", "USA"),
        ("Wages EI,CBD.HH", 48213.77),
        ("Paid BC/DB/CACF", "2025-12-31"),
        ("Debits 12.00", -12.0),
        ("Sold 04/03/2025", "2025-03-04"),
        ("Wages 1,234 56", 1234.56),
        ("12.0013.00", 13.0),
        ("PayersnameAcmeHoldingsIncorporated", "Acme Holdings"),
        ("Reed, Ann", "Ann Reed"),
        ("Form 1099-INT\n1 Interest income\n$", 12.5),
        ("Total (cid:20)(cid:21)", 12.5),
        ("Name Jos\ufffd", "José"),
        ("\n", "Ann"),
    ],
    "skipped": [
        ("Total 5.00", value)
        for value in (
            *(None, True, "", "N/A", "Yes", float("nan"), "USD", "eur"),
            *("SELECTED", "NOT_SELECTED", "not selected", ":unselected:", "X", "☒", "signed"),
        )
    ],
}


@pytest.mark.parametrize(
    ("expected", "source", "value"), [(name, *case) for name in CASES for case in CASES[name]]
)
def test_verdicts(verdict, expected, source, value):
    assert verdict(source, value) == expected


@given(
    st.integers(-(10**11), 10**11),
    st.integers(1, 10**6),
    *[st.builds(Formats, st.booleans(), st.booleans(), st.booleans())] * 2,
)
def test_an_amount_is_found_in_any_spelling_and_no_other_is(cents, more, printed, written):
    page = TextIndex([f"Total {printed.money(cents)} due"])
    assert look_for(claim_of(written.money(cents)), page)[0] == "supported"
    assert look_for(claim_of(written.money(abs(cents) + more)), page)[0] == "invented"


@given(st.text("019.,-()$% /aÉ²\n") | st.text())
def test_a_text_bears_itself_out(text):
    claim = claim_of(text)
    assert claim is None or look_for(claim, TextIndex([text]))[0] != "invented"


@given(st.integers(1, 13_000_000))
def test_an_amount_survives_float32_and_the_next_cent_does_not(cents):
    page = TextIndex([f"Total {cents / 100:,.2f}"])
    same, other = (claim_of(Decimal(float(np.float32(n / 100)))) for n in (cents, cents + 1))
    assert (look_for(same, page)[0], look_for(other, page)[0]) == ("supported", "invented")


def test_loss_counts_amounts_dates_and_identifiers_once(check):
    source = (
        "OMB No. 1545-0112 Box 12 Paid 1,200.00 and again 1,200.00, fee 0.00, loss (8.25)\f"
        "Tax 30.10 on 03/15/2025 for 12-3456789 and XXX-XX-4321"
    )
    report = check(source, {"paid": 1200, "loss": "-8.25", "note": "TIN ***-**-4321"})
    assert [(f.where, f.reason, f.value) for f in report.findings if f.verdict == "lost"] == [
        ("page 2", "an amount", "30.10"),
        ("page 2", "a date", "2025-03-15"),
        ("page 2", "an identifier", "12-3456789"),
    ]
    assert (report.counts.kept, report.counts.lost) == (3, 3)


@pytest.mark.parametrize(
    ("source", "grade", "faults"),
    [
        ("Form 1099-INT Interest income 12.00", "good", []),
        ("Interest 12.00\fInstructions for Form 1099-INT", "good", []),
        ("Form 1099-INT Interest income", "poor", ["a form with no money"]),
        ("Federalincometaxwithheld 12.00", "poor", ["fused words"]),
        ("Caf\ufffd 12.00", "poor", ["broken glyphs"]),
        ("Wkh Txlfn Eurzq " * 12, "poor", ["broken glyphs"]),
        ("Date (MM/DD/YYYY) in/at/from $X,XXX.XX #,###.## 12.00", "good", []),
        ("Wages EI,CBD.HH", "poor", ["broken glyphs"]),
        (" ", "none", ["no text"]),
    ],
)
def test_the_source_text_is_rated(check, source, grade, faults):
    rating = check(source, {}).text
    assert (rating.grade, rating.faults) == (grade, faults)


def test_paths_ignored_fields_and_repeated_names(check):
    output = b'{"rows": [{"a": 7.5, "a": 5, "Score": 0.9}], "meta": {"model": "m"}}'
    report = check("Total 5.00", output, ignore=["score", "meta"])
    assert [(finding.where, finding.value) for finding in report.findings] == [("rows.0.a", "7.5")]
    assert (report.counts.supported, report.counts.skipped) == (1, 2)


@pytest.mark.parametrize(
    ("read", "confidence", "doubted"),
    [
        ("17,336.88", 0.93, True),
        ("17,336.88", 0.9999, False),
        ("I7.338,8B", 0.9999, True),
        ("52,001.40", 0.93, False),
    ],
)
def test_only_a_close_and_uncertain_reading_gives_the_benefit_of_the_doubt(
    read, confidence, doubted
):
    readings = Readings()
    readings.add([Line(read, Rect(0, 0, 9, 9), confidence)], True)
    assert bool(readings.doubt(claim_of("17338.88"))) == doubted


@given(st.text("ab1", min_size=1, max_size=7), st.text("ab1", max_size=12), st.integers(0, 2))
def test_the_bit_vector_search_agrees_with_the_plain_table(pattern, text, edits):
    column, best = list(range(len(pattern) + 1)), 99
    for character in text:
        before, column = column, [0]
        for row, wanted in enumerate(pattern):
            column.append(
                min(before[row] + (wanted != character), before[row + 1] + 1, column[-1] + 1)
            )
        best = min(best, column[-1])
    assert _occurs_within(pattern, text, edits) == (best <= edits)
