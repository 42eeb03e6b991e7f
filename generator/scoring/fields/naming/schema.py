"""What a corpus's schema says of each field: its type, its printed label and its box."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec import Struct, field

from generator.core.values import ValueType


class Node(Struct):
    title: str = ""
    box: str | list[str | None] | None = field(default=None, name="x-box")
    properties: dict[str, "Node"] = {}
    items: "Node | None" = None


class Printed(NamedTuple):
    type: ValueType
    label: str
    boxes: tuple[str, ...]  # several where each row has its own


def printed_fields(types: Mapping[str, ValueType], root: Node) -> dict[str, Printed]:
    leaves = dict(_leaves(root, ""))
    fields = {}
    for pattern, kind in types.items():
        leaf = leaves.get(pattern, Node())
        boxes = leaf.box if isinstance(leaf.box, list) else [leaf.box]
        fields[pattern] = Printed(kind, leaf.title, tuple(filter(None, boxes)))
    return fields


def _leaves(node: Node, prefix: str) -> Iterator[tuple[str, Node]]:
    for name, child in node.properties.items():
        if child.items:
            yield from _leaves(child.items, f"{prefix}{name}.*.")
        elif child.properties:
            yield from _leaves(child, f"{prefix}{name}.")
        else:
            yield prefix + name, child
