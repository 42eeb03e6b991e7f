"""Finding families: built in, in the files that a run names, and in installed packages."""

from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING

from generator.core.errors import InputError, squash, unknown
from generator.layout.kinds import Official
from generator.plugin.family import Family
from generator.templates.pins import Pin

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

    from generator.plugin.loading import Plugin

ENTRY_POINT_GROUP = "gen_corpus.families"
BUILT_IN = "built in"


def _builtin_packages() -> dict[str, str]:
    # By name, because families depend on this package and not the other way round.
    packages: dict[str, str] = import_module("generator.forms").PACKAGES
    return packages


def _duplicate(form: str, first: str, second: str) -> InputError:
    return InputError(
        f"Two families have the id {form}: one from {first} and one from {second}. "
        "Give one another id, or remove it."
    )


class Registry:
    """The families that a run can name. Each is loaded when it is first asked for.

    Installed packages are not even listed until a name turns out not to be built in.
    Names are compared without case or separators.
    """

    def __init__(self, plugin_files: Iterable[Path | str] | Path | str = ()) -> None:
        files = [plugin_files] if isinstance(plugin_files, Path | str) else plugin_files
        paths = (str(Path(file).expanduser().resolve()) for file in files)
        self.plugin_files = tuple(dict.fromkeys(paths))
        self._builtin = {squash(form): form for form in _builtin_packages()}
        self._loaded: dict[str, Plugin] = {}

    @cached_property
    def _entry_points(self) -> "dict[str, list[EntryPoint]]":
        from importlib.metadata import entry_points

        found: dict[str, list[EntryPoint]] = {}
        for entry in sorted(entry_points(group=ENTRY_POINT_GROUP), key=lambda e: (e.name, e.value)):
            found.setdefault(squash(entry.name), []).append(entry)
        return found

    @cached_property
    def _from_files(self) -> "dict[str, Plugin]":
        found: dict[str, Plugin] = {}
        for file in self.plugin_files:
            from generator.plugin.loading import load_file

            for plugin in load_file(Path(file)):
                form, name = plugin.family.id, squash(plugin.family.id)
                if name in self._builtin:
                    raise _duplicate(form, "gen-corpus", plugin.origin)
                other = found.get(name) or self._installed(name)
                # A package's own file may be named while the package is installed.
                if other and (name in found or other.sha256 != plugin.sha256):
                    raise _duplicate(form, other.origin, plugin.origin)
                found[name] = plugin
        return found

    def _installed(self, name: str) -> "Plugin | None":
        if name not in self._loaded and (entries := self._entry_points.get(name)):
            from generator.plugin.loading import load_entry_point, package_of

            if len(entries) > 1:
                raise _duplicate(entries[0].name, *map(package_of, entries[:2]))
            self._loaded[name] = load_entry_point(entries[0])
        return self._loaded.get(name)

    def _plugin(self, name: str) -> "Plugin | None":
        """None for a built-in family."""
        spelled = squash(name)
        if spelled in self._from_files:
            return self._from_files[spelled]
        if spelled in self._builtin:
            return None
        if plugin := self._installed(spelled):
            return plugin
        error = unknown("form", name, self.ids())
        raise InputError(f"{error} For a form of your own, add --plugin FILE.py.")

    def builtin_ids(self) -> list[str]:
        return list(self._builtin.values())

    def file_family_ids(self) -> list[str]:
        """The families that `plugin_files` define."""
        return [plugin.family.id for plugin in self._from_files.values()]

    def ids(self) -> list[str]:
        own = self._builtin | dict(zip(self._from_files, self.file_family_ids(), strict=True))
        installed = (each[0].name for name, each in self._entry_points.items() if name not in own)
        return [*own.values(), *installed]

    def knows(self, name: str) -> bool:
        spelled = squash(name)
        return spelled in (self._builtin | self._from_files) or spelled in self._entry_points

    def family(self, name: str) -> Family:
        if plugin := self._plugin(name):
            return plugin.family
        package = _builtin_packages()[self._builtin[squash(name)]]
        family: Family = import_module(f"generator.forms.{package}").FAMILY
        return family

    def origin(self, name: str) -> str:
        plugin = self._plugin(name)
        return plugin.origin if plugin else BUILT_IN

    def refusals(self) -> list[str]:
        """Installed families that never load, because a built-in one has their id."""
        from generator.plugin.loading import package_of

        return [
            str(_duplicate(entry.name, "gen-corpus", package_of(entry)))
            for name, entries in self._entry_points.items()
            if name in self._builtin
            for entry in entries
        ]

    def versions(self, ids: Iterable[str]) -> dict[str, str]:
        """The version or hash of each of these families that comes from a plugin."""
        return {form: plugin.version for form in ids if (plugin := self._plugin(form))}


def all_pins() -> list[tuple[str, tuple[int, ...], Pin]]:
    """Those of every family that loads. `families list` says why another does not."""
    registry = Registry()
    pins = []
    for form in registry.ids():
        try:
            family = registry.family(form)
        except InputError:
            continue
        for layout in family.layouts:
            if isinstance(layout, Official):
                years = tuple(layout.years or family.years)
                pins += [(family.id, years, pin) for pin in layout.pins]
    return pins
