"""Each reply holds the true value, and its shape alone keeps the rules from a verdict."""

import pytest

from tests.scoring.answers.test_answers import judge


@pytest.mark.parametrize(
    ("name", "settled", "ending"),
    [
        ("lookup", "The wages are $924.90", ". Somebody pencilled in $942.90."),
        ("lookup", "The wages are $924.90", ", less $24.90 of tax, which leaves $900.00."),
        ("lookup", "The wages are $924.90", ". Two weeks of tips make $1,849.80."),
        ("lookup", "The wages are $924.90", ". Hmm, no."),
        ("lookup", "The wages are $924.90", ", but that belongs to somebody else."),
        ("lookup", "$924.90", " is a placeholder."),
        ("sum", "$924.90 + $75.10 = $1,000.00", ", and with the employer's share, $2,000.00."),
        ("which", "0b2", " only has her address."),
        ("seven", "Code 7", " was on the draft; the last one says 2."),
        ("changed", "True", ", but it only fixes her address."),
        ("changed", "It changed", ". The amount didn't."),
        ("winner", "Oak Bank", " comes second."),
        ("winner", "Oak Bank is higher", ", I thought, but it's Oak Bank Trust."),
    ],
)
def test_an_ending_that_the_rules_cannot_read_unsettles_a_right_reply(name, settled, ending):
    assert judge(name, answer=settled).status == "correct"
    assert judge(name, answer=settled + ending).status == "unsure"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("lookup", "It used to be $924.90."),
        ("lookup", "They charged her $924.90."),
        ("none", "Nothing was paid in 2025."),
    ],
)
def test_a_reply_that_may_speak_of_something_else_is_not_called_right(name, answer):
    assert judge(name, answer=answer).status == "unsure"


@pytest.mark.parametrize(
    ("name", "answer"),
    [
        ("lookup", "$924.90 (her share). The employer matches it, so the wages cost $1,849.80."),
        ("date", "The period runs 02/25/2025 - 03/04/2025."),
        ("seven", "Not 1, but 7."),
        ("none", "That one isn't here. Elsewhere I see $924.90."),
    ],
)
def test_a_right_reply_is_not_called_wrong_on_weak_evidence(name, answer):
    assert judge(name, answer=answer).status != "wrong"
