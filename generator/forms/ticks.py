"""A checkbox on one line, for the forms that have many."""

from generator import plugin as p


def tick(name: str, box: str | None, widget: str, label: str, definition: str) -> p.Field:
    return p.Field(name, "checkbox", box, label, definition, "False unless ticked.", widget=widget)
