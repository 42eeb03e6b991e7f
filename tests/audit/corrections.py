"""Corrected forms, W-2cs and copies, each beside the version before it."""

from tests.audit.rules import each_document, each_household

SAME_PARTIES = ("issuer.name", "issuer.tin", "recipient.name", "recipient.joint_holder")
# A W-2c repeats these to say which row it changes.
ROW_LABELS = (".code", ".state", ".label", ".name", ".issuer_id")


def plain(value):
    """A blank, a zero and an empty checkbox say the same thing."""
    return None if value in (None, False, "0.00") else value


def differences(form):
    shared = (form.values.keys() & form.earlier.values.keys()) - {"corrected", "reissued"}
    return {name for name in shared if plain(form.values[name]) != plain(form.earlier.values[name])}


def w2c_boxes(w2c):
    """Each box that a W-2c fills in either column."""
    columns = (name.partition(".") for name, value in w2c.values.items() if value)
    return sorted({box for column, _, box in columns if column in ("previous", "correct")})


@each_document()
def corrected_is_ticked_exactly_on_a_correction(form):
    if form.link != "duplicates":
        yield bool(form["corrected"]) == (form.link == "corrects")


@each_document()
def a_later_version_keeps_its_parties_year_and_account(form):
    if earlier := form.earlier:
        names = (*SAME_PARTIES, "account_number")
        yield form.year == earlier.year and all(form[name] == earlier[name] for name in names)
        yield (form["recipient.tin"] or "")[-4:] == (earlier["recipient.tin"] or "")[-4:]


@each_document()
def a_correction_changes_what_its_key_says_and_repeats_the_rest(form):
    if form.link == "corrects":
        changed = differences(form)
        yield changed and changed <= set(form.key["relation"]["changed"])


@each_document()
def a_copy_has_the_same_figures(form):
    if form.link == "duplicates" or form["reissued"]:
        yield form.link == "duplicates" and not differences(form)


@each_document("w-2c")
def a_w2c_quotes_what_was_reported_before(w2c):
    yield w2c.earlier is not None and w2c.earlier.form == "w-2"
    for box in w2c_boxes(w2c) if w2c.earlier else ():
        previous = plain(w2c[f"previous.{box}"])
        is_new_label = previous is None and box.endswith(ROW_LABELS)
        yield is_new_label or previous == plain(w2c.earlier[box])


@each_document("w-2c")
def a_w2c_fills_both_columns_of_changed_boxes_only(w2c):
    yield bool(w2c_boxes(w2c) or w2c["identity_changed"])
    for box in w2c_boxes(w2c):
        previous, correct = w2c[f"previous.{box}"], w2c[f"correct.{box}"]
        # When one checkbox of box 13 changes, the others are ticked in both columns.
        if not box.endswith(ROW_LABELS) and True not in (previous, correct):
            # A row that the W-2 lacked has nothing to put in the first column.
            is_written_out = correct is not None and (previous is not None or "." in box)
            yield is_written_out and plain(previous) != plain(correct)


@each_household()
def only_the_last_version_counts(household):
    corrections = [form for form in household.documents if form.link == "corrects"]
    replaced = [form.key["relation"]["of"] for form in corrections]
    for form in household.documents:
        times_replaced = replaced.count(form.key["id"])
        should_count = form.link != "duplicates" and not times_replaced
        yield times_replaced <= 1 and form.key["counts"] == should_count, [form]


def rise(form):
    """By how much a correction moves the first amount that it changes, or None."""
    if form.link == "corrects" and not form.withdrawn:
        for name in form.money_fields():
            if change := form.amount(name) - form.earlier.amount(name):
                return change
    return None


@each_document(tolerates=0.7)
def corrections_often_go_down(form):
    if change := rise(form):
        yield change < 0


@each_document(tolerates=0.85)
def corrections_often_go_up(form):
    if change := rise(form):
        yield change > 0


@each_household(tolerates=0.3)
def a_w2_is_usually_corrected_by_a_w2c(household):
    for form in household.documents if household.may_get_w2cs else ():
        if form.form in ("w-2", "w-2c") and form.link in ("corrects", "amends"):
            yield form.form == "w-2c", [form]
