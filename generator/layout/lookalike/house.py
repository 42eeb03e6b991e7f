"""An issuer's house style, drawn from its seed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from generator.core.fields import Field
from generator.core.stream import Stream
from generator.core.values import Formats
from generator.layout.fit import Align
from generator.layout.kinds import Issue
from generator.layout.lookalike.prose import Words
from generator.layout.printer import printer_of
from generator.pdf import faces
from generator.pdf.faces import BLACK, Colour, Style, Typeface

T = TypeVar("T")
Headings: TypeAlias = Literal["band", "tint", "underline", "plain"]
Ruling: TypeAlias = Literal["lines", "grid", "zebra", "open"]

WHITE: Colour = (1, 1, 1)


class Repertoire(NamedTuple):
    """The typefaces, designs and colours that a split's issuers choose from."""

    text: Sequence[Typeface]
    mono: Typeface
    designs: Sequence[tuple[Headings, Ruling]]
    accents: Sequence[Colour]


# fmt: off
ORDINARY = Repertoire(
    (faces.ARIMO, faces.BARLOW, faces.PLEX_CONDENSED, faces.PLEX_SERIF),
    faces.PLEX_MONO,
    (
        ("band", "lines"), ("band", "grid"), ("band", "zebra"),
        ("tint", "lines"), ("tint", "grid"), ("tint", "open"),
        ("underline", "lines"), ("underline", "zebra"), ("underline", "open"),
        ("plain", "grid"), ("plain", "zebra"), ("plain", "open"),
    ),
    (
        BLACK, BLACK, (0.25, 0.25, 0.25), (0.08, 0.2, 0.42), (0.05, 0.34, 0.22),
        (0.46, 0.1, 0.14), (0.04, 0.33, 0.42), (0.3, 0.18, 0.45),
    ),
)
# Shares no typeface, design or colour with the ordinary one.
HELD_OUT = Repertoire(
    (faces.SARABUN, faces.SPECTRAL),
    faces.SPACE_MONO,
    (("band", "open"), ("tint", "zebra"), ("underline", "grid"), ("plain", "lines")),
    ((0.13, 0.15, 0.2), (0.42, 0.24, 0.08), (0.27, 0.33, 0.1), (0.42, 0.1, 0.34)),
)
# fmt: on

_DATES = {"01/31/2025": 55, "1/31/2025": 10, "01/31/25": 20, "01-31-2025": 8, "2025-01-31": 7}
_SHORTER = (
    (" (see instructions)", ""),
    (" (optional)", ""),
    ("Federal income tax", "Fed. income tax"),
    (" and ", " & "),
    ("identification", "ID"),
    ("number", "no."),
    ("Social security", "Soc. sec."),
    ("distributions", "distrib."),
    ("compensation", "comp."),
)


@lru_cache(maxsize=4096)
def _worded(caption: str, abbreviates: bool, capitals: bool) -> Words:
    if abbreviates:
        for long, short in _SHORTER:
            caption = caption.replace(long, short)
    return Words(caption.upper() if capitals else caption)


@dataclass(frozen=True)
class House:
    """How one issuer's mail looks. `dataclasses.replace` gives a variant, such as a smaller one."""

    typeface: Typeface
    figures: Typeface  # for values
    preprinted: Typeface  # for what is on the paper before any statement: never monospaced
    size: float  # of body text and values, from 7.5 to 9
    headings: Headings
    ruling: Ruling
    accent: Colour
    plain_ink: Colour  # for what most issuers print without colour
    weight: float  # of rules
    margin: float
    padding: float  # above and below a row's text
    amounts: Align  # within a grid's box
    capitals: bool  # in headings and captions
    abbreviates: bool
    numbering: str  # "Box {}", "{}." and the like
    formats: Formats
    truncates_tin: bool
    prints_zeros: bool
    seed: int
    ink: Colour = BLACK  # of values

    def choose(self, purpose: str, options: Sequence[T]) -> T:
        """A layout's own choice, the same on all of this issuer's documents."""
        return Stream.of(self.seed, purpose).pick(options)

    def worded(self, caption: str) -> Words:
        """A static caption, in this house's abbreviations and letter case."""
        return _worded(caption, self.abbreviates, self.capitals)

    def number(self, field: Field, name: str = "") -> Words:
        """A field's box number as this house prints it, or "". `name` picks a row's own."""
        box = field.box_of(name or field.name)
        return Words(self.numbering.format(box) if box else "")

    @cached_property
    def after_number(self) -> str:
        """What follows a box's number in a grid, which has no room for the word "Box"."""
        return "." if self.numbering.endswith(".") else ""

    @cached_property
    def grid_amount_size(self) -> float:
        """Of an amount in a box that has the room: a form's figures often dwarf its captions."""
        return self.size + self.choose("amounts in boxes", (0, 1, 1.5, 2))

    @cached_property
    def rules_codes_off(self) -> bool:
        return self.choose("code dividers", (True, True, True, False))

    @cached_property
    def tint(self) -> Colour:
        red, green, blue = (round(0.89 + 0.11 * channel, 3) for channel in self.accent)
        return red, green, blue

    @cached_property
    def body(self) -> Style:
        return Style(self.typeface.regular, self.size)

    @cached_property
    def strong(self) -> Style:
        return Style(self.typeface.bold, self.size)

    @cached_property
    def small(self) -> Style:
        """For instructions, footnotes and footers."""
        return Style(self.typeface.regular, max(self.size - 1, 6.5))

    @cached_property
    def caption(self) -> Style:
        """For the static words of a grid's box; it may be too small for a value."""
        return Style(self.typeface.regular, max(self.size - 2 - self.capitals / 2, 5))

    @cached_property
    def heading(self) -> Style:
        return Style(self.typeface.bold, self.size + 1.5, self.accent)

    @cached_property
    def title(self) -> Style:
        return Style(self.typeface.bold, self.size + 5, self.accent)

    @cached_property
    def value(self) -> Style:
        return Style(self.figures.regular, self.size, self.ink)

    @cached_property
    def total(self) -> Style:
        return Style(self.figures.bold, self.size, self.ink)


def house_style(issue: Issue) -> House:
    repertoire = HELD_OUT if issue.held_out else ORDINARY
    stream = issue.house.child("house style")
    text = stream.pick(repertoire.text)
    machine, ink, _ = printer_of(issue.house)
    headings, ruling = stream.pick(repertoire.designs)
    return House(
        typeface=repertoire.mono if machine == "printer" else text,
        figures=text if machine == "office" else repertoire.mono,
        preprinted=text,
        size=stream.pick((7.5, 8) if machine == "printer" else (8, 8.5, 9)),
        headings=headings,
        ruling=ruling,
        accent=stream.pick(repertoire.accents),
        plain_ink=repertoire.accents[0],
        weight=stream.pick((0.4, 0.5, 0.75)),
        margin=stream.pick((32, 36, 42, 48)),
        padding=stream.pick((1, 1.5, 2.25)),
        amounts="right" if stream.chance(75) else "left",
        capitals=stream.chance(25),
        abbreviates=stream.chance(30),
        numbering=stream.pick(("{}", "{}", "{}.", "Box {}", "{} -")),
        formats=Formats(
            grouped=stream.chance(85),
            dollar=stream.chance(40),
            parentheses=stream.chance(45),
            date=stream.weighted(_DATES),
        ),
        truncates_tin=stream.chance(65),
        prints_zeros=stream.chance(40),
        seed=stream.next(),
        ink=ink,
    )
