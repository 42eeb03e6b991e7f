import re
from pathlib import Path

import pytest
from msgspec.structs import replace

from generator.core.keys import Basis, FieldKey, Question, Relation
from generator.scoring.answers.bare_values import bare_verdict
from generator.scoring.answers.citations import is_cited
from generator.scoring.answers.verdicts import MAX_ANSWER_LENGTH, score_answer
from generator.scoring.inputs.predictions import Predictions
from tests.scoring.made import make_key

KEYS = [
    make_key("0a1", {"wages": "800.00"}),
    make_key("0b2", {"wages": "924.90"}, corrects="0a1"),
    make_key("0c3", {"wages": "924.90"}, relation=Relation("duplicates", "0b2", [])),
    make_key("0d4", {"wages": "75.10"}, path="documents/0f6.pdf"),
]


def question(kind, answer, answer_type="money", documents=("0b2",), superseded=(), banned=()):
    return Question(
        id="q",
        household="h",
        split="dev",
        stratum="random",
        kind=kind,
        question="What are the wages on Ann Lee's 2025 Form W-2?",
        answer=answer,
        type=answer_type,
        accept=[],
        documents=list(documents),
        superseded=list(superseded),
        must_not_contain=list(banned),
        tags=[],
        basis=Basis("Ann Lee", 2025, {"w-2": ["wages"]}, ["Oak Bank", "Oak Bank Trust"]),
    )


QUESTIONS = {
    "lookup": question("lookup", "924.90", superseded=["800.00"]),
    "original": question("original", "800.00", documents=["0a1"]),
    "sum": question("sum", "1000.00", documents=["0b2", "0d4"], superseded=["875.10"]),
    "difference": question("difference", "124.90", documents=["0a1", "0b2"]),
    "loss": question("lookup", "-12.00"),
    "none": question("unanswerable", None, documents=[], banned=["924.90"]),
    "changed": question("changed", True, "boolean"),
    "winner": question("comparison", "Oak Bank", "text"),
    "more": question("comparison", True, "boolean"),
    "zero": question("lookup", "0.00"),
    "seven": question("lookup", "7", "text"),
    "code": question("lookup", "A", "text"),
    "date": question("lookup", "2025-03-04", "date"),
    "which": question("which-document", "0b2", "document"),
}


HOUSEHOLD = {key.id: key for key in KEYS}


def judge(name, require_citations=False, **record):
    prediction = Predictions([{"id": "q", **record}]).get("q")
    return score_answer(QUESTIONS[name], prediction, HOUSEHOLD, require_citations=require_citations)


def scored(asked, reply, household=HOUSEHOLD):
    return score_answer(asked, Predictions([{"id": "q", "answer": reply}]).get("q"), household)


@pytest.mark.parametrize(
    ("name", "answer", "reason"),
    [
        ("lookup", 924.9, None),
        ("lookup", "Box 1 of the 2025 W-2 shows **$924.90**.", None),
        ("lookup", "The wages ($924.90) are in box 1.", None),
        ("lookup", "$924.90 (originally $800.00)", None),
        ("lookup", "It was first $800.00, but was corrected to $924.90.", None),
        ("lookup", "It rose by $124.90, from $800.00 to $924.90.", None),
        ("lookup", "$800.00 (original), $924.90 (corrected)", None),
        ("lookup", "Not $800.00 but $924.90", None),
        ("lookup", "$1,924.90", "wrong-value"),
        ("lookup", "(924.90)", "wrong-value"),
        ("lookup", "-924.90", "wrong-value"),
        ("lookup", "It is not $924.90.", "wrong-value"),
        ("lookup", "$800.00", "superseded"),
        ("lookup", "$800.00, not $924.90", "superseded"),
        ("lookup", "The answer is $800.00. A corrected form shows $924.90.", "superseded"),
        ("lookup", "It is $800.00 (previously $924.90).", "superseded"),
        ("lookup", "$924.90 or $800.00", "several-values"),
        ("lookup", "924.90 1,924.90 100.10 2,200.20", "several-values"),
        ("lookup", "924.90, 1925, 100, 2200", "several-values"),
        ("lookup", "I could not find it.", "refused"),
        ("lookup", None, "refused"),
        ("original", "It is now $924.90, and was originally $800.", None),
        ("original", "$924.90", "superseded"),
        ("sum", "$924.90 + $75.10 = $1,000.00", None),
        ("sum", "1000", None),
        ("sum", "$875.10", "superseded"),
        ("difference", "It went from 800.00 to 924.90, a change of 124.90.", None),
        ("loss", "A loss of $12.00", None),
        ("loss", "It shows (12.00).", None),
        ("loss", "The gain or loss is $12.00", "wrong-value"),
        ("none", None, None),
        ("none", "There is no such form for 2023.", None),
        ("none", "No 1098-E, but the 1098 shows $924.90.", None),
        ("none", "It is $924.90. I found no other form.", "forbidden"),
        ("none", "rate limit exceeded", "no-answer"),
        ("changed", "What are the wages on Ann Lee's 2025 Form W-2?", "no-answer"),
        ("zero", "None", None),
        ("lookup", "The wages were $800.00–$924.90.", "several-values"),
        ("lookup", "Two say $800.00, so I'd go with that over $924.90.", "superseded"),
        ("zero", "N/A", "refused"),
        ("lookup", "Nine hundred twenty-four dollars and ninety cents", None),
        ("lookup", {"wages": 924.9, "confidence": 0.5}, None),
        ("none", "0.00", "not-refused"),
        ("changed", True, None),
        ("changed", "Yes, it is not the same.", None),
        ("changed", "The amount changed.", None),
        ("changed", "It did not change.", "wrong-value"),
        ("changed", "No.", "wrong-value"),
        ("changed", "Yes or no: I cannot tell.", "refused"),
        ("winner", "oak bank", None),
        ("winner", "Oak Bank ($9.00) paid more than Oak Bank Trust ($5.00).", None),
        ("winner", "Oak Bank Trust paid less than Oak Bank.", None),
        ("winner", "Of Oak Bank Trust and Oak Bank, Oak Bank is higher.", None),
        ("winner", "Is Oak Bank Trust higher, or Oak Bank? The answer is Oak Bank.", None),
        ("winner", "Is Oak Bank higher, or Oak Bank Trust? Oak Bank Trust.", "wrong-value"),
        ("winner", "Oak Bank Trust", "wrong-value"),
        ("winner", "Oak Bank Trust paid more than Oak Bank.", "wrong-value"),
        ("winner", "Oak Bank or Oak Bank Trust", "several-values"),
        ("winner", "Oak Bank and Oak Bank Trust", "several-values"),
        ("code", "The code is A.", None),
        ("code", "It is a D.", "wrong-value"),
        ("date", "Sold on March 4, 2025.", None),
        ("date", "04/03/2025", "wrong-value"),
        ("date", "03/04/2025, 01/02/2020", "several-values"),
        ("which", "documents/0b2.pdf, which replaces 0a1", None),
        ("which", "0a1", "superseded"),
        ("which", "0b2 0f6", "several-values"),
        ("lookup", "Ann Lee of 4821 Oak St, OH 45402 had $924.90, before her 401(k).", None),
        ("lookup", "$924.90, which goes on her 1040.", None),
        ("lookup", "$924.90 or 5000", "several-values"),
        ("lookup", "<think>Is it $12.34?</think>__924.90USD__ (confidence: 0.95)", None),
        ("lookup", "The wages are **$924.90**. Tax withheld was $1,924.90.", None),
        ("lookup", "Box 2 has $1,924.90 and box 1 $924.90.\nFinal answer: $924.90", None),
        ("lookup", "The wages are **$1,924.90**. Box 2 has $924.90.", "wrong-value"),
        ("lookup", "Answer: $924.90, $1,924.90", "several-values"),
        ("lookup", "**$924.90** 1.00 2.00 3.00 4.00", "several-values"),
        ("lookup", "A loss of $924.90", "wrong-value"),
        ("lookup", "$924.90 million", "wrong-value"),
        ("lookup", "$800.00 → $924.90", None),
        ("lookup", "$800.00 was replaced by $924.90.", None),
        ("lookup", "It is $924.90. (The figure of $800.00 was corrected.)", None),
        ("lookup", "One shows $800.00 and another $924.90. So $924.90 applies.", None),
        ("lookup", "$924.90, or $800.00 before the correction", None),
        ("lookup", "The figure is $800.00. However, the corrected form has $924.90.", None),
        ("lookup", "It could be $924.90 or it could be $800.00.", "several-values"),
        ("lookup", "$924.90 / $800.00", "several-values"),
        ("lookup", "One has $924.90, one has $800.00; I cannot tell which.", "several-values"),
        ("sum", "\\boxed{\\$1{,}000.00}", None),
        ("sum", "- A: $924.90\n- B: $75.10\n- C: $0.00\nTotal: $1,000.00", None),
        ("difference", "It changed by $124.90 (-$124.90).", None),
        ("zero", "The amount is zero.", None),
        ("loss", "$12.00 (a loss)", None),
        ("loss", "The net gain/loss is $12.00", "wrong-value"),
        ("none", "NOT_FOUND", None),
        ("none", "That is absent from the files.", None),
        ("changed", "Based on the documents, yes, it did.", None),
        ("changed", "Yes; no documents say otherwise.", None),
        ("changed", "The amount is now lower.", None),
        ("changed", "No way to tell from these files.", "refused"),
        ("changed", "Other boxes changed, but this one stayed the same.", "wrong-value"),
        ("more", "Oak Bank is higher than Oak Bank Trust.", None),
        ("more", "The one from Oak Bank Trust is lower.", None),
        ("more", "Oak Bank Trust is higher than Oak Bank.", "wrong-value"),
        ("winner", "Oak Bank, with $5.00. Oak Bank Trust reported only $4.00.", None),
        ("winner", "Oak Bank Trust does not report more; Oak Bank does.", None),
        ("winner", "Oak Bank Trust is higher. It is more than the $4 of Oak Bank.", "wrong-value"),
        ("seven", "Box 7 shows code 7, a normal distribution.", None),
        ("lookup", "It is $924.90.\n**Note: the original showed $800.00.**", None),
        ("lookup", "The original wages came to $800.00; the corrected form shows $924.90.", None),
        ("lookup", "To answer, I read the original ($800.00) and the latest ($924.90).", None),
        ("lookup", "924 dollars and 90 cents (about $925)", None),
        ("lookup", "about $925", "wrong-value"),
        ("changed", "Y", None),
        ("none", "No such form. The closest is 1098.", None),
        ("winner", "Oak Bank Trust: $4.00\nOak Bank: $5.00\n\n**Oak Bank**", None),
        ("winner", "The larger of Oak Bank Trust and Oak Bank is Oak Bank.", None),
        ("winner", "Oak Bank paid more. Let me know if you need more on Oak Bank Trust.", None),
        ("winner", "I cannot tell whether Oak Bank reports more.", "refused"),
        ("seven", "Box 7 shows code 1.", "wrong-value"),
        ("seven", "It is one of 1, 2, 7 or G.", "several-values"),
    ],
)
def test_answers(name, answer, reason):
    found = judge(name, answer=answer)
    assert (found.status, found.reason) == ("wrong" if reason else "correct", reason)


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("none", "Not stated, but about $50."),
        ("lookup", "The figure is $800.00. A corrected form has $924.90."),
        ("none", "It is 4312, though I am not sure."),
        ("sum", "The total is $924.90; the limit is $1,000.00 or $5.00."),
        ("difference", "Zero; the $124.90 is in box 14."),
        ("sum", "One form shows $1,000.00. The total is $924.90."),
        ("none", "Roughly four thousand dollars, no more."),
        ("winner", "Not Oak Bank."),
        ("winner", "Oak Bank ($5.00) vs Oak Bank Trust ($4.00): the second is lower."),
        ("lookup", "If it was filed, $924.90; otherwise $800.00."),
        ("changed", "Yes, there is a new form, but the wages are the same."),
        ("winner", "The trust company."),
        ("date", "On the fourth, March 4."),
    ],
)
def test_a_reply_that_can_be_read_two_ways_is_unsure(name, answer):
    found = judge(name, answer=answer)
    assert (found.status, found.reason, found.given) == ("unsure", None, answer)


def test_an_unsure_reply_with_wrong_citations_is_wrong_where_they_are_required():
    record = {"answer": "If it was filed, $924.90; otherwise $800.00.", "citations": ["0d4"]}
    assert (judge("lookup", **record).status, judge("lookup", **record).cited) == ("unsure", False)
    assert judge("lookup", require_citations=True, **record).reason == "miscited"


def test_a_reply_over_the_limit_is_wrong():
    padding = " " * (MAX_ANSWER_LENGTH - len("It is $924.90."))
    assert judge("lookup", answer=f"It is $924.90.{padding}").status == "correct"
    assert judge("lookup", answer=f"It is $924.90.{padding} ").status == "wrong"


@pytest.mark.parametrize(
    ("name", "text", "verdict"),
    [
        ("lookup", "$924.90", "correct"),
        ("lookup", "800", "superseded"),
        ("lookup", "It is $924.90", None),
        ("none", "", "correct"),
        ("none", "924.90", "forbidden"),
        ("which", "documents/0f6.pdf", "wrong-value"),
        ("seven", "1", "wrong-value"),
    ],
)
def test_bare_values_are_compared_exactly(name, text, verdict):
    assert bare_verdict(QUESTIONS[name], text, HOUSEHOLD) == verdict


ROSE = "Did my wages rise from 2024 to 2025?"
AGREE = "Do my W-2 and my last pay stub agree on my wages?"
GAP = "By how much do my W-2 and my last pay stub differ?"
MONTHLY = "What was my monthly income? Add up the wages, and divide by 12."
DEPOSITS = "What do deposits of $2,000 or more with no payer add up to? Give 0 if there is none."
NAMED = "Is it true that no deposit of $2,000 or more fails to name its payer?"
FOLLOWS = "Does the closing balance equal the opening balance plus deposits, less withdrawals?"
YEAR = "In which year were my wages higher, 2024 or 2025?"


@pytest.mark.parametrize(
    ("text", "answer", "kind", "right", "wrong"),
    [
        (ROSE, True, "boolean", "They were lower in 2024.", "They fell by $12."),
        (ROSE, False, "boolean", "They stayed the same.", "You earned more in 2025."),
        (AGREE, True, "boolean", "They match.", "There is a $300 discrepancy."),
        (AGREE, False, "boolean", "They're off by $300.", "I found no discrepancy."),
        (GAP, "0.00", "money", "They match exactly.", "They differ by $300."),
        (GAP, "300.00", "money", "The stub is $300 higher.", "They match exactly."),
        (MONTHLY, "100.00", "money", "It was $100 a month. The total is $1,200.", "$1,200 in all."),
        (DEPOSITS, "0.00", "money", "There are no such deposits.", "I can't find the statement."),
        (NAMED, False, "boolean", "That's not true: one is unexplained.", "It is true."),
        (FOLLOWS, True, "boolean", "It reconciles.", "It is $300 higher."),
        (YEAR, "2025", "text", "2025 was higher than 2024.", "2024 was higher than 2025."),
        ("What is my AGI?", "58420.00", "money", "It is $58,420.", "It is $58,240."),
        ("What state tax did I pay?", "0.00", "money", "Nothing was withheld.", "No"),
        ("Who paid me?", "Peña & Sons, Inc.", "text", "It was Pena and Sons.", "Oak Bank did."),
    ],
)
def test_the_rules_follow_a_question_s_words_and_not_its_kind(text, answer, kind, right, wrong):
    asked = replace(question("new", answer, kind), question=text, basis=Basis("Ann Lee", 2025, {}))
    assert (scored(asked, right).status, scored(asked, wrong).status) == ("correct", "wrong")


@pytest.mark.parametrize(
    ("other", "text", "wins"),
    [
        ("Elm LLC", "Compared with Elm LLC, Oak & Ash, Inc. reports more.", True),
        ("Elm Co.", "Compared with Oak & Ash, Inc., Elm Co. reports more.", False),
        ("Elm LLC", "Oak and Ash", True),
        ("Oak & Ash LLC", "Oak & Ash", False),
    ],
)
def test_issuers_may_be_shortened_where_that_is_unambiguous(other, text, wins):
    asked = question("comparison", "Oak & Ash, Inc.", "text")
    asked.basis.issuers = ["Oak & Ash, Inc.", other]
    assert scored(asked, text).status == ("correct" if wins else "wrong")


@pytest.mark.parametrize("record", [{"answer": ""}, {"error": "timed out"}])
def test_silence_is_not_a_refusal(record):
    assert judge("none", **record).status == "missed"


@pytest.mark.parametrize(("person", "cited"), [("Ann Lee", True), ("Bo Lee", False)])
def test_a_sum_may_cite_the_person_s_form_whose_box_is_blank(person, cited):
    blank = make_key("0e5", {"wages": None, "issuer.name": "Oak Bank"})
    blank.fields["recipient.name"] = FieldKey(type="text", value=person, marks=[])
    record = {"id": "q", "answer": "1000.00", "citations": ["0b2", "0d4", "0e5"]}
    household = {key.id: key for key in (*KEYS, blank)}
    assert score_answer(QUESTIONS["sum"], Predictions([record]).get("q"), household).cited == cited


@pytest.mark.parametrize(
    ("name", "citations", "cited"),
    [
        ("lookup", ["documents/0b2.pdf"], True),
        ("lookup", ["0c3", "0a1"], True),
        ("lookup", ["0a1"], False),
        ("lookup", ["0b2", "0d4"], False),
        ("lookup", ["0b2", "elsewhere"], False),
        ("sum", "0b2; 0f6", True),
        ("sum", ["0b2"], False),
        ("lookup", None, None),
    ],
)
def test_citations(name, citations, cited):
    record = {"answer": QUESTIONS[name].answer, "citations": citations}
    assert (judge(name, **record).status, judge(name, **record).cited) == ("correct", cited)
    assert judge(name, require_citations=True, **record).reason == (None if cited else "miscited")


def test_the_manual_s_examples_get_their_verdicts():
    manual = (Path(__file__).parents[3] / "docs/reference/answers.md").read_text("utf-8")
    examples = re.findall(r"(?m)^\| (.+) \| (Right|Wrong|Unsure) \|$", manual)
    statuses = [judge("lookup", answer=reply).status for reply, _ in examples if "$" in reply]
    assert statuses == ["correct", "wrong", "unsure"]


@pytest.mark.parametrize(("spouse", "cited"), [("Bo Lee", True), (None, False)])
def test_a_joint_total_may_cite_the_spouse_s_form_whose_box_is_blank(spouse, cited):
    blank = make_key("0e5", {"wages": None})
    blank.fields["recipient.name"] = FieldKey(type="text", value="Bo Lee", marks=[])
    basis = Basis("Ann Lee", 2025, {"w-2": ["wages"]}, spouse=spouse)
    asked = replace(QUESTIONS["sum"], kind="joint-total", basis=basis)
    assert is_cited(asked, ["0b2", "0d4", "0e5"], HOUSEHOLD | {"0e5": blank}) == cited
