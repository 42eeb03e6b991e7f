"""Planning a household whose statements a recipe lists one by one."""

from collections.abc import Sequence

from msgspec.structs import replace

from generator.core.errors import InputError
from generator.core.keys import Stratum
from generator.core.stream import Stream
from generator.household.population import household
from generator.planning.delivery import Courier
from generator.planning.demands import meeting, with_sources
from generator.planning.discrepancies import with_discrepancy
from generator.planning.hard_cases import can_share_a_statement, hard_case
from generator.planning.menu import Menu, whole_weights
from generator.planning.plan import Delivery, HouseholdPlan, population_index
from generator.recipe.model import ListedHousehold, ListedStatement
from generator.recipe.periods import ALL, covers

_LISTED_LIVES = 40  # tried in turn, until one has a place for the discrepancy


def _refuse_foreseeable(menu: Menu, number: int, listed: ListedStatement) -> None:
    lists, years = f"Household {number + 1} lists a {listed.form}", menu.families[listed.form].years
    if listed.year not in years:
        known = ", ".join(map(str, years))
        raise InputError(f"{lists} for {listed.year}, but it exists here only for {known}.")
    for tag in (tag for tag in listed.tags if hard_case(tag).changes == "ties"):
        if not menu.layouts(listed.form, listed.year or 0, (tag,)):
            raise InputError(
                f"{lists} with {tag}. Put that tag on the form at fault, and list the statement "
                "that it disagrees with."
            )


def listed_plan(courier: Courier, number: int, listed: ListedHousehold) -> HouseholdPlan:
    cases = {tag: hard_case(tag) for each in listed.statements for tag in each.tags}
    shared = tuple(sorted(tag for tag, case in cases.items() if case.changes == "household"))
    planted = [tag for tag, case in cases.items() if case.changes == "ties"]
    statements = []
    for each in listed.statements:
        tags = tuple(tag for tag in each.tags if tag not in shared)
        _refuse_foreseeable(courier.menu, number, each)
        drawable = courier.menu.layouts(each.form, each.year or 0, tags, each.layout)
        if not (drawable and each.form in courier.menu.forms and can_share_a_statement(tags)):
            raise InputError(
                f"Household {number + 1} lists a {each.form} for {each.year} that cannot be "
                f"drawn with layout {each.layout or 'any'} and tags {list(tags)}. Change one."
            )
        statements.append(replace(each, tags=[tag for tag in tags if tag not in planted]))
    split = Stream.of(courier.recipe.seed, number, "plan").weighted(
        whole_weights(courier.recipe.splits)
    )
    stratum: Stratum = "random" if all(case.is_ordinary for case in cases.values()) else "hard"
    home = household(courier.recipe.seed, population_index(number, split))
    empty = HouseholdPlan(number, split, stratum, home, (), shared)
    faulty = [(each, tag) for each in listed.statements for tag in each.tags if tag in planted]
    if not faulty:
        return meeting(courier, empty, statements)
    if len(faulty) > 1:
        raise InputError(
            f"Household {number + 1} lists {' and '.join(tag for _, tag in faulty)}. "
            "A household has one discrepancy at most, so list another household."
        )
    return _with_its_discrepancy(courier, *faulty[0], empty, statements)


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

    for life in range(_LISTED_LIVES):
        plan = with_sources(courier, meeting(courier, empty, statements, life))
        meant = [each for each in plan.deliveries if is_meant(each)]
        own = [each for each in meant if each.person == faulty.person] or meant
        if planted := with_discrepancy(courier.menu, plan, tag, own):
            return planted
    raise InputError(
        f"Household {empty.number + 1} has no place for {tag}. List both ends of the tie, "
        "uncorrected and for one year, and put the tag on the last period that you list."
    )
