"""What Form 1040 says of the people: their occupations, their dependants and their bank."""

from generator import plugin as p
from generator.forms.f1040.rules.draft import Draft
from generator.forms.f1040.rules.schedule_8812 import is_qualifying_child
from generator.forms.f1040.rules.tax_return import Dependant, DirectDeposit

_STUDENT_FROM = 18
_DEPOSITS_PERCENT = 88  # of those with a refund
_WELL_PAID = 65_000_00
# By the kind of employer: work that is paid less, and work that is paid well.
# fmt: off
_JOBS = {
    "clinic": (("Medical assistant", "Receptionist"), ("Nurse", "Therapist")),
    "hospital": (("Nursing assistant", "Technician"), ("Nurse", "Pharmacist")),
    "college": (("Office assistant", "Custodian"), ("Instructor", "Administrator")),
    "school_district": (("Teacher", "Teacher's aide"), ("Teacher", "Counselor")),
    "local_government": (("Clerk", "Maintenance worker"), ("Inspector", "Planner")),
    "state_agency": (("Clerk", "Caseworker"), ("Analyst", "Administrator")),
    "restaurant": (("Restaurant worker",), ("Manager",)),
    "hotel": (("Hotel worker",), ("Manager",)),
    "salon": (("Salon worker",), ("Manager",)),
    "casino": (("Casino worker",), ("Manager",)),
}
_COMPANY_JOBS = (("Clerk", "Customer service", "Technician", "Sales associate", "Assistant"),
                 ("Manager", "Analyst", "Accountant", "Sales", "Project manager"))
# fmt: on


def occupation(draft: Draft, person: p.Person) -> str:
    if person.occupation != "employee":
        return person.occupation.capitalize()
    jobs: list[p.Job] = [source.fact for source, _ in draft.statements.of("w-2", person)]
    if not jobs:
        return "Retired" if person.age(draft.year) > 60 else "Unemployed"
    job = max(jobs, key=lambda each: (each.holder.number == 0, each.started))
    titles = _JOBS.get(job.kind, _COMPANY_JOBS)[person.income >= _WELL_PAID]
    return draft.household.stream.child("occupation", person.number).pick(titles)


def dependants(draft: Draft) -> tuple[Dependant, ...]:
    return tuple(
        Dependant(
            person,
            relationship="Child",
            is_student=person.age(draft.year) >= _STUDENT_FROM,
            credit="child" if is_qualifying_child(person, draft.year) else "other",
        )
        for person in draft.household.dependants
    )


def direct_deposit(draft: Draft) -> DirectDeposit | None:
    household = draft.household
    if not (draft.form["35a"] and household.stream.child("refund").chance(_DEPOSITS_PERCENT)):
        return None
    bank = household.all(p.Banking)[0]
    return DirectDeposit(bank.routing_number, bank.deposits[0].number)
