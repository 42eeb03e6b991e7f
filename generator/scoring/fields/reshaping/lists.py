"""What a list holds when its name does not say: a whole form, or the rows of a table."""

import re
from typing import Any

from generator.core.errors import squash
from generator.scoring.fields.abbreviations import state_code
from generator.scoring.fields.naming.lookup import Lookup
from generator.scoring.fields.naming.sorts import sort_of
from generator.scoring.fields.naming.wording import PARTIES, singular, tokens, word_list
from generator.scoring.fields.reshaping.records import own_name
from generator.scoring.spelling import is_blank

_CODE = re.compile(r"[A-Z]{1,2}")
_FORM_NAME = re.compile(r"1099.?INT", re.IGNORECASE)
_NAMING_CELLS = {"state": "states.*.state", "local": "localities.*.name"}


def is_document(item: object, lookup: Lookup, path: tuple[str, ...]) -> bool:
    """Whether a list's only item is a whole form. One that names both parties is."""
    if not isinstance(item, dict):
        return False
    targets = (lookup.find((str(name),), "group", False).target for name in item)
    named = {target.pattern.partition("#")[0].removesuffix(".name") for target in targets if target}
    return named.issuperset(PARTIES) or _is_more_than_an_account(item, lookup, path)


def _is_more_than_an_account(item: dict[str, Any], lookup: Lookup, path: tuple[str, ...]) -> bool:
    """An account's row repeats the form's own names, so another field or the list must tell."""
    if "accounts.*" not in lookup.targets or _account_table([item], lookup, path):
        return False
    words = set(map(singular, tokens(" ".join(path[-1:]))))
    named = own_name(item, lookup, path, False)
    is_record = named and not _FORM_NAME.search(named[0])
    if "account" in words or is_record:
        return False
    targets = (lookup.find((str(name),), "group", True).target for name in item)
    return bool(words & word_list("wrappers")) or any(each and not each.table for each in targets)


def jurisdiction(item: object, lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """`state` or `local`, for an item that names one, with amounts and only that table's cells."""
    if not isinstance(item, dict) or "states.*" not in lookup.targets:
        return None
    cells = {
        str(name): sort_of(value)
        for name, value in item.items()
        if not (is_blank(value) or isinstance(value, dict | list))
    }
    for level, naming in _NAMING_CELLS.items():
        # The item itself must say so, with no help from the word that is being tried.
        alone = (lookup.find((name,), sort, True).target for name, sort in cells.items())
        if not any(each and each.pattern == naming for each in alone):
            continue
        found = [lookup.find((*path, level, n), sort, True).target for n, sort in cells.items()]
        columns = [each for each in found if each and each.table == naming.partition(".")[0]]
        if len(columns) == len(cells) and any(each.type == "money" for each in columns):
            return level
    return None


def unnamed_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """The table that a list's members show it to be, if its name says nothing else."""
    return _coded_table(items, lookup, path) or _account_table(items, lookup, path)


def _account_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """Each item has an account's number and product, and nothing that is not a column."""
    if "accounts.*" not in lookup.targets:
        return None
    for item in items:
        if not isinstance(item, dict):
            return None
        columns = {
            name: lookup.find((*path, "accounts", name), sort_of(value), True).target
            for name, value in item.items()
            if not is_blank(value)
        }
        patterns = {each.pattern for each in columns.values() if each and each.table == "accounts"}
        # A bare `number` with a `description` may be a box with its caption.
        says_account = any("account" in lookup.wording.bag(name) for name in (*path[-1:], *item))
        is_whole = {"accounts.*.number", "accounts.*.product"} <= patterns
        if not (says_account and is_whole and len(patterns) == len(columns)):
            return None
        # A `type` of "1099-INT", or a box's caption, is no product.
        texts = [value for value in item.values() if sort_of(value) in ("words", "mixed")]
        if any(_FORM_NAME.search(text) or lookup.is_caption(text) for text in map(str, texts)):
            return None
    return "accounts"


def _coded_table(items: list[Any], lookup: Lookup, path: tuple[str, ...]) -> str | None:
    """A list of letter codes with amounts is a W-2's box 12."""
    if not all(map(_has_letter_code, items)):
        return None
    target = lookup.find((*path, "box12", "code"), "words", True).target
    return target.table if target and "12a" in target.boxes else None


def _has_letter_code(item: object) -> bool:
    members = {squash(name): v for name, v in item.items()} if isinstance(item, dict) else {}
    code = members.get("code")
    code = code.get("value") if isinstance(code, dict) else code
    is_letters = isinstance(code, str) and _CODE.fullmatch(code) and not state_code(code)
    return bool(is_letters) and ("amount" in members or "value" in members)
