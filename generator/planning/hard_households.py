"""Planning a household of the hard stratum.

Its own statements are given hard cases. Those that need other facts become demands, and the
household is drawn again to meet them. What else it then has gets cases that need no facts.
"""

from collections.abc import Collection, Sequence

from generator.core.stream import Stream, digest
from generator.household.household import Demand
from generator.household.people import ADULTS
from generator.planning.delivery import Courier
from generator.planning.demands import meeting
from generator.planning.hard_cases import hard_case
from generator.planning.plan import Delivery, HouseholdPlan
from generator.plugin.issued import Origin
from generator.recipe.model import ListedStatement


class HardHouseholds:
    def __init__(self, courier: Courier) -> None:
        self.courier, self.menu, self.recipe = courier, courier.menu, courier.menu.recipe
        self._leads = self.menu.all_tags()
        # Each named tag first gets a household of one form, so that a small count shows them all.
        is_all_hard = self.recipe.hard == 100 and not self.menu.needs_whole_files
        self.small_households = len(self.recipe.tags) if is_all_hard else 0

    def lead(self, number: int) -> str:
        """The tag that a household is built around. Named tags take turns."""
        if self.small_households:
            return self._leads[number % len(self._leads)]
        # The least hash wins, so a form that brings a tag of its own moves no other choice.
        return min(self._leads, key=lambda tag: digest(self.recipe.seed, number, tag))

    def plan(
        self,
        empty: HouseholdPlan,
        forms: Sequence[str],
        year: int,
        stream: Stream,
        lead: str,
        examples_of: Collection[str],
    ) -> HouseholdPlan | None:
        courier = self.courier
        if self.recipe.tags and not examples_of:
            # A named tag is sure to appear, so the household gets a form that can show it.
            showing = self.menu.showing(lead)
            form, year = stream.pick([each for each in showing if each[0] in forms] or showing)
            forms = () if empty.number < self.small_households else forms
            own = courier.statements_in(empty.household, forms, year)
            if not any(each.form == form and each.person < ADULTS for each in own):
                origin = Origin(stream.next(), 0)
                own.insert(0, Delivery(form, year, 0, 0, origin, Demand(form, 0, 0, ())))
        elif not (own := courier.statements_in(empty.household, forms, year)):
            return None
        can_share = all(self.menu.layouts(each.form, each.year, (lead,)) for each in own)
        shared = (lead,) if hard_case(lead).changes == "household" and can_share else ()

        # A return makes sense only beside the statements that it adds up.
        is_whole = self.recipe.require or any(self.menu.families[each.form].totals for each in own)

        def tags_for(each: Delivery, may_demand: bool) -> tuple[str, ...] | None:
            """None for a statement that would show no hard case, and so is left out."""
            amendment = self.menu.amended_by.get(each.form)
            if amendment in examples_of and (each.form not in examples_of or empty.number % 2):
                return courier.amendment(each.form, each.year)
            # An opening statement is amended, so that even a small corpus has the amending form.
            if each.demand and not self.recipe.tags and courier.amendment(each.form, each.year):
                return courier.amendment(each.form, each.year)
            tags = courier.hard_tags(each, lead, may_demand)
            if self.recipe.require:
                # One case a household, since several rare ones would often cost it its return.
                tags = tuple(tag for tag in tags if tag == lead)
            return tags if tags or shared or examples_of or is_whole else None

        wanted: list[ListedStatement] = []
        for each in own:
            if self.menu.families[each.form].totals:
                continue  # a return follows from the facts, and asks nothing of them
            if each.person >= ADULTS or (tags := tags_for(each, may_demand=True)) is None:
                continue
            is_first_to_share = bool(shared) and not wanted
            is_demanded = each.demand and not each.period  # a series goes by its periods
            if is_demanded or is_first_to_share or any(hard_case(tag).is_demand for tag in tags):
                wanted.append(ListedStatement(each.form, each.person, each.year, tags=list(tags)))
        if wanted and ("spouses" in shared or ("packet" in shared and len(own) == 1)):
            wanted.insert(1, self._second_statement(wanted[0], to_spouse="spouses" in shared))
        plan = meeting(courier, empty._replace(tags=shared), wanted)

        deliveries = list(plan.deliveries)
        met = {(each.form, each.year, each.demand) for each in deliveries}
        for each in courier.statements_in(plan.household, forms, year):
            is_new = (each.form, each.year, each.demand) not in met
            if is_new and (tags := tags_for(each, may_demand=False)) is not None:
                deliveries.append(courier.deliver(each, tags, condition=courier.of_packet(plan)))
        is_hard = shared or examples_of or any(each.tags for each in deliveries)
        return plan._replace(deliveries=tuple(deliveries)) if is_hard and deliveries else None

    def _second_statement(self, first: ListedStatement, to_spouse: bool) -> ListedStatement:
        tags = self.courier.required_tags(first.form, first.year or 0)
        person = 1 - first.person if to_spouse else first.person
        return ListedStatement(first.form, person, first.year, tags=list(tags))
