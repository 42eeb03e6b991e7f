"""Building a manifest's corpus again, and saying whether its values and its bytes match."""

import shlex
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from generator.building.order import Order, Progress
from generator.building.ordering import DEFAULT_PARENT
from generator.core.errors import CheckError, InputError
from generator.core.manifest import Manifest, corpus_id
from generator.core.stream import DRAW_VERSION
from generator.planning.settling import settle
from generator.plugin.registry import Registry
from generator.recipe.model import recipe_from
from generator.runtime.atomic import refuse_overwriting
from generator.store.files import Location, is_url, locate
from generator.store.folder import MANIFEST, read_manifest
from generator.store.staging import Staging
from generator.templates.source import TemplateSource

# The release that last had each earlier draw version, and its commit. No registry holds them.
_EARLIER_RELEASES = {1: ("0.1.0", "5af41c00c2c92a6d5b680e827bea48128dc31869")}


class Rebuilt(NamedTuple):
    """The values always match the manifest: other values are an error."""

    folder: Path
    manifest: Manifest
    files_match: bool
    differences: list[str]  # in versions, which may explain why the files do not match


def _differences(then: Manifest, now: Manifest) -> list[str]:
    def versions(manifest: Manifest) -> dict[str, str]:
        blanks = {used.file: used.sha256[:12] for used in manifest.templates}
        return manifest.libraries | manifest.plugins | blanks

    before, after = versions(then), versions(now)
    return [
        f"{name} was {before.get(name, 'absent')} and is {after.get(name, 'absent')}"
        for name in before | after
        if before.get(name) != after.get(name)
    ]


def _rebuild_arguments(
    path: Location, source: TemplateSource, out: Location | None, plugins: Sequence[Path | str]
) -> str:
    """This rebuild's arguments, in a form that works from any folder."""
    arguments: list[object] = [locate(path).absolute(), "--cache", source.cache]
    if source.mirror and not (source.mirror.startswith("http") and "@" in source.mirror):
        arguments += ["--mirror", source.mirror]  # but never a URL with a password
    if source.offline:
        arguments += ["--offline"]
    if out is not None:
        arguments += ["--out", locate(out).absolute()]
    for plugin in plugins:
        arguments += ["--plugin", Path(plugin).absolute()]
    return shlex.join(map(str, arguments))


def _how_to_rebuild(draw_version: int, arguments: str) -> str:
    if draw_version not in _EARLIER_RELEASES:
        return "If a later release made it, run `git pull` in your clone and install again."
    release, commit = _EARLIER_RELEASES[draw_version]
    folder = f"../gen-corpus-{release}"
    return (
        f"Release {release} rebuilds it. In your clone of gen-corpus, run:\n\n"
        f"  git worktree add --detach {folder} {commit}\n"
        f"  python3 -m venv {folder}/.venv\n"
        f"  {folder}/.venv/bin/pip install -c {folder}/constraints.txt {folder}\n"
        f"  {folder}/.venv/bin/gen-corpus rebuild {arguments}\n\n"
        "A shallow clone needs `git fetch --unshallow` first. On macOS before 15 or Python 3.15, "
        "give pip --prefer-binary in place of -c and its file; the values will still match."
    )


def rebuild_folder(
    path: Location,
    source: TemplateSource,
    out: Location | None = None,
    plugins: Sequence[Path | str] = (),
    jobs: int | None = None,
    force: bool = False,
    progress: Progress | None = None,
    scheduler: str | None = None,
) -> Rebuilt:
    wanted = read_manifest(path)
    if wanted.draw_version != DRAW_VERSION:
        advice = _how_to_rebuild(
            wanted.draw_version, _rebuild_arguments(path, source, out, plugins)
        )
        raise InputError(
            f"{path} was drawn with draw version {wanted.draw_version}, and this release has "
            f"{DRAW_VERSION}. {advice}"
        )
    registry = Registry(map(str, plugins))
    if absent := [form for form in wanted.plugins if form not in registry.ids()]:
        raise InputError(
            f"{path} needs the plugin family {absent[0]} ({wanted.plugins[absent[0]]}). "
            "Install it, or name its file with --plugin."
        )
    if corpus_id(DRAW_VERSION, wanted.recipe, wanted.templates, wanted.plugins) != wanted.corpus_id:
        raise InputError(
            f"{path} was edited: its recipe, pins and plugins are not those of the corpus "
            f"{wanted.corpus_id}. Use the original, or put other settings in a --recipe."
        )
    order = Order(settle(recipe_from(wanted.recipe), registry), registry, source, tags_named=False)
    name = f"{order.recipe.name}-{order.recipe.seed}-{order.id[:6]}-rebuilt"
    out = DEFAULT_PARENT / name if out is None else locate(out)
    stage = Staging(out, order.id, force)
    with stage.held():
        there = stage.existing()
        space, made, _ = order.write(stage, jobs, progress, scheduler)
        differences = _differences(wanted, made)
        files_match = made.files_sha256 == wanted.files_sha256
        why = "; ".join(differences) or "every recorded version is the same"
        if made.values_sha256 != wanted.values_sha256:
            raise CheckError(
                f"The rebuilt values are not the manifest's ({why}), so nothing was written. "
                "Check that the manifest is unedited, and use the versions that it records."
            )
        if not files_match and not differences:
            raise CheckError(
                f"The values match but the bytes do not, though {why}, so nothing was written. "
                "Unless the manifest was edited, this is a fault in gen-corpus; please report it."
            )
        if there is None or replace(there, libraries=made.libraries) != made:
            if there and not force:
                raise InputError(
                    f"{out} holds this corpus with other bytes or an edited manifest ({why}). "
                    "Pass --force to replace it, or another --out."
                )
            if not files_match and not is_url(out):  # the manifest is the only record of the old
                given = [locate(path), locate(path) / MANIFEST]
                try:
                    refuse_overwriting("--out", out / MANIFEST, given)
                except InputError:
                    space.discard()  # no later run could use it
                    raise
            stage.publish(space)
    return Rebuilt(out, made, files_match, differences)
