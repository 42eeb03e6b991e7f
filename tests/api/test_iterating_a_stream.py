"""Iterating makes households in batches, which only saves time."""

from itertools import islice

import pytest

import generator
from generator.building import chunks
from generator.building.maker import Maker

REQUEST = {"seed": 5, "forms": "1099-nec,1098-e", "templates": "builtin", "layouts": "builtin"}


def stream_of(count):
    return generator.stream(count=count, conditions="clean", **REQUEST)


@pytest.fixture
def batches(monkeypatch):
    """The sizes of the households in each batch that is made."""
    seen, households = [], Maker.households

    def watched(maker, plans):
        seen.append([plan.size() for plan in plans])
        return households(maker, plans)

    monkeypatch.setattr(Maker, "households", watched)
    return seen


def test_iterating_gives_what_indexing_does(batches):
    iterated = [(each.key, each.pdf(), each.geometry()) for each in stream_of(17)]
    assert max(map(len, batches)) > 1
    assert iterated == [(each.key, each.pdf(), each.geometry()) for each in stream_of(17)[:]]


def test_the_first_document_costs_one_household(batches):
    next(iter(stream_of(1_000_000)))
    assert list(map(len, batches)) == [1]


def test_a_batch_is_never_more_than_a_chunk(batches, monkeypatch):
    monkeypatch.setattr(chunks, "CHUNK_DOCUMENTS", 4)
    list(stream_of(20))
    assert max(sum(sizes[:-1]) for sizes in batches) < 4


def test_two_loops_over_one_stream_do_not_undo_each_other(batches):
    stream = stream_of(16)
    pairs = list(zip(stream, islice(stream, 8, None), strict=False))
    assert [first.id for first, _ in pairs] == [each.id for each in stream_of(16)[:8]]
    assert sum(map(sum, batches)) <= 3 * 16
