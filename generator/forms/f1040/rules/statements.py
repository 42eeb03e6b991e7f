"""A year's statements, sorted as a preparer sorts them."""

from generator import plugin as p
from generator.forms import (
    f1095_a,
    f1098,
    f1098_e,
    f1098_t,
    f1099_b,
    f1099_consolidated,
    f1099_div,
    f1099_g,
    f1099_int,
    f1099_k,
    f1099_misc,
    f1099_nec,
    f1099_r,
    f1099_sa,
    f5498,
    k1,
    ssa_1099,
    w2,
    w2g,
)

_FORMS = (
    *(w2, w2g, f1099_int, f1099_div, f1099_b, f1099_consolidated, f1099_nec, f1099_misc, f1099_k),
    *(f1099_g, f1099_r, f1099_sa, f5498, f1098, f1098_e, f1098_t, k1, ssa_1099, f1095_a),
)
READ = [form.FAMILY.id for form in _FORMS]


def coded(boxes: p.Boxes, box: str, *codes: str) -> int:
    """The amounts beside these codes in a box of several rows, such as a W-2's box 12."""
    return sum([row.cents("amount") for row in boxes.rows(box) if row.text("code") in codes])


class Statements:
    """A section of a consolidated statement counts as the form that it stands in for."""

    def __init__(self, household: p.Household, year: int) -> None:
        self._by_form = {form.FAMILY.id: p.issued(household, form.FAMILY, year) for form in _FORMS}
        for source, boxes in self._by_form[f1099_consolidated.FAMILY.id]:
            for form, prefix in f1099_consolidated.FAMILY.sections.items():
                group, _, row = prefix.rstrip(".").partition(".")
                sections = boxes.rows(group) if row else [boxes.within(group)]
                self._by_form.setdefault(form, []).extend(p.Issued(source, s) for s in sections)

    def of(self, form: str, person: p.Person | None = None) -> list[p.Issued]:
        """The whole household's, unless a person is named."""
        issued = self._by_form.get(form, [])
        return [each for each in issued if each.source.person is person] if person else issued

    def cents(self, form: str, *boxes: str, person: p.Person | None = None) -> int:
        """These boxes, added over every statement of the form."""
        return sum([each.boxes.cents(*boxes) for each in self.of(form, person)])

    def has(self, form: str, *boxes: str) -> bool:
        """Whether any of these boxes is ticked or holds an amount."""
        return any(each.boxes.cents(box) for each in self.of(form) for box in boxes)

    def coded(self, form: str, box: str, *codes: str, person: p.Person | None = None) -> int:
        return sum([coded(each.boxes, box, *codes) for each in self.of(form, person)])

    def everywhere(self, *boxes: str) -> int:
        """Boxes that several forms have by one name, added over all of them."""
        return sum([self.cents(form, *boxes) for form in self._by_form])
