"""How a statement arrives: its hard cases, its versions, and each one's layout and condition."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TypeAlias

from generator.capture.condition_names import PEN, without_modifiers
from generator.core.stream import Stream
from generator.household.household import Household
from generator.planning.hard_cases import can_share_a_statement, hard_case
from generator.planning.menu import Menu, whole_weights
from generator.planning.plan import ORIGINAL, Delivery, HouseholdPlan, Version
from generator.planning.selection import in_periods
from generator.plugin.issued import origins

_SECOND_TAG_PERCENT = 30
_Choices: TypeAlias = Sequence[tuple[str, int]]  # layouts, with their weights


@cache
def _without_pen(condition: str) -> str:
    return without_modifiers(condition, PEN)


def _pick_layout(choices: _Choices, stream: Stream) -> str:
    return choices[stream.weighted(dict(enumerate(weight for _, weight in choices)))][0]


class Courier:
    """Every choice comes from the statement's own stream, so no other form can move it."""

    def __init__(self, menu: Menu) -> None:
        self.menu, self.recipe = menu, menu.recipe
        weights = self.recipe.mix.conditions or dict.fromkeys(self.recipe.conditions, 1)
        self._conditions = whole_weights(weights)

    def statements(self, household: Household, form: str, year: int) -> list[Delivery]:
        """Those that the household's facts give rise to, as yet with no version."""
        if not (sources := self.menu.families[form].sources(household, year)):
            return []  # as is usual
        return [
            Delivery(form, year, at, each.person.number, origin, each.demand, period=each.period)
            for at, (each, origin) in enumerate(
                zip(sources, origins(household, form, sources), strict=True)
            )
        ]

    def statements_in(
        self, household: Household, forms: Sequence[str], year: int
    ) -> list[Delivery]:
        """Those of the periods that the recipe prints."""
        found: list[Delivery] = []
        for form in forms:
            periods = self.recipe.periods.get(form, ())
            for its_year in self._years(household, form, year):
                if statements := self.statements(household, form, its_year):
                    found += in_periods(statements, periods, household)
        return found

    def _years(self, household: Household, form: str, year: int) -> list[int]:
        """A form that lacks the year is left out, unless it is demanded for another."""
        if self.recipe.every_year:
            return [each for each in self.recipe.years if self.menu.layouts(form, each)]
        if self.menu.layouts(form, year):
            return [year]
        demanded = (y for each in household.demands if each.form == form for y in each.years)
        return [other for other in demanded if self.menu.layouts(form, other)][:1]

    def amendment(self, form: str, year: int) -> tuple[str, ...]:
        """The tag of the form that amends this one, if the recipe can draw it."""
        tag = self.menu.amended_by.get(form)
        return (tag,) if tag and self.menu.layouts(form, year, (tag,)) else ()

    def required_tags(self, form: str, year: int) -> tuple[str, ...]:
        """A form that the recipe does not name is there only to be amended."""
        return () if form in self.recipe.forms else self.amendment(form, year)

    def _as_amendment(self, stream: Stream, form: str, year: int) -> tuple[str, ...]:
        """Most corrections of a W-2 arrive as a W-2c, where the recipe has that form."""
        tags = self.amendment(form, year)
        return tags if tags and stream.chance(100 * self.menu.families[tags[0]].share) else ()

    def ordinary_tags(self, statement: Delivery, amend: bool) -> tuple[str, ...]:
        """For the random stratum: a correction, now and then."""
        form, year = statement.form, statement.year
        if tags := self.amendment(form, year) if amend else self.required_tags(form, year):
            return tags
        stream = Stream.of(statement.origin.own, year, "correction")
        if not stream.chance(self.recipe.corrections):
            return ()
        stamped = ("corrected",) if self.menu.layouts(form, year, ("corrected",)) else ()
        return self._as_amendment(stream, form, year) or stamped

    def hard_tags(self, statement: Delivery, lead: str, may_demand: bool) -> tuple[str, ...]:
        """One or two, with the household's `lead` if the form can show it."""
        form, year = statement.form, statement.year
        choices = [
            case.tag
            for case in map(hard_case, self.menu.tags(form, year))
            if case.changes not in ("household", "ties") and (may_demand or not case.is_demand)
        ]
        if not choices:
            return self.required_tags(form, year)
        stream = Stream.of(statement.origin.own, "hard cases")
        first, second = stream.pick(choices), stream.pick(choices)
        first = lead if lead in choices else first
        both = tuple(sorted({first, second}))
        is_two = stream.chance(_SECOND_TAG_PERCENT) and can_share_a_statement(both)
        tags = both if is_two and self.menu.layouts(form, year, both) else (first,)
        if not self.recipe.tags and any(tag.startswith("corrected") for tag in tags):
            return self._as_amendment(stream, form, year) or tags
        return tags

    def of_packet(self, plan: HouseholdPlan) -> str | None:
        """A packet went through the scanner in one go, so all of it has one condition."""
        if "packet" not in plan.tags:
            return None
        return plan.household.stream.child("packet").weighted(self._conditions)

    def deliver(
        self,
        statement: Delivery,
        tags: Sequence[str],
        layout: str | None = None,
        condition: str | None = None,
    ) -> Delivery:
        menu, form, year = self.menu, statement.form, statement.year
        stream = Stream.of(statement.origin.own, "delivery")

        # An issuer keeps to one design from period to period.
        design = Stream.of(statement.origin.series, "design") if statement.period else stream

        def pick_conditions() -> tuple[str, ...]:
            if self.recipe.twins:
                return tuple(self.recipe.conditions)
            return (condition or stream.weighted(self._conditions),)

        drawn = tuple(tag for tag in tags if hard_case(tag).changes != "pair")
        choices = {form: menu.layouts(form, year, drawn, layout)}
        first = Version(ORIGINAL, _pick_layout(choices[form], design), pick_conditions())
        versions = [first]
        for kind in (kind for tag in tags for kind in hard_case(tag).versions):
            own_layout = None
            if kind in menu.families:
                choices[kind] = menu.layouts(kind, year)
                own_layout = _pick_layout(choices[kind], design)
            # A duplicate is the same file again.
            conditions = first.conditions if kind == "duplicate" else pick_conditions()
            versions.append(Version(kind, own_layout or first.layout, conditions))
        if any(name != _without_pen(name) for each in versions for name in each.conditions):
            versions = self._fit_for_a_pen(statement, versions, choices)
        true_version = -1 if menu.families[form].misreport else 0
        return statement._replace(
            tags=tuple(tags), versions=tuple(versions), true_version=true_version
        )

    def _fit_for_a_pen(
        self, statement: Delivery, versions: list[Version], choices: Mapping[str, _Choices]
    ) -> list[Version]:
        """Move to a layout that a pen could have touched, and else arrive without the pen."""
        fitted = list(versions)
        for form, offered in choices.items():
            layouts = self.menu.families[form].layouts_in(statement.year)
            own = {
                at: each
                for at, each in enumerate(versions)
                if form == (each.kind if each.kind in choices else statement.form)
            }
            has_pen = any(c != _without_pen(c) for each in own.values() for c in each.conditions)
            if not has_pen or all(layouts[each.layout].by_hand for each in own.values()):
                continue
            # A series keeps its design, whatever befalls one of its periods.
            able = [] if statement.period else [c for c in offered if layouts[c[0]].by_hand]
            layout = _pick_layout(able, Stream.of(statement.origin.own, "pen")) if able else None
            for at, each in own.items():
                plain = tuple(dict.fromkeys(map(_without_pen, each.conditions)))
                fitted[at] = (
                    each._replace(layout=layout) if layout else each._replace(conditions=plain)
                )
        return fitted
