import pytest

from generator.scoring.scorer import Scorer

NAMES = {
    "k-1": ["Schedule K-1 (Form 1065)", "Schedule K-1", "K-1 (1065)", "Form 1065 Schedule K-1"],
    "pay-stub": ["Paystub", "Pay slip", "Earnings statement", "pay_stub"],
    "bank-statement": ["Bank Statement"],
    "1040": ["Form 1040", "U.S. Individual Income Tax Return"],
    "w-2": ["Wage and Tax Statement", "Form W-2 Wage and Tax Statement 2025"],
    "1099-int": ["Interest Income"],
}
OTHERS = ["Schedule K-1 (Form 1120-S)", "Corrected Wage and Tax Statement", "Statement", "Form"]


@pytest.mark.parametrize("form", NAMES)
def test_a_form_goes_by_its_title_and_its_common_names(build, lines, form):
    corpus = build(count=1, forms=[form], splits={"dev": 1})

    def is_right(given):
        households = Scorer(corpus, [{"id": lines(corpus)[0]["id"], "form": given}]).households()
        return any(each.form_correct for household in households for each in household.documents)

    every = [*(name for names in NAMES.values() for name in names), *OTHERS]
    assert list(filter(is_right, every)) == NAMES[form]
