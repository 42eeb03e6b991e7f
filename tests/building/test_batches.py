"""Households are made in batches, which only saves time."""

import pytest

from generator.building import maker
from generator.building.ordering import place_order
from generator.core.errors import CheckError
from generator.templates.source import TemplateSource

RECIPE = {"seed": 8, "count": 10, "forms": ["1099-nec", "1098-e"], "conditions": ["clean"]}


@pytest.fixture
def order():
    recipe = RECIPE | {"templates": "builtin", "layouts": ["builtin"]}
    return place_order(recipe, TemplateSource.from_environment())[0]


def maker_of(order):
    return maker.Maker(order.recipe, order.registry, order.blanks, order.schedule.documents)


def test_a_household_is_the_same_alone_and_in_a_batch(order):
    plans = list(order.schedule.households)
    assert len(plans) > 1
    assert list(maker_of(order).households(plans)) == list(map(maker_of(order).household, plans))


def test_a_batch_ends_once_it_has_many_values(order, monkeypatch):
    monkeypatch.setattr(maker, "_BATCH_VALUES", 1)
    plans = iter(order.schedule.households)
    next(maker_of(order).households(plans))
    assert next(plans, None) is not None


@pytest.mark.parametrize("rule", ["text-layer", "key-matches-marks"])
def test_an_error_names_the_document_at_fault_in_a_later_household(order, rule, monkeypatch):
    plans = list(order.schedule.households)
    wanted, make_key = maker_of(order).household(plans[-1]).keys[-1].id, maker._key

    def spoilt(*given):
        key = make_key(*given)
        if key.id == wanted and rule == "text-layer":
            key.fields["recipient.name"].marks[0].text = "Nobody"
        elif key.id == wanted:
            key.fields["recipient.name"].value = "Nobody"
        return key

    monkeypatch.setattr(maker, "_key", spoilt)
    with pytest.raises(CheckError, match=f"^Document {wanted} .* breaks the rule {rule}"):
        list(maker_of(order).households(plans))
