import pytest

from generator.forms import PACKAGES
from generator.plugin.registry import Registry
from tests.export.markdown.pages import listed


def every_layout(is_official):
    for form in PACKAGES:
        family = Registry().family(form)
        year = 2025 if 2025 in family.years else family.years[0]
        for layout in family.layouts_in(year):
            if (layout == "official") != is_official:
                continue
            statement = {"form": form, "layout": layout, "year": year, "condition": "clean"}
            if form == "w-2c":
                # It comes with the W-2 that it corrects, in a layout like that one's.
                like = layout.replace("compact", "payroll-2up")
                statement |= {"form": "w-2", "layout": like, "tags": ["w-2c"]}
            yield statement


@pytest.fixture(scope="session")
def drawn(build):
    return listed(build, every_layout(False), money="text")


@pytest.fixture(scope="session")
def official(build, mirror):
    return listed(build, every_layout(True), money="text", templates="official")
