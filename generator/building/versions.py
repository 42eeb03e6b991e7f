"""What shapes a corpus's bytes, besides its recipe, blanks and plugins."""

import platform
import sys
import zlib
from functools import cache
from importlib.metadata import version
from pathlib import Path

from generator.plugin.sources import files_hash

_LIBRARIES = (
    *("gen-corpus", "fonttools", "msgspec", "numpy", "opencv-python-headless", "pillow"),
    *("pypdf", "pypdfium2", "zlib-ng"),
)
_SOURCES = ("*.py", "*.toml", "*.sha256")
# The folders that only read a corpus, and so shape none of its bytes.
_CONSUMERS = ("api", "cli", "export", "fidelity_check", "running", "scaffold", "scoring", "viewer")


def library_versions() -> dict[str, str]:
    """For the manifest. Fonts are checked by their hashes, so our own version covers them."""
    return {name: version(name) for name in _LIBRARIES} | {
        "zlib": zlib.ZLIB_RUNTIME_VERSION,  # this tells zlib-ng from zlib
        # One version of OpenCV or PDFium is other code on another system or processor family.
        "platform": f"{sys.platform}-{platform.machine().lower()}",
    }


@cache
def _own_code() -> str:
    folders = [each for each in Path(__file__).parents[1].iterdir() if each.name not in _CONSUMERS]
    return files_hash([file for each in folders for kind in _SOURCES for file in each.rglob(kind)])


def installation() -> dict[str, str]:
    """What must agree among all who make chunks of one corpus.

    It has a hash of the code, because two commits may share one version number.
    """
    return library_versions() | {"code": _own_code()}
