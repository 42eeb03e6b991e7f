"""The choice among targets for one step of a name, where its words and its box may disagree."""

from collections import defaultdict
from collections.abc import Iterable

from generator.scoring.fields.naming.candidates import Around, Candidate, best, placed, spelled
from generator.scoring.fields.naming.phrases import Phrase
from generator.scoring.fields.naming.sorts import Sort, fits
from generator.scoring.fields.naming.targets import Bag, Target
from generator.scoring.fields.naming.wording import word_list

OVERRULED = "words, not box"


class Index:
    """One form's targets, by word and by box."""

    def __init__(self, targets: Iterable[Target]) -> None:
        self.by_word: dict[str, list[Target]] = defaultdict(list)
        self.by_box: dict[str, list[Target]] = defaultdict(list)
        for target in targets:
            for word in target.vocabulary:
                self.by_word[word].append(target)
            for box in target.boxes:
                self.by_box[box].append(target)
        # "Box 2" is any of 2a, 2b and so on, where the form has no plain box 2.
        for box, lettered in list(self.by_box.items()):
            if box[:-1].isdecimal() and box[-1].isalpha():
                having = self._attachments_with(box[:-1])
                self.by_box[box[:-1]] += [t for t in lettered if t.attachment not in having]

    def _attachments_with(self, box: str) -> set[str | None]:
        """None is the form itself."""
        return {target.attachment for target in self.by_box.get(box, ()) if box in target.boxes}

    def _by_words(self, words: Bag, around: Around, is_loose: bool) -> list[Candidate]:
        telling = (words - word_list("optional") if is_loose else words) or words
        if not telling:
            return []
        targets = min((self.by_word.get(word, []) for word in sorted(telling)), key=len)
        return list(spelled(targets, words, around, is_loose))

    def with_its_numbers(self, leaf: Phrase, around: Around) -> list[Candidate]:
        """For a name whose numbers are words of a label, as in "address line 2"."""
        # "Amount from line 11a" is the label of another line, but `line_11a_amount` is not.
        is_only_a_box = leaf.starts_with_box and word_list("holders").issuperset(leaf.words)
        for words in (leaf.whole, leaf.after_box):
            spelled_out = self._by_words(words, around, False) if words != set(leaf.words) else []
            found = [
                each
                for each in spelled_out
                if each.target.kind == "part" or (each.is_complete and not is_only_a_box)
            ]
            if found:
                return [each for each in found if leaf.box in each.target.boxes] or found
        return []

    def by_words_and_box(
        self, leaf: Phrase, around: Around, sort: Sort
    ) -> tuple[list[Candidate], int]:
        """With the doubt that the match is open to."""
        words = frozenset(leaf.words)
        named, doubt = self._by_words(words, around, False), 0
        if not any(fits(each.target, sort) for each in named):
            loose = self._by_words(words, around, True)
            if not named or any(fits(each.target, sort) for each in loose):
                named, doubt = loose, 1
        if around.box is None:
            return named, doubt
        in_box = [
            candidate
            for target in self.by_box.get(around.box, ())
            if (words or target.kind != "part")
            and (candidate := placed(target, frozenset(), words, around))
        ]
        if not words:
            return (in_box if leaf.box else []), 0
        boxed = {each.target for each in in_box}
        fitting = [each for each in in_box if fits(each.target, sort)]
        likely = best([each for each in named if fits(each.target, sort)])
        if both := [each for each in likely if each.target in boxed]:
            return both, 0
        # A summary's column is captioned with the box of the rows that it adds up.
        if likely and fitting and likely[0].context > max(each.context for each in fitting):
            return likely, doubt
        # The words may be too few to name a field, or name another, and still describe this box.
        telling = words - word_list("optional")
        described = [each for each in fitting if telling <= each.target.vocabulary]
        is_named = any(e.target.kind != "pair" and fits(e.target, sort) for e in named)
        if described and (leaf.box or (telling and not is_named)):
            return described, 0
        own = [each for each in fitting if each.target.pattern.endswith("_description")]
        if own and words == {"description"}:
            return own, 0
        if named and leaf.box:
            # Boxes move between years, and a fixed schema keeps its numbers. So the words win.
            overruled = f"{OVERRULED} {leaf.box}"
            return [e if e.target in boxed else e._replace(by=overruled) for e in named], doubt
        if named or not leaf.is_marked or words & (word_list("remarks") | word_list("qualifiers")):
            return named, doubt
        return _told_apart(fitting, words), 1


def _told_apart(in_box: list[Candidate], words: Bag) -> list[Candidate]:
    """Of a box's fields, the only one that has any of these words, or else all of them."""
    fields = [each for each in in_box if each.target.kind != "part"]
    having = [each for each in fields if words & each.target.vocabulary]
    return having if len(having) == 1 else fields


def settled(candidates: list[Candidate], sort: Sort) -> list[Candidate]:
    fitting = [each for each in candidates if fits(each.target, sort)]
    if not fitting:
        # A value of the wrong sort is a wrong value of its field, but a tick is no value at all.
        fitting = [e for e in candidates if sort != "tick" and e.target.kind in ("field", "pair")]
    found = best(fitting)
    fields = [each for each in found if each.target.kind in ("field", "part")]
    joint = [each for each in found if each not in fields]
    if sort == "group" or len(fields) != 1:
        within = {each.target.sections for each in fields}
        if len(joint) > 1:
            joint = [each for each in joint if each.target.kind != "ticks"]
        if len(joint) == 1 and within <= {joint[0].target.sections}:
            return joint
    amounts = [each for each in fields if each.target.type == "money"]
    if len(amounts) == 1 and {each.target.type for each in fields} == {"money", "number"}:
        return amounts  # the other is a percentage, and would have its sign
    return fields or joint
