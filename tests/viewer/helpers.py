"""Predictions with planted errors, edited corpora, and what a browser really shows."""

import io
import json

import numpy as np
from PIL import Image

MARKUP = '</script><img src=x onerror="document.title=1"><b id="planted">{{7*7}}&amp;'
PHONE = {"width": 360, "height": 740}


def find(corpus, **wanted):
    return next(corpus.filter(**wanted)).key


def predictions(corpus, **by_id):
    """The keys' own values, but for the fields given under a document's id."""
    return [{"id": each.id, "fields": each.values | by_id.get(each.id, {})} for each in corpus]


def edit_lines(file, change):
    lines = [json.loads(line) for line in file.read_bytes().splitlines()]
    change(lines)
    file.write_text("".join(json.dumps(line) + "\n" for line in lines))


def row(page, name):
    return page.locator("tr[data-link]", has=page.get_by_text(name, exact=True))


def quad(page, name):
    link = row(page, name).get_attribute("data-link")
    return page.locator(f"polygon:not(.box)[data-link='{link}']:visible").first


def listed(page):
    """The ids on a list's screen, once the whole list has been read."""
    page.wait_for_selector("#listing[data-read=true]")
    return page.eval_on_selector_all("#items li", "items => items.map(li => li.id.slice(6))")


def cents(text):
    return int(text.replace(",", "").replace(".", ""))


def is_uncovered(element):
    """Whether its middle is on the screen, with nothing in front of it."""
    return element.evaluate("""each => {
        const {x, y, width, height} = each.getBoundingClientRect();
        const front = document.elementFromPoint(x + width / 2, y + height / 2);
        return Boolean(front) && (each.closest("svg") ?? each).contains(front);
    }""")


def fits(page):
    return page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def under(page, polygon):
    """The grey levels of the screen beneath a quad, with every quad hidden."""
    polygon.scroll_into_view_if_needed()
    clip = polygon.evaluate("""async shape => {
        const image = shape.closest("figure").querySelector("img, image");
        await Object.assign(image, {loading: "eager"}).decode();
        const corners = [...shape.points].map(point => point.matrixTransform(shape.getScreenCTM()));
        const [xs, ys] = [corners.map(c => c.x), corners.map(c => c.y)];
        const [x, y] = [Math.min(...xs), Math.min(...ys)];
        for (const each of document.querySelectorAll("polygon")) each.style.opacity = 0;
        const [first, second] = corners;
        const level = second.x - first.x > 4 * Math.abs(second.y - first.y);
        return {x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y, level};
    }""")
    level = clip.pop("level")
    return np.asarray(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("L")), level


def is_inked(grey):
    """Whether print spans it from end to end, as it does a quad that is in its place."""
    dark = grey < 0.75 * grey.max()
    dark = dark if dark.shape[1] > dark.shape[0] else dark.T
    return dark.any(axis=0).mean() > 0.55 and 0.1 < dark.mean() < 0.8
