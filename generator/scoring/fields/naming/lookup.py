"""The target that a name means on one form, from its words, its box and the groups around it."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from generator.scoring.fields.naming.candidates import Around
from generator.scoring.fields.naming.choosing import OVERRULED, Index, settled
from generator.scoring.fields.naming.phrases import Phrase, read_phrase
from generator.scoring.fields.naming.schema import Printed
from generator.scoring.fields.naming.sorts import Sort, fits
from generator.scoring.fields.naming.targets import Bag, Target
from generator.scoring.fields.naming.vocabulary import form_targets
from generator.scoring.fields.naming.wording import Wording, tokens, word_list

_MAX_PREFIX = 4  # words of a group that a flat name may start with
_JOINED = re.compile(r"[&+]|(?<![a-z])and(?![a-z])|(?<=[a-z])And(?![a-z])|\bAND\b")


class Found(NamedTuple):
    targets: tuple[Target, ...] = ()  # several, if the name could mean any of them
    by: str = ""
    doubt: int = 0  # of two names for one field, the one with less is taken
    row: int | None = None  # a number in the name, as in `state_2`
    slot: int | None = None  # the row of its box, as of `box_12b`

    @property
    def target(self) -> Target | None:
        return self.targets[0] if len(self.targets) == 1 else None


class Lookup:
    def __init__(self, form: str, fields: Mapping[str, Printed]) -> None:
        self.wording = Wording(form, {name: printed.label for name, printed in fields.items()})
        self.targets = {target.pattern: target for target in form_targets(fields, self.wording)}
        self._index = Index(self.targets.values())
        sections = [each for target in self.targets.values() for each in target.sections]
        self._parties = frozenset().union(*(n for s in sections if s.is_party for n in s.names))
        self._section_names = {name for s in sections if not s.is_table for name in s.names}
        self._groups = word_list("groups").union(*(name for s in sections for name in s.names))
        self._captions = {self.wording.bag(printed.label) for printed in fields.values()}
        self.find = lru_cache(maxsize=65_536)(self._find)

    def is_caption(self, text: str) -> bool:
        return self.wording.bag(text) in self._captions

    def is_section(self, words: Bag) -> bool:
        return words in self._section_names

    def knows_words(self, text: str) -> bool:
        words = self.wording.bag(text) - word_list("optional")
        return bool(words) and all(word in self._index.by_word for word in words)

    def phrases(self, path: Sequence[str]) -> list[Phrase]:
        phrases, box = [], None
        for step in path:
            phrases.append(read_phrase(self.wording.words(step), self._index.by_box, box))
            box = phrases[-1].box or box
        return phrases

    def _find(self, path: tuple[str, ...], sort: Sort, in_row: bool) -> Found:
        """`path` is the name after its groups. `sort` is that of its value."""
        if not path:
            return Found()
        *groups, leaf = self.phrases(path)
        # A group such as "wages and tips" holds both, so it completes a name only as a last resort.
        single = [g for g, step in zip(groups, path, strict=False) if not _JOINED.search(step)]
        for completing in [single] if len(single) == len(groups) else [single, groups]:
            found = self._read(leaf, groups, completing, sort, in_row)
            if found.targets and (in_row or not self._is_stray_cell(found, path, leaf)):
                return found
        if word_list("holders").issuperset(leaf.words) and not leaf.box:
            return self._held(path, leaf, sort, in_row) if groups else self._ticks(path, sort)
        # `{"wages": {"corrected": 1}}` is `{"corrected": {"wages": 1}}`.
        if groups and self.is_section(frozenset(leaf.words) - word_list("optional")):
            inverted = [*groups[:-1], leaf]
            return self._read(groups[-1], inverted, inverted, sort, in_row)
        return self._after_prefix(leaf, groups, sort, in_row)

    def _is_stray_cell(self, found: Found, path: tuple[str, ...], leaf: Phrase) -> bool:
        """The `amount` of "Wages, tips, other compensation" is not in box 14, "Other"."""
        cell = found.target
        if not (cell and cell.table) or leaf.box:
            return False
        if any(name.intersection(leaf.words) for each in cell.sections for name in each.names):
            return False
        outer = self.find(path[:-1], "group", False)
        field = outer.target
        return bool(field and field.type == "money" and not field.table and not outer.doubt)

    def _held(self, path: tuple[str, ...], leaf: Phrase, sort: Sort, in_row: bool) -> Found:
        """A member such as `amount` holds the value of the object that it is in."""
        found = self.find(path[:-1], "group", in_row)
        if not (found.target and found.target.kind == "pair"):
            found = self.find(path[:-1], sort, in_row)
        if sort != "group" and not all(fits(target, sort) for target in found.targets):
            return Found()
        if leaf.words == ("amount",) and found.target and found.target.pattern.endswith(".name"):
            return Found()
        doubt = found.doubt + (not {"value", "amount"}.issuperset(leaf.words))
        return found._replace(doubt=doubt, row=found.row if leaf.row is None else leaf.row)

    def _ticks(self, path: tuple[str, ...], sort: Sort) -> Found:
        """For a name that is all filler, such as `checkboxes` or `flags`."""
        is_filler = bool(tokens(path[0])) and not self.wording.words(path[0])
        return self.find(("ticked",), sort, False) if is_filler and sort == "words" else Found()

    def _after_prefix(self, leaf: Phrase, groups: list[Phrase], sort: Sort, in_row: bool) -> Found:
        """`income_wages` is `wages` in the group `income`."""
        for cut in range(1, min(len(leaf.words), _MAX_PREFIX + 1)):
            start, rest = leaf.words[:cut], leaf.words[cut:]
            if start[-1] not in self._groups:
                break
            wider = [*groups, Phrase.of_words(start)]
            shorter = leaf._replace(whole=frozenset(rest), after_box=frozenset(rest), words=rest)
            found = self._read(shorter, wider, wider, sort, in_row)
            # In a pay stub's taxes, "Federal income tax" is a row, and not the column "Taxes".
            # Nor is `federal_tax` a state's tax, in whichever group it stands.
            cells = [each for each in found.targets if each.table]
            if found.targets and all(each.boxes and "federal" not in start for each in cells):
                return found._replace(doubt=found.doubt + 1)
        return Found()

    def _read(
        self, leaf: Phrase, groups: list[Phrase], completing: list[Phrase], sort: Sort, in_row: bool
    ) -> Found:
        nearest_first = [leaf, *reversed(groups)]
        box = next((each.box for each in nearest_first if each.box), None)
        row = next((each.row for each in nearest_first if each.row is not None), None)
        around = self._around(groups, completing, in_row or row is not None, box)
        found, doubt = self._index.with_its_numbers(leaf, around), 0
        if found:
            row = next((each.row for each in groups[::-1] if each.row is not None), None)
        else:
            found, doubt = self._index.by_words_and_box(leaf, around, sort)
        found = settled(found, sort)
        if row is not None and any(each.target.table is None for each in found):
            # `wages_2` is not the wages, but `part_2` may be a mere group.
            if leaf.row is not None:
                return Found()
            doubt += 1
        if not found:
            return Found()
        first = found[0]
        doubt += first.is_broad + bool(around.words - first.used - self._groups)
        doubt += in_row and first.target.table is None
        if first.target.table and first.by in (f"{OVERRULED} 1", f"{OVERRULED} 2"):
            row = int(first.by[-1])  # `state_wages_line_2`
        slot = (first.target.rows or {}).get(box or "")
        return Found(tuple(each.target for each in found), first.by, doubt, row, slot)

    def _around(
        self, groups: list[Phrase], completing: list[Phrase], in_row: bool, box: str | None
    ) -> Around:
        words = frozenset(word for group in groups for word in group.words)
        bags = [frozenset(group.words) for group in reversed(completing)]
        # Inside `box_15`, "wages" are the state's.
        for group in groups:
            tables = {
                section.names[0]
                for target in self._index.by_box.get(group.box or "", ())
                for section in target.sections
                if section.is_table and not section.repeats_boxes
            }
            bags += tables if len(tables) == 1 else ()
        return Around(tuple(bags), words, words & self._parties, in_row, box)
