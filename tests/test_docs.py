"""The manual's examples run, and its links lead somewhere.

A page's blocks run in order in one empty folder, with the programs of `stand_ins/` on the PATH:
- a block whose fence has `title="NAME"` is saved under that name, and every TOML block needs one;
- `sh` blocks run as one script that stops at the first failure, less their `pip install` lines.
  What a line leaves in the background with `&` is stopped at the end;
- the other `python` blocks run as one program, after the script;
- each line of a `text output` block, but for "...", is one that those printed.
The folder starts with a copy of the scripts in `examples/`.
"""

import contextlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md")), *ROOT.glob("examples/*/README.md")]
BLOCK = re.compile(r'^```(\w*)(?: title="(.+?)"| output)?\n(.*?)^```', re.M | re.S)
OUTPUT = re.compile(r"^```text output\n(.*?)^```", re.M | re.S)
# The README's install and test commands are the ones that `.ci/run` itself runs.
INSTALLS = re.compile(r"^.*\bpip install\b.*$", re.M)
# What a page's examples need beyond the `test` extra.
NEEDS = {
    "capture.md": ["rapidocr"],
    "exports.md": ["datasets", "inspect_ai", "pycocotools"],
    "running.md": ["rapidocr"],
    "scale.md": ["distributed", "s3fs", "moto"],
    "train-a-model.md": ["datasets"],
    "eob": ["eob_family"],
}
NO_TEMPLATE = 3


def page_name(page):
    return page.parent.name if page.parent.parent.name == "examples" else page.name


def quoted_output(page):
    blocks = OUTPUT.findall(page.read_text("utf-8"))
    return [line for block in blocks for line in block.splitlines() if line != "..."]


def run(command, folder, environment):
    log = folder.parent / "log.txt"
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output, process_group=0
        )
        try:
            return process.wait(timeout=600), log.read_text()
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs a POSIX shell")
@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=page_name
)
def test_examples_run(page, tmp_path, mirror_if_any):
    for module in NEEDS.get(page_name(page), []):
        pytest.importorskip(module)
    folder, code = tmp_path / "empty", {"sh": "", "python": "", "text": "", "json": ""}
    (folder / "examples").mkdir(parents=True)
    for example in ROOT.glob("examples/*.py"):
        shutil.copy(example, folder / "examples")
    for language, title, body in BLOCK.findall(page.read_text("utf-8")):
        if title:
            (folder / title).parent.mkdir(parents=True, exist_ok=True)
            (folder / title).write_text(body, "utf-8")
        else:
            assert language in code, f"nothing runs this {language!r} block:\n{body}"
            code[language] += body
    (folder / "example.py").write_text(code["python"], "utf-8")
    path = [sysconfig.get_path("scripts"), str(ROOT / "tests" / "stand_ins"), os.environ["PATH"]]
    environment = os.environ | {"PATH": os.pathsep.join(path), "BROWSER": "true"}
    if mirror_if_any:
        environment["GEN_CORPUS_MIRROR"] = str(mirror_if_any)
    script = ["bash", "-exo", "pipefail", "-c", INSTALLS.sub("", code["sh"])]
    printed = set()
    for command in (script, [sys.executable, "example.py"]):
        status, log = run(command, folder, environment)
        if status == NO_TEMPLATE and not mirror_if_any:
            pytest.skip("needs the IRS blanks: set GEN_CORPUS_MIRROR to a folder that holds them")
        assert status == 0, log[-3000:]
        printed.update(log.splitlines())
    assert [line for line in quoted_output(page) if line not in printed] == []


def sections(page):
    """As a link names them: in lower case, with hyphens for spaces and no other punctuation."""
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=page_name)
def test_links_lead_to_files_and_sections(page):
    links = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    broken = []
    for name, section in links:
        target = page.parent / name if name else page
        if not target.exists() or (section and section not in sections(target)):
            broken.append((name, section))
    assert broken == []


def test_the_readmes_result_is_the_tutorials():
    blocks = BLOCK.findall((ROOT / "README.md").read_text("utf-8"))
    [quoted] = [body for language, _, body in blocks if language == "text"]
    assert set(quoted.splitlines()) - set(quoted_output(ROOT / "docs/tutorial.md")) == {"..."}


def test_every_page_is_listed_in_the_readme():
    readme = (ROOT / "README.md").read_text("utf-8")
    pages = [page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/**/*.md")]
    assert [page for page in pages if f"]({page})" not in readme] == []


def test_nothing_installs_the_project_by_name():
    """The name on PyPI is not ours, so pip would find nothing or a stranger's package."""
    by_name = re.compile(r"""(pip install|dependencies =)[^\n`]*[ '"]gen-corpus[\s\['"`=>]""")
    code = [*ROOT.glob("generator/**/*.py"), *ROOT.glob("generator/**/*.txt")]
    files = [*PAGES, *code, *ROOT.glob("examples/*/pyproject.toml")]
    assert [file for file in files if by_name.search(file.read_text("utf-8"))] == []
