import hashlib
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest

from generator.capture import pen
from generator.pdf import faces
from generator.pdf.font_files import font_bytes, pinned_hashes


def faces_in(value):
    if isinstance(value, faces.Face):
        yield value
    elif isinstance(value, tuple | list | dict):
        for part in value:
            yield from faces_in(part)


def test_every_face_in_use_loads_and_no_other_is_pinned():
    used = set(faces_in([*vars(faces).values(), *vars(pen).values()]))
    loaded = {
        f"{x.package}/files/{x.file}": hashlib.sha256(font_bytes(x)).hexdigest() for x in used
    }
    assert loaded == pinned_hashes()


@pytest.fixture
def package(tmp_path):
    """A copy of a font's package, which `python -m` finds before the installed one."""
    return shutil.copytree(str(files(faces.SANS.package)), tmp_path / faces.SANS.package)


def build_beside(package):
    options = "--count 1 --forms 1098-e --conditions clean --layouts builtin --out corpus"
    command = [sys.executable, "-m", "generator", *options.split()]
    return subprocess.run(command, cwd=package.parent, capture_output=True, text=True)


@pytest.mark.parametrize("is_missing", [False, True], ids=["changed", "missing"])
def test_a_build_refuses_a_font_that_is_not_the_pinned_file(package, is_missing):
    file = package / "files" / faces.SANS.file
    pinned = file.read_bytes()
    file.unlink() if is_missing else file.write_bytes(pinned + b"\0")
    result = build_beside(package)
    assert result.returncode == 2
    assert hashlib.sha256(pinned).hexdigest() in result.stderr
    assert "--force-reinstall fontpkg-arimo==" in result.stderr
    assert not (package.parent / "corpus").exists()


def test_no_code_of_a_font_package_runs(package):
    (package / "__init__.py").write_text("raise SystemExit('imported')")
    assert build_beside(package).returncode == 0
