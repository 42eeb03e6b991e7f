"""The typefaces, from pinned packages and never from the system. `fonts.sha256` lists each file."""

from typing import NamedTuple, TypeAlias

Colour: TypeAlias = tuple[float, float, float]
BLACK: Colour = (0, 0, 0)


class Face(NamedTuple):
    package: str
    file: str
    weight: int | None = None  # the instance to take from a variable font

    @property
    def is_bold(self) -> bool:
        return self.weight == 700 or "Bold" in self.file


class Style(NamedTuple):
    face: Face
    size: float
    colour: Colour = BLACK


SANS = Face("fontpkg_arimo", "Arimo[wght].ttf")
SANS_BOLD = Face("fontpkg_arimo", "Arimo[wght].ttf", 700)
MONO = Face("fontpkg_ibm_plex_mono", "IBMPlexMono-Regular.ttf")
MONO_BOLD = Face("fontpkg_ibm_plex_mono", "IBMPlexMono-Bold.ttf")


class Typeface(NamedTuple):
    regular: Face
    bold: Face


def _static(package: str, stem: str) -> Typeface:
    return Typeface(Face(package, f"{stem}-Regular.ttf"), Face(package, f"{stem}-Bold.ttf"))


# For house styles. Each has every letter that a name can hold, the Vietnamese ones included.
ARIMO = Typeface(SANS, SANS_BOLD)
BARLOW = _static("fontpkg_barlow", "Barlow")
PLEX_CONDENSED = _static("fontpkg_ibm_plex_sans_condensed", "IBMPlexSansCondensed")
PLEX_MONO = Typeface(MONO, MONO_BOLD)
PLEX_SERIF = _static("fontpkg_ibm_plex_serif", "IBMPlexSerif")
SARABUN = _static("fontpkg_sarabun", "Sarabun")
SPACE_MONO = _static("fontpkg_space_mono", "SpaceMono")
SPECTRAL = _static("fontpkg_spectral", "Spectral")
