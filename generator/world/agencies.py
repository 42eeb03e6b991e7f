"""Government payers under their real names. Their streets, EINs and phones are invented."""

from typing import Any, Literal, TypeAlias, get_args

from generator.core.errors import InputError, unknown
from generator.world.firms import Firm, FirmKind, public_body
from generator.world.tables import table

AgencyRole: TypeAlias = Literal["revenue", "labor", "paid_leave", "lottery", "retirement", "grants"]
FederalRole: TypeAlias = Literal["farm", "social_security"]

_ROLES = get_args(AgencyRole)
_KIND_OF_ROLE: dict[str, FirmKind] = {"lottery": "lottery", "retirement": "retirement_plan"}


def has_agency(state: str, role: AgencyRole, year: int | None = None) -> bool:
    """Whether the state has one; given a year, whether it made payments by then."""
    entry = _entry(state, role)
    return role in entry and (year is None or year >= entry.get(f"{role}_since", year))


def agency(state: str, role: AgencyRole, *, long_name: bool = False) -> Firm:
    """Some states have no lottery, and most have no paid leave: ask `has_agency` first."""
    name = _entry(state, role).get(role)
    if name is None:
        raise InputError(f"{state} has no {role} agency. Ask has_agency() first.")
    return public_body(name, _KIND_OF_ROLE.get(role, "state_agency"), state, role, long_name)


def federal_agency(role: FederalRole, *, long_name: bool = False) -> Firm:
    names = table("agencies")["federal"]
    if role not in names:
        raise unknown("federal role", role, names)
    return public_body(names[role], "federal_agency", "DC", role, long_name)


def _entry(state: str, role: AgencyRole) -> dict[str, Any]:
    states: dict[str, dict[str, Any]] = table("agencies")["states"]
    if state not in states:
        raise unknown("state", state, states)
    if role not in _ROLES:
        raise unknown("agency role", role, _ROLES)
    return states[state]
