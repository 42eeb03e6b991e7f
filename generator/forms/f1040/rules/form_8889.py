"""Form 8889: a person's health savings accounts."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.lines import Lines, percent, whole
from generator.forms.f1040.rules.reasons import Reason
from generator.forms.f1040.rules.tax_return import Part

_CATCH_UP_AGE = 55


def health_savings(draft: Draft) -> None:
    """Whoever pays in has a high-deductible plan all year, even through a change of job."""
    accounts = [each for each in draft.household.all(p.HealthAccount) if each.kind == "hsa"]
    funded = [each for each in accounts if each.contributions(draft.year)]
    # If either spouse has family cover, the law treats both as having it.
    has_family_cover = any(account.has_family_cover for account in funded)
    for person in draft.people:
        hsa, answers = Lines(), {}
        if own := [account for account in funded if account.owner is person]:
            hsa.enter("2", sum(each.contributions(draft.year) for each in own if not each.job))
            _contributions(draft, person, hsa, has_family_cover, is_shared=len(own) < len(funded))
            answers["family" if has_family_cover else "self_only"] = True
        if paid := whole(draft.statements.cents("1099-sa", "gross_distribution", person=person)):
            hsa["14a"] = hsa["14c"] = hsa["15"] = paid  # all of it went on medical care
            hsa["16"] = 0
        draft.attach(Part("form_8889", hsa, answers, person=person))


def _contributions(
    draft: Draft, person: p.Person, hsa: Lines, has_family_cover: bool, is_shared: bool
) -> None:
    limits = p.constants(draft.year)
    catch_up = limits.hsa_catch_up if person.age(draft.year) >= _CATCH_UP_AGE else 0
    hsa["3"] = limits.hsa_family_limit if has_family_cover else limits.hsa_self_limit
    if has_family_cover and draft.is_joint:
        hsa.enter("7", catch_up)
    else:
        hsa["3"] += catch_up
    hsa["5"] = hsa["3"]
    hsa["6"] = percent(hsa["5"], 50) if has_family_cover and is_shared else hsa["5"]
    hsa["8"] = hsa.add("6 7")
    hsa.enter("9", draft.statements.coded("w-2", "box12", "W", person=person))
    hsa.enter("11", hsa["9"])
    hsa["12"] = hsa.excess("8", "11")
    hsa["13"] = min(hsa["2"], hsa["12"])
    draft.refuse(hsa.add("2 11") > hsa["8"], Reason.EXCESS_SAVINGS)
