"""Schedule D: capital gains and losses."""

from generator.forms.f1040.rules.carryovers import Carried
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.form_8949 import sales
from generator.forms.f1040.rules.lines import Lines
from generator.forms.f1040.rules.tax_return import Part

_MOST_LOSS = 3_000_00


def capital_gains(draft: Draft, carried: Carried) -> None:
    """Line 7 of Form 1040."""
    sums, form = sales(draft), draft.form
    d = Lines({line: columns.gain for line, columns in sums.items()})
    d.enter("5", draft.statements.cents("k-1", "short_term_gain"))
    d.enter("6", -carried.short_term_loss)
    d.enter("12", draft.statements.cents("k-1", "long_term_gain"))
    d.enter("13", draft.statements.cents("1099-div", "capital_gain_distributions"))
    d.enter("14", -carried.long_term_loss)
    if d.keys() <= {"13"}:
        if d:
            form["7"], draft.ticks["schedule_d_not_required"] = d["13"], True
        return

    for total, lines in (("7", "1a 1b 2 5 6"), ("15", "8a 8b 9 12 13 14")):
        if not d.keys().isdisjoint(lines.split()):
            d[total] = d.add(lines)
    d["16"] = form["7"] = d.add("7 15")
    answers = {"opportunity_fund": False}
    if d["16"] > 0:
        answers["17"] = d["15"] > 0
    elif d["16"] < 0:
        d["21"] = form["7"] = max(d["16"], -_MOST_LOSS)
    answers |= {"20": True} if answers.get("17") else {"22": form["3a"] > 0}
    draft.attach(Part("schedule_d", d, answers, sums=sums))


def income_at_gain_rates(draft: Draft) -> int:
    """Qualified dividends and net capital gain."""
    gain = draft.form["7"]
    if draft.all("schedule_d"):
        gain = min(draft.amount("schedule_d", "15"), draft.amount("schedule_d", "16"))
    return draft.form["3a"] + max(gain, 0)
