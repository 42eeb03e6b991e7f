"""Which households a corpus has: listed, counted, or as many as give every field its examples."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from itertools import count
from typing import NamedTuple

from generator.core.errors import InputError
from generator.core.fields import split_row
from generator.core.values import Value
from generator.planning.hard_cases import COPIES
from generator.planning.menu import Menu
from generator.planning.plan import Delivery, HouseholdPlan
from generator.planning.planner import Planner
from generator.planning.statements import contents_of
from generator.recipe.model import Recipe

# A field that this many statements of each year never fill is taken to be one that cannot be.
_PATIENCE = 2_500
_LONGER_ONCE_SEEN = 4


class Schedule(NamedTuple):
    documents: int
    households: Iterable[HouseholdPlan]
    unfilled: dict[str, list[str]]  # by form, the fields that `min_examples` found no case of


def schedule(menu: Menu, tags_named: bool = True) -> Schedule:
    """A count is refused if it lacks a tag that the user named, or that the corpus is all about."""
    recipe, planner = menu.recipe, Planner(menu)
    if recipe.count:
        # An amendment follows its original, so a cut could leave none of what was asked for.
        amendments = recipe.forms if all(menu.families[f].amends for f in recipe.forms) else []
        promised = recipe.tags if tags_named or recipe.hard == 100 else []
        _refuse_missing_tags([*promised, *amendments], planner.counted(recipe.count), recipe)
        return Schedule(recipe.count, planner.counted(recipe.count), {})
    if recipe.min_examples:
        search = _ExampleSearch(menu, recipe.min_examples)
        plans, unfilled = list(search.households(planner)), search.unfilled()
        _refuse_missing_tags(recipe.tags, plans, recipe)
    else:
        plans, unfilled = planner.listed(), {}
    return Schedule(sum(plan.size() for plan in plans), plans, unfilled)


def _refuse_missing_tags(
    tags: Iterable[str], plans: Iterable[HouseholdPlan], recipe: Recipe
) -> None:
    missing = set(tags)
    for plan in plans:
        if not missing:
            return
        missing = {tag for tag in missing if not plan.shows(tag)}
    if missing:
        size = "--count" if recipe.count else "--min-examples"
        rare = (
            " Households with all the required forms may never show it." if recipe.require else ""
        )
        raise InputError(
            f"The corpus is too small to show {', '.join(sorted(missing))}. "
            f"Raise {size}, or ask for fewer tags.{rare}"
        )


class _ExampleSearch:
    """Whole households first; then only the statements that add a missing example.

    Those are picked for their values, so they go into the hard stratum. Neither a copy nor a
    zero is an example.
    """

    def __init__(self, menu: Menu, wanted: int) -> None:
        self.menu, self.wanted = menu, wanted
        self.fruitless = Counter[str]()  # by form, the statements since the last example
        self.lacking = {
            form: {
                name: wanted
                for year in menu.recipe.years
                if year in menu.families[form].years
                for name in menu.families[form].table(year).fields
            }
            for form in menu.recipe.forms
        }

    def households(self, planner: Planner) -> Iterator[HouseholdPlan]:
        whole = max(self.wanted, 2 * len(self.menu.recipe.tags))
        last = -1
        for number in count():
            needed = [form for form in self.lacking if self._is_needy(form, number)]
            if not needed and whole <= 0:
                return
            forms = self.menu.forms
            if whole <= 0:
                wanted = {self.menu.families[form].amends or form for form in needed}
                forms = tuple(form for form in forms if form in wanted)
            plan = planner.sampled(number, forms, () if whole > 0 else needed)
            last = number if plan else last
            if self.menu.recipe.population.is_narrowed and number - last > planner.patience(forms):
                if last < 0:
                    raise planner.none_in_population(forms)
                return  # what still lacks examples is reported as unfilled
            if plan and (kept := self._take(plan, everything=whole > 0)):
                whole -= 1
                yield plan._replace(deliveries=kept)

    def _is_needy(self, form: str, number: int) -> bool:
        lacking = self.lacking[form].values()
        patience = _PATIENCE * len(self.menu.recipe.years)
        if any(left < self.wanted for left in lacking):
            patience *= _LONGER_ONCE_SEEN
        # A form that is never drawn, such as an amendment of what cannot change, must end too.
        is_drawn = form in self.fruitless or number < 100 * patience
        return bool(lacking) and is_drawn and self.fruitless[form] < patience

    def _take(self, plan: HouseholdPlan, everything: bool) -> tuple[Delivery, ...]:
        kept = []
        for delivery in plan.deliveries:
            useful = everything
            contents = contents_of(self.menu, plan, delivery)
            for version, each in zip(delivery.versions, contents, strict=True):
                if version.kind not in COPIES:
                    useful |= self._count(each.family.id, each.values)
            if useful:
                kept.append(delivery)
        return tuple(kept)

    def _count(self, form: str, values: Mapping[str, Value]) -> bool:
        """Whether the statement fills a field that still lacks examples."""
        lacking = self.lacking.get(form, {})
        filled = {split_row(name)[0] for name, value in values.items() if value != 0}
        useful = lacking.keys() & filled
        self.fruitless[form] = 0 if useful else self.fruitless[form] + 1
        for name in useful:
            lacking[name] -= 1
            if not lacking[name]:
                del lacking[name]
        return bool(useful)

    def unfilled(self) -> dict[str, list[str]]:
        return {form: list(names) for form, names in self.lacking.items() if names}
