"""A document's pages beside its key."""

from dataclasses import replace

from generator.core.errors import InputError
from generator.core.keys import Key
from generator.viewer import pictures
from generator.viewer.household import Household
from generator.viewer.pages.panels import numbered, panel, picture
from generator.viewer.pages.versions import chain


def _why_unreadable(home: Household, key: Key) -> str | None:
    try:
        home.corpus.file(key.path)
    except InputError as error:
        return str(error)
    return None


def document(home: Household, key: Key) -> dict[str, object]:
    owner = home.file_owner(key)
    other_pages = [
        replace(
            picture(owner, page, pictures.whole(page), ()), label=f"Page {page.number}, {page.kind}"
        )
        for page in owner.other_pages
    ]
    versions = chain(home, key)
    return {
        "key": key,
        "panel": panel(home.corpus, key, numbered([key]), every_page=True),
        "problem": _why_unreadable(home, key),
        "packed": sum(other.path == key.path for other in home.keys.values()) - 1,
        "file": home.file_path(key),
        "other_pages": other_pages,
        "home": home,
        "versions": versions,
        "version": next(each for each in versions if each.key is key),
        "twin_group": key.twin_of or (key.id if home.twins_of(key) else None),
        "questions": [each for each in home.questions.values() if key.id in each.documents],
        "origins": home.origins(key),
    }
