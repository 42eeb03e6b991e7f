"""Which splits a view shows. A sealed split is left out whole, since its pages print its keys."""

from collections.abc import Sequence
from typing import NamedTuple

from generator.core.errors import InputError
from generator.scoring.scorer import SEALED_SPLIT
from generator.store.folder import CorpusFolder

HOW_TO_UNSEAL = "To see it, pass --unseal to gen-corpus view, or unseal=True in Python."


class Shown(NamedTuple):
    splits: list[str]
    sealed: int  # documents that were chosen, and are left out
    unsealed: bool  # whether the test split is among the splits


def shown_splits(corpus: CorpusFolder, names: str | Sequence[str], unseal: bool) -> Shown:
    chosen = corpus.chosen_splits(names)
    if unseal or SEALED_SPLIT not in chosen:
        return Shown(chosen, 0, SEALED_SPLIT in chosen)
    chosen.remove(SEALED_SPLIT)
    if not chosen:
        subject = "Every document that you chose" if names else "Every document of this corpus"
        raise InputError(
            f"{subject} is in the {SEALED_SPLIT} split, which is sealed so that nobody tunes on "
            f"it. {HOW_TO_UNSEAL}"
        )
    return Shown(chosen, corpus.manifest.counts.splits[SEALED_SPLIT], False)
