"""A worker holds a chunk's files until it ends, so large files make short chunks."""

from generator.building.chunks import CHUNK_DOCUMENTS, chunked
from generator.building.ordering import place_order
from generator.templates.source import TemplateSource


def plans(**more):
    recipe = {"seed": 8, "templates": "builtin"} | more
    return list(place_order(recipe, TemplateSource.from_environment())[0].schedule.households)


def test_a_high_resolution_makes_more_chunks_of_the_same_households():
    households = plans(count=CHUNK_DOCUMENTS, forms=["1099-nec"])
    usual, low, high = (list(chunked(households, dpi)) for dpi in (None, 100, 600))
    assert len(usual) == len(low) == 1
    assert len(high) > 3
    assert [plan for chunk in high for plan in chunk.households] == households


def test_a_chunk_ends_with_a_statement_of_thousands_of_sales():
    households = plans(count=2, forms=["1099-consolidated"], tags=["many-sales"])
    assert [len(chunk.households) for chunk in chunked(households, None)] == [1, 1]
