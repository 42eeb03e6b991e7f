"""A finished page's geometry. It is encoded once, and named by the hash of those bytes."""

from hashlib import blake2b
from typing import NamedTuple

import msgspec

from generator.core.keys import Caption, Geometry

_DECODER = msgspec.json.Decoder(Geometry)


def geometry_id(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()


def combined(art: Geometry, own: Geometry) -> Geometry:
    words, blocks, boxes = len(art.words), len(art.blocks), len(art.boxes)
    return Geometry(
        own.width,
        own.height,
        art.boxes + own.boxes,
        art.words + own.words,
        art.blocks + [words + start for start in own.blocks],
        art.captions + [Caption(blocks + c.block, boxes + c.box, c.field) for c in own.captions],
        art.regions + own.regions,
    )


class GeometryFile(NamedTuple):
    id: str
    art: Geometry | None  # what the page shares with others of its layout
    own: bytes  # what it adds, as JSON; empty if it adds nothing

    def read(self) -> Geometry:
        if self.art and not self.own:
            return self.art
        own = _DECODER.decode(self.own)
        return combined(self.art, own) if self.art else own

    def json(self) -> bytes:
        return msgspec.json.encode(self.read()) if self.art else self.own
