"""Reading a report as a browser shows it."""

import json
import re

from generator import html_report, score

INVENTED = "48213.07"


def html(corpus, given, max_crops=0, **options):
    return html_report(score(corpus, given, **options), corpus, max_crops=max_crops).decode()


def data_of(text):
    return json.loads(re.search(r'id="data">(.*?)</script>', text, re.DOTALL)[1])


def show(page, folder, text, address=""):
    (folder / "report.html").write_text(text, "utf-8")
    page.goto("about:blank")
    page.goto((folder / "report.html").as_uri() + address)
    return page


def counts(page, section="failures"):
    """How many cards the list says that it shows, and how many it says that there are."""
    said = re.match(r"Showing (\S+) of (\S+)", page.inner_text(f"#{section} output"))
    return tuple(int(each.replace(",", "")) for each in said.groups())


def options(page, name, section="failures"):
    texts = page.locator(f"#{section} [name={name}] option").all_inner_texts()[1:]
    pairs = (text.rpartition(" ") for text in texts)
    return {value: int(count.strip("()").replace(",", "")) for value, _, count in pairs}


def wrong_answers(corpus):
    return [{"id": asked.id, "answer": INVENTED} for asked in corpus.questions()]
