import shutil
from functools import cache

import pytest

import generator

CHROMIUM_FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]


def listed(*statements):
    return {
        "statements": [
            dict(zip(("form", "layout", "condition", "tags"), s, strict=False)) for s in statements
        ]
    }


@pytest.fixture(scope="session")
def varied(tmp_path_factory, no_network):
    """Corrections, a packet, turned pages, a photo and a statement of several pages."""
    households = [
        listed(
            ("1099-div", "builtin", "clean", ["corrected"]),
            ("1099-int", "bank", "clean", ["several-accounts"]),
            ("1099-consolidated", "brokerage", "clean"),
        ),
        listed(
            ("1099-int", "builtin", "clean+rotate90"),
            ("1099-int", "builtin", "scan+turn180"),
            ("1099-int", "compact", "clean+rotate270"),
            ("1098", "builtin", "photo"),
        ),
        listed(*((form, "builtin", "clean", ["packet"]) for form in ("1099-int", "1098-e"))),
    ]
    out = tmp_path_factory.mktemp("varied") / "corpus"
    return generator.build(
        out, seed=42, templates="builtin", households=households, splits={"dev": 1}, jobs=1
    )


@pytest.fixture(scope="session")
def amended(build):
    return generator.open_corpus(build(count=4, forms=["w-2", "w-2c"], tags=["w-2c"]))


@pytest.fixture(scope="session")
def twinned(build):
    folder = build(count=4, forms=["1099-int"], twins=True, conditions=["clean", "scan"])
    return generator.open_corpus(folder)


@pytest.fixture(scope="session")
def sampled(build):
    """Both strata, the dev and test splits, and more than one screen of documents."""
    forms = ["1099-int", "1099-div", "1098"]
    folder = build(count=60, forms=forms, hard=40, splits={"dev": 1, "test": 1})
    return generator.open_corpus(folder)


@pytest.fixture(scope="session")
def filed(tmp_path_factory, no_network):
    """A return over a W-2c and a twice-corrected form, and a return with a mistyped W-2."""
    households = [
        listed(
            ("1040", "builtin", "clean"),
            ("w-2", "builtin", "clean", ["w-2c"]),
            ("w-2", "payroll-2up", "clean"),
            ("1099-int", "builtin", "clean+rotate90", ["corrected-twice"]),
        ),
        listed(
            ("1040", "builtin", "clean", ["mistyped-w-2"]),
            ("w-2", "builtin", "clean"),
            ("pay-stub",),
            ("bank-statement",),
        ),
    ]
    recipe = {"conditions": ["clean"], "splits": {"dev": 1}, "questions_per_document": 4}
    out = tmp_path_factory.mktemp("filed") / "corpus"
    return generator.build(
        out, seed=42, templates="builtin", households=households, jobs=1, **recipe
    )


@pytest.fixture(scope="session")
def w2c_sums(build):
    recipe = {"forms": ["w-2", "w-2c"], "tags": ["w-2c"], "splits": {"dev": 1}}
    return generator.open_corpus(build(count=24, questions_per_document=8, **recipe))


@pytest.fixture(scope="session")
def filed_copy(filed, tmp_path_factory):
    """The address of the folder of a shared copy."""
    saved = generator.save_view(filed, tmp_path_factory.mktemp("shared") / "filed", jobs=1)
    return saved.home.parent.as_uri() + "/"


@pytest.fixture
def copied(varied, tmp_path):
    """A corpus that a test may damage."""
    return shutil.copytree(varied.root, tmp_path / "corpus")


@pytest.fixture(scope="session")
def served(varied):
    with generator.view(varied) as viewer:
        # Many tests open the same pages, and drawing them is most of what a test costs.
        make, once = viewer.site.get, cache(viewer.site.get)
        viewer.site.get = lambda path: (once if path.endswith(".jpg") else make)(path)
        yield viewer.url


# Playwright keeps an event loop running, which must not outlast the tests that use it.
@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    if not (program := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    playwright.expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=CHROMIUM_FLAGS)


@pytest.fixture
def page(browser):
    """Its test fails on any script error, refusal by a policy, or request to another machine."""
    page, faults = browser.new_page(viewport={"width": 1280, "height": 800}), []
    own = ("http://127.0.0.1:", "file:", "data:")
    page.on("pageerror", faults.append)
    page.on("console", lambda message: message.type == "error" and faults.append(message.text))
    page.faults = faults
    page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
    yield page
    page.close()
    # A picture may still be on its way when a test closes its viewer.
    assert [fault for fault in faults if "ERR_CONNECTION" not in str(fault)] == []
