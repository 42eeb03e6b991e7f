"""Reading a font's file from its package, checked against the hash in `fonts.sha256`."""

import hashlib
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from generator.core import requirements
from generator.core.errors import InputError
from generator.pdf.faces import Face


def pinned_hashes() -> dict[str, str]:
    """By path under site-packages. The list is in the format of `sha256sum`."""
    lines = Path(__file__).with_name("fonts.sha256").read_text("ascii").splitlines()
    return {path: sha256 for sha256, path in map(str.split, lines)}


def font_bytes(face: Face) -> bytes:
    name = f"{face.package}/files/{face.file}"
    expected, found = pinned_hashes()[name], "none: the file cannot be read"
    # The package is located but not imported, so none of its code runs.
    if (package := find_spec(face.package)) and package.origin:
        with suppress(OSError):
            data = (Path(package.origin).parent / "files" / face.file).read_bytes()
            if (found := hashlib.sha256(data).hexdigest()) == expected:
                return data
    raise InputError(
        f"The font {name} is not the pinned file, so nothing is drawn with it.\n"
        f"  expected SHA-256 {expected}\n"
        f"  found    SHA-256 {found}\n"
        "In gen-corpus's environment, run: "
        f"pip install --force-reinstall {requirements.pinned(face.package.replace('_', '-'))}"
    )
