"""Which of the mail habits an issuer has."""

from functools import lru_cache
from typing import NamedTuple

from generator.core.stream import Stream

_COPIES = {"B": 74, "C": 13, "2": 13}


class MailHabits(NamedTuple):
    copy: str  # the one that comes to hand, where the form has it; otherwise Copy B does
    instructions: bool  # on the back
    postal_barcode: bool
    matrix_code: bool  # a 2D barcode, as machines that fill envelopes read
    perforations: bool
    file_numbers: bool  # the employee's, and the department's
    w4_block: bool
    captions_below: bool


def mail_habits(house: Stream) -> MailHabits:
    """`house` is the issuer's stream, so no year, version or split changes them."""
    return _drawn(house.origin)


@lru_cache(maxsize=64)  # several parts of one document ask
def _drawn(origin: int) -> MailHabits:
    stream = Stream(origin).child("mail habits")
    return MailHabits(
        copy=stream.weighted(_COPIES),
        instructions=stream.chance(10),
        postal_barcode=stream.chance(35),
        matrix_code=stream.chance(20),
        perforations=stream.chance(40),
        file_numbers=stream.chance(40),
        w4_block=stream.chance(45),
        captions_below=stream.chance(15),
    )
