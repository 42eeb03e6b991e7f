"""The designs of the bank statement, read back from their finished files, and scored."""

import re
from collections import defaultdict
from decimal import Decimal

import pymupdf
import pytest

import generator
from generator.checks.values import key_matches_marks
from generator.core.values import says
from generator.forms.bank_statement import FAMILY
from generator.scoring.fields.matching import match
from generator.store.folder import CorpusFolder

AMOUNT = re.compile(r"\d[\d,]*\.\d\d")
PARTS = ("date", "description", "deposit", "withdrawal", "balance")


@pytest.fixture(scope="module")
def corpus(build):
    periods = {"bank-statement": ["2025-12"]}
    return CorpusFolder(build(forms=["bank-statement"], count=45, hard=0, periods=periods))


@pytest.fixture
def keys(corpus):
    return list(corpus.keys())


def rows(key):
    count = sum(name.endswith(".description") for name in key.fields)
    return [{part: key.fields[f"transactions.{n}.{part}"] for part in PARTS} for n in range(count)]


def place(field):
    """The page, and the middle of the first line."""
    mark = field.marks[0]
    return mark.page, (mark.quad[0][1] + mark.quad[2][1]) / 2


def test_the_designs_vary(keys):
    assert {key.layout for key in keys} == {layout.name for layout in FAMILY.layouts}
    every = [row for key in keys for row in rows(key)]
    assert {len(row["description"].marks) > 1 for row in every} == {True, False}
    assert {"25" in row["date"].printed[5:] for row in every} == {True, False}
    assert {re.sub(r"[\d,.$]", "", row["withdrawal"].printed or "") for row in every} >= {"", "-"}
    assert max(len(key.pages) for key in keys) > 1


def test_another_reader_finds_each_row_on_one_line_in_the_order_of_the_key(corpus, keys):
    for key in keys:
        pages = [page.get_text("words") for page in pymupdf.open(corpus.file(key.path))]
        places = [place(row["date"]) for row in rows(key)]
        assert places == sorted(places)
        for row, (page, middle) in zip(rows(key), places, strict=True):
            line = sorted(w for w in pages[page - 1] if abs(w[1] + w[3] - 2 * middle) < 7)
            assert " ".join(word[4] for word in line).startswith(row["date"].printed)
            read = [x.replace(",", "") for word in line for x in AMOUNT.findall(word[4])]
            assert read == [row[part].value.lstrip("-") for part in PARTS[2:] if row[part].value]


def test_a_long_description_wraps_at_full_size_and_its_date_stays_on_its_first_line(corpus, keys):
    for key in keys:
        for row in rows(key):
            assert place(row["date"]) == pytest.approx(place(row["description"]), abs=2)
        lines = {row["description"].marks[0].text for row in rows(key)}
        lines = {line for line in lines if len(line) > 20}
        blocks = pymupdf.open(corpus.file(key.path))[0].get_text("dict")["blocks"]
        spans = (span for block in blocks for line in block["lines"] for span in line["spans"])
        assert len({span["size"] for span in spans if any(x in span["text"] for x in lines)}) == 1


def test_daily_balances_are_distractors_that_end_at_the_closing_balance(keys):
    for key in (key for key in keys if key.layout == "bank-sections"):
        daily = [each.value for each in key.distractors if each.kind == "daily-balance"]
        assert daily[-1] == key.value("closing_balance")
        assert not any(row["balance"].value for row in rows(key))


def test_a_date_without_a_year_is_right_as_printed_or_in_full_but_in_no_other_year(keys):
    dates = [rows(key)[0]["date"] for key in keys]
    short = [each for each in dates if len(each.printed) < 7]
    assert {each.printed[:3] for each in short} == {"12/", "Dec"}
    for each in short:
        day = int(each.value[-2:])
        assert all(match(each, text) for text in (each.printed, each.value, f"12/{day}/2025"))
        assert not any(match(each, text) for text in (f"2024-12-{day:02}", f"12/{day + 1}"))


def test_a_date_may_lack_its_year_only_in_a_row_within_the_period(keys):
    key = next(key for key in keys if len(rows(key)[0]["date"].printed) < 7)
    assert not list(key_matches_marks(key, None))
    assert not says("date", "12/15", "2025-12-15")
    first = rows(key)[0]["date"]
    first.value = first.value.replace("2025", "2024")
    key.fields["period_end"].printed = "12/31"
    problems = [each for each in key_matches_marks(key, None) if "is printed as" in each]
    assert [each.split()[0] for each in problems] == ["period_end", "transactions.0.date"]


def as_keyed(row):
    return {part: field.value for part, field in row.items()}


def as_printed(row):
    return {part: field.printed for part, field in row.items()}


def one_signed_amount(row):
    *_, deposit, withdrawal, balance = as_keyed(row).values()
    amount = float(deposit) if deposit else -float(withdrawal)
    said = {"date": row["date"].printed, "description": row["description"].value}
    return said | {"amount": amount, "balance": balance}


def debit_and_credit(row):
    names = ("date", "description", "credit", "debit", "running_balance")
    return dict(zip(names, as_keyed(row).values(), strict=True))


@pytest.mark.parametrize("shape", [as_keyed, as_printed, one_signed_amount, debit_and_credit])
def test_true_values_score_in_full_in_each_shape(corpus, keys, shape):
    records = []
    for key in keys[:12]:
        fields = {name: each.value for name, each in key.fields.items() if name.count(".") < 2}
        by_date = sorted(rows(key), key=lambda row: row["date"].value)
        records.append({"id": key.id, "fields": fields | {"transactions": [*map(shape, by_date)]}})
    scored = generator.score(corpus, records).fields
    filled = sum(each.value is not None for key in keys[:12] for each in key.fields.values())
    assert (scored.correct, scored.wrong, scored.invented) == (filled, 0, 0)


def test_the_key_of_a_faulty_statement_has_the_gap_that_its_page_shows(build):
    folder = build(forms=["bank-statement"], tags=list(FAMILY.plants), count=60, hard=100)
    series, planted = defaultdict(list), set()
    for key in list(CorpusFolder(folder).keys()):
        series[key.household, key.value("account_number")].append(key)
    for statements in series.values():
        *earlier, key = sorted(statements, key=lambda key: key.value("period_end"))
        assert not any(each.discrepancies or each.layout != key.layout for each in earlier)
        for fault in key.discrepancies:
            planted.add(fault.tag)
            opening, came, went, closing = (
                Decimal(key.value(name))
                for name in (
                    "opening_balance",
                    "total_deposits",
                    "total_withdrawals",
                    "closing_balance",
                )
            )
            gap = closing - (opening + came - went)
            if fault.tag == "broken-balance":
                assert gap == Decimal(fault.amount) != 0
            else:
                assert gap == 0
                assert fault.amount in [row["deposit"].value for row in rows(key)]
    assert planted == set(FAMILY.plants)
