"""The audit of whole files: answers, wordings, discrepancies, and returns beside their sources."""

import re
from decimal import Decimal

import pytest

from tests.audit.answers import DERIVATIONS
from tests.audit.discrepancies import TAGS, faults
from tests.audit.files import read_files
from tests.audit.lines import divided
from tests.audit.rules import FILE_RULES, RULES, run

# By rule: words of a question, and what they are changed to.
MISWORDED = [
    ("a_question_names_its_person_and_nobody_else", r"^(I'm|This is) \w+", "I'm Nobody"),
    ("a_question_names_its_issuers_and_no_other", r"(?<=W-2 from )\w+", "Nowhere"),
    ("a_question_names_its_years_and_its_date", r"\b202\d(?= Form)", "2019"),
    ("a_question_names_its_years_and_its_date", r"(?<=paid on )\w+", "Smarch"),
    ("a_question_names_no_form_but_its_own", r"Form W-2 from", "Form 1098 from"),
    ("a_question_describes_its_box", "net pay for the period", "net pay for the year to date"),
    ("a_box_or_line_number_is_the_one_printed", "line 1a", "line 9"),
    ("a_question_names_its_row", r'"[^"]+"', '"Elsewhere"'),
    ("a_question_asks_what_its_kind_answers", "higher", "lower"),
    ("a_question_asks_what_its_kind_answers", ", rounded to the dollar", ""),
    ("a_question_has_no_doubled_word_or_stop", " the total", " the total total"),
    ("an_answer_follows_from_the_keys", "divide by 12", "divide by 24"),
]
# By rule: a form, and the fields of it that are changed.
MISPRINTED = [
    ("an_answer_follows_from_the_keys", "w-2", "wages"),
    ("an_answer_follows_from_the_keys", "pay-stub", "gross_pay"),
    ("every_fault_found_is_recorded_once", "1040", "taxable_interest"),
    ("every_fault_found_is_recorded_once", "w-2", "federal_tax_withheld"),
    ("every_fault_found_is_recorded_once", "pay-stub", "taxable_wages_ytd"),
    ("every_fault_found_is_recorded_once", "bank-statement", "closing_balance"),
    ("every_recorded_discrepancy_is_found", "bank-statement", "closing_balance"),
    ("only_a_tagged_document_of_a_hard_household_is_at_fault", "1040", "wages"),
    ("a_running_balance_breaks_once_at_most", "bank-statement", r"transactions\.1\.balance"),
    ("a_statement_totals_the_rows_of_its_period", "bank-statement", "total_deposits"),
    ("a_month_opens_where_the_last_one_closed", "bank-statement", r"transactions\.1\.withdrawal"),
    ("a_stubs_net_pay_is_deposited_on_its_pay_date", "pay-stub", "net_pay"),
    ("the_last_stub_has_the_w2s_taxes", "w-2", "medicare_tax"),
    ("a_return_has_the_name_ssn_and_address_of_its_statements", "1040", r"recipient\.tin"),
    ("a_line_whose_sources_are_left_out_is_at_least_those_in_the_file", "1040", ".*_withholding"),
    ("schedule_b_lists_each_payer_with_its_amount", "1040", r"schedule_b\..*\.payer"),
    ("form_8949_and_schedule_d_hold_every_sale", "1040", r"form_8949\..*\.lots\.0\.basis"),
    ("schedule_c_receipts_cover_the_1099s", "1040", r"schedule_c\.0\.gross_receipts"),
    ("a_schedule_carries_the_boxes_that_it_reads", "1099-div", "capital_gain_distributions"),
    ("a_return_follows_from_the_year_before", "1040", r"recipient\.tin"),
]
BROKEN_BELOW = {
    "a_question_cites_its_own_file_and_sets_no_trap_on_its_answer",
    "nothing_in_the_file_answers_an_unanswerable_question",
}


@pytest.fixture(scope="module")
def files(build):
    corpora = [
        build("returns", count=500, conditions=["clean"]),
        build("returns", count=250, conditions=["clean"], hard=100, tags=sorted(TAGS)),
        build("lending", count=100, conditions=["clean"]),
        build("hard", count=150, conditions=["clean"]),
    ]
    return [file for corpus in corpora for file in read_files(corpus)]


def findings(rule, files):
    return run(FILE_RULES[rule], files).findings


def questions(files):
    return [question for file in files for question in file.questions]


@pytest.mark.parametrize("rule", FILE_RULES)
def test_a_rule_meets_cases_and_finds_nothing(files, rule):
    result = run(FILE_RULES[rule], files)
    assert result.examined
    assert result.passes, result.describe(examples=5)


def test_the_rules_for_single_forms_pass_whole_files_too(files):
    results = (run(rule, files) for rule in RULES.values() if not rule.tolerates)
    failed = [result.describe(examples=3) for result in results if not result.passes]
    assert not failed, "\n".join(failed)


def test_every_kind_of_question_and_of_discrepancy_is_met(files):
    assert {question.kind for question in questions(files)} == {*DERIVATIONS, "unanswerable"}
    assert {tag for file in files for fault in faults(file) for tag, _ in fault.causes} == TAGS


def test_every_rule_is_broken_on_purpose():
    assert {rule for rule, *_ in MISWORDED + MISPRINTED} | BROKEN_BELOW == set(FILE_RULES)


def test_every_spoilt_answer_is_caught(files, monkeypatch):
    answered = [question for question in questions(files) if question.answer is not None]
    for question in answered:
        if question.type == "money":
            spoilt = str(Decimal(question.answer) + Decimal("0.01"))
        else:
            spoilt = not question.answer if question.type == "boolean" else question.answer + "0"
        monkeypatch.setattr(question, "answer", spoilt)
    assert len(findings("an_answer_follows_from_the_keys", files)) == len(answered)


@pytest.mark.parametrize(("rule", "pattern", "replacement"), MISWORDED)
def test_a_misworded_question_is_caught(files, monkeypatch, rule, pattern, replacement):
    for question in questions(files):
        monkeypatch.setattr(question, "text", re.sub(pattern, replacement, question.text))
    assert findings(rule, files)


def test_a_comparison_that_is_turned_round_is_caught(files, monkeypatch):
    asked = [q for q in questions(files) if (q.kind, q.type) == ("comparison", "boolean")]
    for question in asked:
        first, second = question.basis.issuers
        turned = question.text.replace(first, "@").replace(second, first).replace("@", second)
        monkeypatch.setattr(question, "text", turned)
    assert findings("an_answer_follows_from_the_keys", files)


def misprint(value):
    if isinstance(value, bool):
        return not value
    if value is None or re.fullmatch(r"-?\d+\.\d\d", value):
        return f"{Decimal(value or 0) / 2 - 7:.2f}"
    return value + "0"


@pytest.mark.parametrize(("rule", "form", "fields"), MISPRINTED)
def test_a_misprinted_value_is_caught(files, monkeypatch, rule, form, fields):
    """Only in 2025, so that a year can disagree with the one before."""
    for statement in (each for file in files for each in file.forms(form, year=2025)):
        for name in filter(re.compile(fields).fullmatch, statement.values):
            monkeypatch.setitem(statement.values, name, misprint(statement.values[name]))
    assert findings(rule, files)


@pytest.mark.parametrize("member", ["tag", "tie", "amount", "documents"])
def test_every_misrecorded_discrepancy_is_caught(files, monkeypatch, member):
    keys = [document.key for file in files for document in file.documents]
    records = [record for key in keys for record in key["discrepancies"]]
    for record in records:
        spoilt = [*record[member], "0"] if member == "documents" else "0"
        monkeypatch.setitem(record, member, spoilt)
    assert len(findings("every_recorded_discrepancy_is_found", files)) == len(records)


def test_a_deposit_that_loses_its_payer_is_caught(files, monkeypatch):
    for statement in (each for file in files for each in file.forms("bank-statement")):
        for row in statement.rows("transactions"):
            monkeypatch.setitem(statement.values, f"{row}.description", "Mobile Deposit 4471")
    assert findings("every_fault_found_is_recorded_once", files)


def test_every_look_up_that_is_called_unanswerable_is_caught(files, monkeypatch):
    asked = [question for question in questions(files) if question.kind == "lookup"]
    for question in asked:
        monkeypatch.setattr(question, "kind", "unanswerable")
        monkeypatch.setattr(question, "answer", None)
    found = findings("nothing_in_the_file_answers_an_unanswerable_question", files)
    assert len(found) == len(asked)


@pytest.mark.parametrize("member", ["documents", "superseded", "must_not_contain"])
def test_a_stray_citation_or_a_trap_on_the_answer_is_caught(files, monkeypatch, member):
    question = next(each for each in questions(files) if each.answer and each.type == "money")
    monkeypatch.setitem(question.line, member, [question.answer])
    assert findings("a_question_cites_its_own_file_and_sets_no_trap_on_its_answer", files)


def test_half_rounds_away_from_zero():
    assert [divided(cents, 100) for cents in (149, 150, 250, -149, -150)] == [1, 2, 3, -1, -2]
