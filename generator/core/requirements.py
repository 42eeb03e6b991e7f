"""The libraries that this package declares, for advice that holds however it was installed.

Advice never names gen-corpus itself, since that name on PyPI is not ours.
"""


def _declared() -> list[str]:
    from importlib.metadata import requires

    return requires("gen-corpus") or []


def of_extra(extra: str) -> list[str]:
    parts = (line.replace('"', "'").partition(";") for line in _declared())
    return [library.strip() for library, _, when in parts if f"extra == '{extra}'" in when]


def pinned(library: str) -> str:
    """Its name and version, as `pip install` takes them."""
    return next((line for line in _declared() if line.startswith(f"{library}==")), library)
