"""An audit of a corpus as a strict tax preparer would make it, from the answer keys alone.

It imports nothing from the generator and types its own constants, so that the two cannot share a
mistake. It also works out every answer and every discrepancy afresh.
Run it with `python -m tests.audit CORPUS`.
"""

from tests.audit import (  # noqa: F401  Importing a topic declares its rules.
    absence,
    answers,
    banking,
    benefits,
    boxes,
    corrections,
    digital_assets,
    discrepancies,
    identifiers,
    investments,
    loans,
    partnerships,
    payments,
    retirement,
    returns,
    states,
    wages,
    wording,
)
