"""Choosing a corpus's households, and which of each one's statements are printed."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from msgspec.structs import replace

from generator.core.errors import InputError
from generator.core.keys import Stratum
from generator.core.stream import Stream, digest
from generator.household.household import Demand
from generator.household.population import household
from generator.planning.delivery import Courier
from generator.planning.demands import meeting, with_return, with_sources
from generator.planning.discrepancies import with_discrepancy
from generator.planning.hard_cases import can_share_a_statement, hard_case
from generator.planning.hard_households import HardHouseholds
from generator.planning.menu import Menu, whole_weights
from generator.planning.plan import Delivery, HouseholdPlan, population_index
from generator.planning.selection import capped
from generator.recipe.model import ListedHousehold, ListedStatement
from generator.recipe.periods import ALL, covers

# Even a small corpus has every form that you ask for: the first four households cover them all.
# They get these facts whether or not the recipe has the forms, so that adding one moves no value.
_OPENING_FORMS = (
    ("w-2", "1098", "1099-int", "1099-sa", "1040", "bank-statement"),
    ("1099-r", "5498", "1099-consolidated", "w-2g", "ssa-1099"),
    ("1099-nec", "1099-k", "1098-e", "1099-g", "1095-a"),
    ("1099-div", "1099-b", "1099-misc", "1098-t", "k-1", "1099-da"),
)
_MIX_SLACK = 12  # how far a form may run ahead of its share of `mix.forms`, in statements of all
_LISTED_LIVES = 40
_MOST_TRIES = 2000  # to find households that show the named tags
_MOST_EMPTY_HOUSEHOLDS = 200_000
_MOST_PASSED_OVER = 300  # in the search for a whole household that fills the count


def _opening_demands(menu: Menu) -> list[tuple[Demand, ...]]:
    forms = [list(each) for each in _OPENING_FORMS]
    for form in (menu.families[name].demanded_as for name in menu.forms):
        if not any(form in each for each in forms):
            forms[int(digest(form), 16) % len(forms)].append(form)
    if most := menu.recipe.per_household:
        # Under a cap it takes more households. An amended form and a series count as one each.
        printed = {menu.families[name].demanded_as for name in menu.forms}
        forms = [[form for form in each if form in printed] for each in forms]
        forms = [each[at : at + most] for each in forms for at in range(0, len(each), most)]
    years = tuple(menu.recipe.years)
    return [tuple(Demand(form, 0, 0, years) for form in each) for each in forms]


def _mix_of(menu: Menu) -> dict[str, int]:
    """A form that is there only to be amended has its amendment's weight, or else the least."""
    if not (given := menu.recipe.mix.forms):
        return {}
    weights = {menu.families[form].amends or form: weight for form, weight in given.items()}
    return whole_weights({form: weights.get(form, min(given.values())) for form in menu.forms})


class Terms(NamedTuple):
    """What the households before it decided about one."""

    forms: tuple[str, ...] = ()
    lead: str | None = None


class _Room:
    """Fills a count with whole households, passing over those that would leave too little."""

    def __init__(self, documents: int) -> None:
        self._left, self._smallest, self._passed_over = documents, documents, 0

    def takes(self, size: int) -> bool:
        self._smallest = min(self._smallest, size)
        fits = size == self._left or size + self._smallest <= self._left
        if not fits and self._passed_over < _MOST_PASSED_OVER:
            self._passed_over += 1
            return False
        self._left -= size
        return True


class Planner:
    def __init__(self, menu: Menu) -> None:
        self.menu, self.recipe, self.courier = menu, menu.recipe, Courier(menu)
        self._splits = whole_weights(self.recipe.splits)
        self._mix = _mix_of(menu)
        self._hard = HardHouseholds(self.courier)
        self._openings = dict(enumerate(_opening_demands(menu), self._hard.small_households))

    def listed(self) -> list[HouseholdPlan]:
        return [self._listed(number, each) for number, each in enumerate(self.recipe.households)]

    def counted(self, documents: int) -> Iterator[HouseholdPlan]:
        for _, plan in self.households():
            if plan.size() >= documents:
                yield plan.cut_to(documents)
                return
            documents -= plan.size()
            yield plan

    def households(self) -> Iterator[tuple[Terms, HouseholdPlan]]:
        """Each that has a statement to print, after the terms on which it was sampled."""
        printed, forms, last = Counter[str](), self.menu.forms, 0
        room = _Room(self.recipe.count or 0) if self.recipe.require else None
        # Not every whole file has a place for a tag, so the first households try until one has.
        unshown = list(self.recipe.tags) if self.menu.needs_whole_files else []
        for number in count():
            lead = unshown[number % len(unshown)] if unshown and number < _MOST_TRIES else None
            if plan := self.sampled(number, forms, lead=lead):
                last = number
                if (lead and not plan.shows(lead)) or (room and not room.takes(plan.size())):
                    continue
                yield Terms(forms, lead), plan
                unshown = [tag for tag in unshown if not plan.shows(tag)]
                if self._mix:
                    printed.update(delivery.form for delivery in plan.deliveries)
                    forms = self._not_ahead(printed)
            elif number - last > _MOST_EMPTY_HOUSEHOLDS:
                raise InputError(
                    f"{_MOST_EMPTY_HOUSEHOLDS:,} households in a row have no {' or '.join(forms)}. "
                    "Leave that form out, require less, or mend its family's `each`."
                )

    def _not_ahead(self, printed: Counter[str]) -> tuple[str, ...]:
        """A form that is ahead of its share of the mix waits for the others to catch up."""
        total = sum(self._mix.values())
        # The size that the corpus would have if every form were as far along as this one.
        sizes = {form: printed[form] * total // weight for form, weight in self._mix.items()}
        most = min(sizes.values()) + _MIX_SLACK
        required = self.recipe.require
        return tuple(form for form in self.menu.forms if sizes[form] <= most or form in required)

    def sampled(
        self,
        number: int,
        forms: Sequence[str],
        examples_of: Collection[str] = (),
        lead: str | None = None,
    ) -> HouseholdPlan | None:
        """The household's statements of these forms, if any. The last two make it a hard one."""
        recipe = self.recipe
        stream = Stream.of(recipe.seed, number, "plan")
        split, year = stream.weighted(self._splits), stream.pick(recipe.years)
        opening = self._openings.get(number, ())
        forms = self.menu.forms if opening else forms
        home = household(recipe.seed, population_index(number, split), opening)
        home = with_return(self.menu, home) if opening else home
        is_hard = stream.chance(recipe.hard or 0) or bool(examples_of or lead)
        empty = HouseholdPlan(number, split, "hard" if is_hard else "random", home)
        if not is_hard:
            return self._complete(self._ordinary(empty, forms, year))
        lead = lead or self._hard.lead(number)
        if hard_case(lead).changes == "ties" and not examples_of:
            plan = self._complete(self._ordinary(empty, forms, year))
            return plan and with_discrepancy(self.menu, plan, lead, plan.deliveries)
        return self._complete(self._hard.plan(empty, forms, year, stream, lead, examples_of))

    def _ordinary(self, empty: HouseholdPlan, forms: Sequence[str], year: int) -> HouseholdPlan:
        courier = self.courier
        # An opening statement is always amended, so that the amending form is there too.
        is_opening = empty.number in self._openings
        deliveries = [
            courier.deliver(
                each, courier.ordinary_tags(each, amend=is_opening and bool(each.demand))
            )
            for each in courier.statements_in(empty.household, forms, year)
        ]
        return empty._replace(deliveries=tuple(deliveries))

    def _complete(self, plan: HouseholdPlan | None) -> HouseholdPlan | None:
        """Within the recipe's caps, or None if it lacks a form that the recipe requires."""
        plan = plan and capped(self.menu, plan)
        if not (plan and plan.deliveries):
            return None
        for form in self.recipe.require:
            held = {each.year for each in plan.deliveries if each.form == form}
            printable = {year for year in self.recipe.years if self.menu.layouts(form, year)}
            if not held or (self.recipe.every_year and not printable <= held):
                return None
        return plan

    def _listed(self, number: int, listed: ListedHousehold) -> HouseholdPlan:
        cases = {tag: hard_case(tag) for each in listed.statements for tag in each.tags}
        shared = tuple(sorted(tag for tag, case in cases.items() if case.changes == "household"))
        planted = [tag for tag, case in cases.items() if case.changes == "ties"]
        statements = []
        for each in listed.statements:
            tags = tuple(tag for tag in each.tags if tag not in shared)
            drawable = self.menu.layouts(each.form, each.year or 0, tags, each.layout)
            if not (drawable and each.form in self.menu.forms and can_share_a_statement(tags)):
                raise InputError(
                    f"Household {number + 1} lists a {each.form} for {each.year} that cannot be "
                    f"drawn with layout {each.layout or 'any'} and tags {list(tags)}. Change one."
                )
            statements.append(replace(each, tags=[tag for tag in tags if tag not in planted]))
        split = Stream.of(self.recipe.seed, number, "plan").weighted(self._splits)
        stratum: Stratum = "random" if all(case.is_ordinary for case in cases.values()) else "hard"
        home = household(self.recipe.seed, population_index(number, split))
        empty = HouseholdPlan(number, split, stratum, home, (), shared)
        faulty = [(each, tag) for each in listed.statements for tag in each.tags if tag in planted]
        if not faulty:
            return meeting(self.courier, empty, statements)
        if len(faulty) > 1:
            raise InputError(
                f"Household {number + 1} lists {' and '.join(tag for _, tag in faulty)}. "
                "A household has one discrepancy at most, so list another household."
            )
        return self._listed_with(*faulty[0], empty, statements)

    def _listed_with(
        self,
        faulty: ListedStatement,
        tag: str,
        empty: HouseholdPlan,
        statements: Sequence[ListedStatement],
    ) -> HouseholdPlan:
        def is_meant(each: Delivery) -> bool:
            is_that_period = covers(faulty.period or ALL, each.year, each.period, is_last=True)
            return is_that_period and (each.form, each.year) == (faulty.form, faulty.year)

        for life in range(_LISTED_LIVES):
            plan = with_sources(self.courier, meeting(self.courier, empty, statements, life))
            meant = [each for each in plan.deliveries if is_meant(each)]
            own = [each for each in meant if each.person == faulty.person] or meant
            if planted := with_discrepancy(self.menu, plan, tag, own):
                return planted
        raise InputError(
            f"Household {empty.number + 1} has no place for {tag}. List both ends of the tie, "
            "uncorrected and for one year, and put the tag on the last period that you list."
        )
