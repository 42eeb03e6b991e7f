"""The commonest amounts are read by a shorter way, which must agree with the full one."""

import random

from generator.scoring.spelling import read_money


def test_an_amount_reads_the_same_with_a_space_before_it():
    chance = random.Random(6)
    pieces = ["0", "1", "27", "905", ",000", ",123", ",4", ".50", ".5", "-", "9" * 13]
    for _ in range(5000):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 6)))
        assert read_money(text) == read_money(f" {text}"), text
