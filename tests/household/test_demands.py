"""Forms that ask for different kinds of household can still be listed together."""

from generator.plugin import Stream
from generator.plugin.registry import Registry
from tests.households import broken_rules, listed

NEEDS_AN_AGE = (
    "w-2",
    "1098",
    "1098-e",
    "1098-t",
    "1099-nec",
    "1099-k",
    "1099-sa",
    "1099-r",
    "5498",
)
OF_ANY_ADULT = ("ssa-1099", "k-1", "1095-a", "1099-da")


def test_any_adult_can_get_any_mix_of_forms():
    stream, registry = Stream(1), Registry()
    for seed in range(60):
        forms = stream.shuffled(NEEDS_AN_AGE)[: seed % 6] + stream.shuffled(OF_ANY_ADULT)[:3]
        wanted = [{"form": form, "year": 2026, "person": stream.below(2)} for form in forms]
        [home] = listed(wanted, seed=seed)
        for asked, [drawn] in zip(wanted, home, strict=True):
            assert drawn.case.person.number == asked["person"]
            assert not broken_rules(registry.family(asked["form"]), drawn.boxes.values, 2026)
