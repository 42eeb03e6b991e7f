"""Planning a household whose statements a recipe lists one by one."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from generator.core.errors import DrawError, InputError
from generator.core.given import TRIPS
from generator.core.keys import Stratum
from generator.core.stream import Stream
from generator.household.population import household
from generator.planning.delivery import Courier
from generator.planning.demands import meeting, with_sources
from generator.planning.discrepancies import with_discrepancy
from generator.planning.given_statements import with_given_values
from generator.planning.hard_cases import MANY_SALES, can_share_a_statement, hard_case
from generator.planning.menu import Menu, whole_weights
from generator.planning.plan import Delivery, HouseholdPlan, population_index
from generator.recipe.model import ListedHousehold, ListedStatement
from generator.recipe.periods import ALL, covers
from generator.recipe.places import RecipeError, at_place

_LISTED_LIVES = 40  # tried in turn, until one has a place for the discrepancy
_TO_SHOW = {
    "spouses": "List a statement for each of them, such as a W-2 with person = 1",
    "packet": "List two statements or more",
}


def _refuse_foreseeable(
    menu: Menu, number: int, position: int, listed: ListedStatement, tags: tuple[str, ...]
) -> None:
    lists, years = f"Household {number + 1} lists a {listed.form}", menu.families[listed.form].years
    if listed.year not in years:
        known = ", ".join(map(str, years))
        raise InputError(f"{lists} for {listed.year}, but it exists here only for {known}.")
    for tag in (tag for tag in listed.tags if hard_case(tag).changes == "ties"):
        if listed.values is not None:
            raise InputError(
                f"{lists} with {tag}, which would change its given values. Drop the tag, give the "
                "wrong values themselves, and add inconsistent = true."
            )
        if not menu.layouts(listed.form, listed.year or 0, (tag,)):
            raise InputError(
                f"{lists} with {tag}. Put that tag on the form at fault, and list the statement "
                "that it disagrees with."
            )
    if amended := menu.families[listed.form].amends:
        raise InputError(
            f"{lists}, which cannot be drawn alone. List a {amended} with any correct values, "
            f'and tags = ["{listed.form}"].'
        )
    if listed.layout and not menu.layouts(listed.form, listed.year, (), listed.layout):
        known = ", ".join(menu.families[listed.form].layouts_in(listed.year or 0))
        raise RecipeError(
            ("households", number, "statements", position, "layout"),
            f"{lists} for {listed.year} that cannot be drawn with layout {listed.layout}. "
            f"Its layouts are: {known}.",
        )
    if not (
        menu.layouts(listed.form, listed.year, tags, listed.layout) and can_share_a_statement(tags)
    ):
        raise InputError(
            f"{lists} for {listed.year} that cannot be drawn with layout "
            f"{listed.layout or 'any'} and tags {list(tags)}. Change one."
        )


def listed_plan(courier: Courier, number: int, listed: ListedHousehold) -> HouseholdPlan:
    with at_place(("households", number)):
        plan = _planned(courier, number, listed)
    for position, each in enumerate(listed.statements):
        for tag in (tag for tag in each.tags if tag in plan.tags and not plan.shows(tag)):
            raise RecipeError(
                ("households", number, "statements", position, "tags"),
                f"The household cannot show {tag}. {_TO_SHOW[tag]}, or drop the tag.",
            )
    return plan


def _planned(courier: Courier, number: int, listed: ListedHousehold) -> HouseholdPlan:
    cases = {tag: hard_case(tag) for each in listed.statements for tag in each.tags}
    shared = tuple(sorted(tag for tag, case in cases.items() if case.changes == "household"))
    planted = [tag for tag, case in cases.items() if case.changes == "ties"]
    if MANY_SALES in cases and any(courier.menu.families[s.form].totals for s in listed.statements):
        # The search for such a life would take many minutes, and then most likely fail.
        raise InputError(
            f"Household {number + 1} lists many-sales and a return, which such a household almost "
            "never gets. Drop one of them, or list them in two households."
        )
    statements = []
    for position, each in enumerate(listed.statements):
        tags = tuple(tag for tag in each.tags if tag not in shared)
        with at_place(("households", number, "statements", position)):
            _refuse_foreseeable(courier.menu, number, position, each, tags)
        statements.append(replace(each, tags=[tag for tag in tags if tag not in planted]))
    split = Stream.of(courier.recipe.seed, number, "plan").weighted(
        whole_weights(courier.recipe.splits)
    )
    stratum: Stratum = "random" if all(case.is_ordinary for case in cases.values()) else "hard"
    home = household(courier.recipe.seed, population_index(number, split))
    empty = HouseholdPlan(number, split, stratum, home, (), shared)
    faulty = [(each, tag) for each in listed.statements for tag in each.tags if tag in planted]
    if not faulty:
        return next(_lives(courier, empty, statements))
    if len(faulty) > 1:
        raise InputError(
            f"Household {number + 1} lists {' and '.join(tag for _, tag in faulty)}. "
            "A household has one discrepancy at most, so list another household."
        )
    return _with_its_discrepancy(courier, *faulty[0], empty, statements)


def _has_its_returns(menu: Menu, plan: HouseholdPlan) -> bool:
    returns = (each for each in plan.deliveries if menu.families[each.form].totals)
    try:
        return all(menu.families[d.form].sources(plan.household, d.year) for d in returns)
    except (DrawError, *TRIPS) as error:
        if not plan.has_given:
            raise
        raise InputError(
            f"Its return cannot be worked out from the given values ({error}). Give every date, "
            "code and amount that a real statement would have, or leave out the return."
        ) from None


def _lives(
    courier: Courier, empty: HouseholdPlan, statements: Sequence[ListedStatement]
) -> Iterator[HouseholdPlan]:
    """The plan in one life after another. Given values may leave a life without its return."""
    menu, is_any = courier.menu, False
    for life in range(_LISTED_LIVES):
        plan = with_given_values(menu, meeting(courier, empty, statements, life), statements)
        if _has_its_returns(menu, plan):
            is_any = True
            yield plan
    if not is_any:
        raise RecipeError(
            ("households", empty.number),
            "With the values that are given, its return would need a form or a line that returns "
            "here never have. Change the values, or leave out the return.",
        )


def _with_its_discrepancy(
    courier: Courier,
    faulty: ListedStatement,
    tag: str,
    empty: HouseholdPlan,
    statements: Sequence[ListedStatement],
) -> HouseholdPlan:
    def is_meant(each: Delivery) -> bool:
        is_that_period = covers(faulty.period or ALL, each.year, each.period, is_last=True)
        return is_that_period and (each.form, each.year) == (faulty.form, faulty.year)

    for life in _lives(courier, empty, statements):
        plan = with_sources(courier, life)
        meant = [each for each in plan.deliveries if is_meant(each)]
        own = [each for each in meant if each.person == faulty.person] or meant
        if planted := with_discrepancy(courier.menu, plan, tag, own):
            return planted
    raise InputError(
        f"Household {empty.number + 1} has no place for {tag}. List both ends of the tie, "
        "uncorrected and for one year, and put the tag on the last period that you list."
    )
