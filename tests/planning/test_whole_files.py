"""Required forms, periods, and the presets that print a household's whole file."""

from collections import Counter, defaultdict

import pytest

import generator
from generator.core.errors import InputError
from tests.households import listed, planner


def printed(sampler, count):
    """For each household: its statements as (form, year, period)."""
    plans = list(sampler.counted(count))
    assert sum(plan.size() for plan in plans) == count
    return [[(d.form, d.year, d.period) for d in plan.deliveries] for plan in plans]


@pytest.mark.parametrize(("seed", "count"), [(1, 40), (2, 101), (3, 7), (4, 300)])
def test_every_household_of_returns_is_whole(seed, count):
    sampler = planner("returns", seed=seed, count=count)
    for plan in sampler.counted(count):
        [year] = [each.year for each in plan.deliveries if each.form == "1040"]
        there = Counter(d.form for d in plan.deliveries if d.year == year and not d.is_voided)
        for form in sampler.menu.families["1040"].read_forms:
            sent = sampler.menu.read[form].sources(plan.household, year)
            assert there[form] == len(sent) or year not in sampler.menu.read[form].years, form


def test_lending_has_two_years_and_the_statements_that_show_the_stubs(build, lines):
    homes = defaultdict(list)
    for key in lines(build("lending", count=60, conditions=["clean"])):
        homes[key["household"]].append(key)
    for keys in homes.values():
        by_form = defaultdict(list)
        for key in (key for key in keys if key["counts"]):
            by_form[key["form"]].append({n: f["value"] for n, f in key["fields"].items()})
        for form in ("1040", "w-2"):
            assert {key["year"] for key in keys if key["form"] == form} == {2024, 2025}
        ends = {each["period_end"] for each in by_form["bank-statement"]}
        assert ends == {"2025-11-30", "2025-12-31"}
        deposits = {
            (each[name.replace("deposit", "date")], value)
            for each in by_form["bank-statement"]
            for name, value in each.items()
            if name.endswith(".deposit")
        }
        stubs = {(each["pay_date"], each["net_pay"]) for each in by_form["pay-stub"]}
        assert stubs and stubs <= deposits


def test_a_sampled_corpus_takes_a_few_periods_with_the_last_of_the_year():
    for home in printed(planner(forms=["bank-statement"], hard=0, count=200), 200)[:-1]:
        months = [period.month for _, _, period in home]
        assert 2 <= len(months) <= 3 and months[-1] == 12


@pytest.mark.parametrize(
    ("periods", "months"),
    [
        ("2025-03", [3]),
        (["3/2025", "2025/4", "LAST"], [3, 4, 12]),
        ("all", list(range(1, 13))),
        (2025, list(range(1, 13))),
    ],
)
def test_a_recipe_says_which_periods(periods, months):
    sampler = planner(forms=["bank-statement"], hard=0, periods={"Bank Statement": periods})
    for home in printed(sampler, 3 * len(months)):
        assert [period.month for _, _, period in home] == months


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"periods": {"pay-stub": "spring"}}, "is not a period"),
        ({"periods": {"pay-stub": "2025-13"}}, "is not a period"),
        ({"periods": {"pay-stub": "2024-03"}}, "Add the year"),
        ({"periods": {"w-2": "2025-03"}}, "once a year"),
        ({"periods": {"1098": "2025"}}, "not among the forms"),
        ({"require": ["1040"]}, "not among the forms"),
        ({"require": ["w-2", "pay-stub"], "per_household": 1}, "Raise it to 2"),
        ({"tags": ["stub-contradicts-w-2"], "per_household": 1}, "both ends"),
    ],
)
def test_a_selection_that_cannot_be_met_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        planner(forms=["w-2", "pay-stub"], **options)


def test_a_presets_selection_gives_way_to_options():
    assert planner("lending", forms=["w-2"]).recipe.require == ["w-2"]
    assert planner("lending", years=[2024]).recipe.periods == {}


@pytest.mark.parametrize("option", [{"years": [2026]}, {"layouts": ["lookalike"]}])
def test_no_other_option_takes_a_presets_return_away(option):
    with pytest.raises(InputError, match="`require` names 1040"):
        planner("returns", **option)


def test_forms_that_no_household_has_together_are_refused(monkeypatch):
    with pytest.raises(InputError, match="No year has"):
        planner(forms=["1040", "1099-da"], require=["1040", "1099-da"], years=[2025, 2026])
    monkeypatch.setattr("generator.planning.planner._MOST_INCOMPLETE_HOUSEHOLDS", 50)
    with pytest.raises(InputError, match="lack a required form"):
        next(planner(forms=["1040", "1095-a"], require=["1040", "1095-a"]).counted(4))


def test_thousands_of_sales_with_a_required_return_are_refused_at_once():
    with pytest.raises(InputError, match="many-sales almost never gets a return"):
        planner("returns", tags=["many-sales"])
    planner(forms=["1040", "1099-consolidated"], tags=["many-sales"])
    statements = [{"form": "1099-consolidated", "tags": ["many-sales"]}, {"form": "1040"}]
    with pytest.raises(InputError, match="lists many-sales and a return"):
        generator.stream(households=[{"statements": statements}], templates="builtin")


def test_returns_has_its_forms():
    sampler = planner("returns")
    forms = {form for home in printed(sampler, sampler.recipe.count) for form, *_ in home}
    assert forms >= set(sampler.menu.forms) - {"1098-t"}


def test_a_listed_household_gets_its_return_and_its_periods():
    statements = [
        *({"form": form, "year": year} for form in ("1040", "w-2") for year in (2024, 2025)),
        {"form": "pay-stub"},
        {"form": "bank-statement", "period": "2025-02"},
        {"form": "bank-statement", "period": "2025-03"},
    ]
    for home in listed(statements, how_many=12):
        *_, w2, stub, february, march = (versions[0].boxes for versions in home)
        assert stub.cents("taxable_wages_ytd") == w2.cents("wages")
        assert february.cents("closing_balance") == march.cents("opening_balance")


def test_a_return_cannot_be_listed_twice_or_beside_a_form_that_rules_it_out():
    with pytest.raises(InputError, match="twice"):
        listed([{"form": "1040"}, {"form": "1040"}])
    with pytest.raises(InputError, match="would need a form"):
        listed([{"form": "1040"}, {"form": "1095-a"}])


def test_a_return_names_the_forms_that_the_file_lacks(build, lines):
    keys = lines(build(forms=["1040", "1099-int"], count=14, hard=0))
    returns = [key for key in keys if key["form"] == "1040"]
    for key in returns:
        has_wages = key["fields"]["wages"]["value"] is not None
        assert ("w-2" in key["sources_left_out"]) == has_wages
    assert any(key["sources_left_out"] for key in returns)


def test_a_stream_of_whole_files_is_the_built_corpus(build, lines):
    request = {"count": 50, "conditions": ["clean"], "tags": ["mistyped-w-2", "spouses"]}
    built = [key["id"] for key in lines(build("returns", **request))]
    stream = generator.stream(preset="returns", seed=42, templates="builtin", **request)
    assert [stream[at].id for at in (49, 0, 20)] == [built[at] for at in (49, 0, 20)]
