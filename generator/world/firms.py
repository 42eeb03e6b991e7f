"""The firms and public bodies that issue tax forms."""

from dataclasses import dataclass, replace
from functools import cache
from typing import Literal, TypeAlias, get_args

from generator.core.errors import unknown
from generator.core.stream import Stream
from generator.world.firm_names import LONG_LENGTH, firm_name, near_name
from generator.world.identifiers import ein
from generator.world.places import Address, address, neighbour, phone
from generator.world.tables import table, words

FirmKind: TypeAlias = Literal[
    "employer",
    "bank",
    "broker",
    "fund",
    "business",
    "mortgage_lender",
    "student_lender",
    "casino",
    "racetrack",
    "lottery",
    "retirement_plan",
    "state_agency",
    "payment_processor",
    "hsa_custodian",
    "college",
    "insurer",
    "life_insurer",
    "health_insurer",
    "crop_insurer",
    "clinic",
    "restaurant",
    "hotel",
    "salon",
    "school_district",
    "local_government",
    "hospital",
    "property_manager",
    "publisher",
    "oil_and_gas",
    "barter_exchange",
    "gig_platform",
    "seafood",
    "law_firm",
    "farm_cooperative",
    "farm_service_office",
    "federal_agency",
    "property_partnership",
    "investment_partnership",
    "energy_partnership",
    "business_partnership",
    "digital_asset_broker",
]

_KINDS = frozenset(get_args(FirmKind))
PUBLIC_KINDS = ("state_agency", "federal_agency", "lottery")


@dataclass(frozen=True, slots=True)
class Firm:
    name: str
    address: Address
    tin: str
    phone: str
    kind: FirmKind


def firm(
    stream: Stream, kind: FirmKind, *, state: str | None = None, long_name: bool = False
) -> Firm:
    """A state that has no lottery gives a neighbour's. Any other firm is in the state asked for."""
    if kind not in _KINDS:
        raise unknown("kind of firm", kind, _KINDS)
    if kind in PUBLIC_KINDS:
        return _any_public_body(stream, kind, address(stream, state=state).state, long_name)
    return _founded(stream, firm_name(stream, kind, long_name), kind, state)


def namesake(stream: Stream, other: Firm) -> Firm:
    """Another firm in the same state, whose name is easily taken for this one's."""
    name = near_name(stream, other.name, other.kind)
    while True:
        twin = _founded(stream, name, other.kind, other.address.state)
        if twin.tin != other.tin and twin.address.street != other.address.street:
            return twin


@cache
def public_body(name: str, kind: FirmKind, state: str, role: str, long_name: bool) -> Firm:
    """Its EIN, street and phone follow from its name, so that every seed meets the same body."""
    stream = Stream.of("public body", name)
    tin = ein(stream)
    city, _, zip_code = table("agencies")["states"][state]["seat"].rpartition(" ")
    office = replace(address(stream, state=state, business=True), city=city, zip=zip_code)
    if long_name:
        names = (f"{name}, {division}" for division in table("agencies")["divisions"][role])
        name = next(each for each in names if len(each) in LONG_LENGTH)
    return Firm(name, office, tin, phone(stream, state), kind)


def _any_public_body(stream: Stream, kind: FirmKind, state: str, long_name: bool) -> Firm:
    states = table("agencies")["states"]
    if kind == "lottery":
        while "lottery" not in states[state]:
            state = neighbour(stream, state)
        return public_body(states[state]["lottery"], kind, state, "lottery", long_name)
    name = stream.pick(words("agencies", kind)).format(state=states[state]["name"])
    return public_body(name, kind, state, "other", long_name)


def _founded(stream: Stream, name: str, kind: FirmKind, state: str | None) -> Firm:
    office = address(stream, state=state, business=True)
    return Firm(name, office, ein(stream), phone(stream, office.state), kind)
