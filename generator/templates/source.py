"""Where blanks come from: the cache, then a mirror or the pin's URL. Every use checks the hash."""

import contextlib
import hashlib
import os
import re
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias
from urllib.parse import quote

from generator.core.errors import InputError, TemplateError
from generator.runtime.atomic import write_whole
from generator.templates.cache import is_accepted, read_capped, record_accepted
from generator.templates.download import Limits, NotObtainedError, download
from generator.templates.pins import Pin

# "ready" is a right copy in a mirror folder or at the pin's path; "mismatch" a wrong one there.
Status: TypeAlias = Literal["cached", "accepted", "ready", "damaged", "mismatch", "missing"]

_CLONE_CACHE = Path("templates_cache")
_YES, _NO = ("1", "true", "yes", "on"), ("", "0", "false", "no", "off")


@dataclass(frozen=True)
class Blank:
    pin: Pin
    data: bytes = field(repr=False)
    sha256: str
    cached_at: Path | None = None  # a local blank is never cached


def _blank(pin: Pin, data: bytes) -> Blank:
    return Blank(pin, data, hashlib.sha256(data).hexdigest())


def _default_cache() -> Path:
    if _CLONE_CACHE.is_dir():
        return _CLONE_CACHE
    import platformdirs

    return platformdirs.user_cache_path("gen-corpus", appauthor=False)


def _offline_setting() -> bool:
    word = os.environ.get("GEN_CORPUS_OFFLINE", "").strip().lower()
    if word not in _YES + _NO:
        raise InputError(f"GEN_CORPUS_OFFLINE is {word!r}. Set it to 1 or 0.")
    return word in _YES


def _is_url(mirror: str) -> bool:
    return mirror.lower().startswith(("http://", "https://"))


def _absolute(path: Path | str) -> Path:
    return Path(os.path.expanduser(path)).absolute()  # noqa: PTH111 (Path's raises on a bad ~user)


def _checked_mirror(mirror: str) -> str:
    if _is_url(mirror):
        return mirror
    if "://" in mirror:
        raise InputError(
            f"The mirror {_without_password(mirror)} must be a folder's path or an http(s) URL."
        )
    return str(_absolute(mirror))


def _without_password(origin: str | Path) -> str:
    return re.sub(r"(?<=://)[^/]*@", "", str(origin))


def _page_change(blank: Blank) -> str | None:
    """How the page we use differs from the pinned one, if it does."""
    from generator.templates.acroform import fingerprint

    try:
        if fingerprint(blank.data, *blank.pin.pages_in_use) == blank.pin.fingerprint:
            return None
    except InputError:
        return "The page we use cannot be read from it"
    return "The page we use has changed (its widgets, captions or text)"


class _BlankError(TemplateError):
    """Why one blank cannot be used. Several blanks may share one remedy."""

    def __init__(self, cause: str, remedy: str) -> None:
        super().__init__(cause, remedy)
        self.cause, self.remedy = cause, remedy

    def __str__(self) -> str:
        return f"{self.cause}\n{self.remedy}"


def _unknown_hash(blank: Blank, origin: str | Path, note: str = "") -> _BlankError:
    pin = blank.pin
    restore = "restore it" if pin.path else "give --mirror a folder that holds it"
    if change := _page_change(blank):
        remedy = f"{change}, so it cannot be accepted. To use the pinned file, {restore}."
    else:
        remedy = (
            "The page we use is unchanged, as after a re-post. To use it, run "
            f"`gen-corpus templates accept {pin.file}` with the same --mirror and --cache, if any."
        )
    return _BlankError(
        f"{pin.file} at {_without_password(origin)} has an unknown hash.{note}\n"
        f"  expected SHA-256 {' or '.join(pin.sha256)}\n"
        f"  found    SHA-256 {blank.sha256}",
        remedy,
    )


def _unavailable(pin: Pin, origin: str | Path, reason: Exception) -> _BlankError:
    remedy = (
        "Restore the file."
        if pin.path
        else "Run `gen-corpus templates fetch` when there is a network, "
        "or give --mirror (GEN_CORPUS_MIRROR) a folder that holds the blanks."
    )
    return _BlankError(f"Cannot get {pin.file} from {_without_password(origin)}: {reason}.", remedy)


def _combined(failures: Iterable[Exception]) -> Exception:
    """One error that names every blank, and gives each remedy once."""
    causes: dict[str, list[str]] = {}
    for failure in failures:
        if not isinstance(failure, _BlankError):
            return failure
        causes.setdefault(failure.remedy, []).append(failure.cause)
    return TemplateError("\n".join(line for remedy in causes for line in (*causes[remedy], remedy)))


@dataclass(frozen=True)
class TemplateSource:
    cache: Path
    mirror: str | None = None  # a folder or a URL, used in place of every pin's own URL
    offline: bool = False
    limits: Limits = field(default_factory=Limits)

    @classmethod
    def from_environment(
        cls,
        cache: Path | str | None = None,
        mirror: Path | str | None = None,
        offline: bool | None = None,
    ) -> "TemplateSource":
        """Arguments win over GEN_CORPUS_CACHE, GEN_CORPUS_MIRROR and GEN_CORPUS_OFFLINE."""
        cache = cache or os.environ.get("GEN_CORPUS_CACHE") or _default_cache()
        mirror = os.environ.get("GEN_CORPUS_MIRROR") if mirror is None else mirror
        return cls(
            _absolute(cache),
            _checked_mirror(str(mirror)) if mirror else None,
            _offline_setting() if offline is None else offline,
        )

    def fetch(self, pin: Pin) -> Blank:
        blank = self._trusted(pin)
        return blank if pin.path else replace(blank, cached_at=self.cache / pin.file)

    def _trusted(self, pin: Pin) -> Blank:
        cached = self._cached(pin)
        if cached and self._trusts(cached):
            return cached
        blank, origin = self._from_origin(pin, cached)
        if not self._trusts(blank):
            if blank is cached:
                raise _unknown_hash(blank, origin, " No fresh copy could be had to replace it.")
            raise _unknown_hash(blank, origin)
        self._put_in_cache(blank)
        return blank

    def fetch_all(self, pins: Iterable[Pin]) -> list[Blank]:
        """The blanks in the order of the pins. Downloads run at once, so their waits overlap."""
        pins = list(pins)
        blanks: dict[Pin, Blank] = {}
        errors: dict[Pin, Exception] = {}

        def fetch_one(pin: Pin) -> None:
            try:
                blanks[pin] = self.fetch(pin)
            except Exception as error:
                errors[pin] = error

        # Daemon threads, unlike an executor's, let Ctrl-C end the run at once.
        threads = [
            threading.Thread(target=fetch_one, args=(pin,), daemon=True)
            for pin in dict.fromkeys(pins)
        ]
        for thread in threads:
            thread.start()
        for thread in threads:
            thread.join()
        if errors:
            raise _combined(errors[pin] for pin in dict.fromkeys(pins) if pin in errors)
        return [blanks[pin] for pin in pins]

    def status(self, pin: Pin) -> Status:
        """What this machine holds for the pin. Downloads nothing and writes nothing."""
        cached = self._cached(pin)
        if cached and self._trusts(cached):
            return "cached" if cached.sha256 in pin.sha256 else "accepted"
        if isinstance(origin := self._origin(pin), Path) and (local := self._read(pin, origin)):
            return "ready" if self._trusts(local) else "mismatch"
        return "damaged" if cached else "missing"

    def accept(self, pin: Pin) -> Blank:
        """Trust the file now on offer, on this machine, provided the page we use is unchanged."""
        cached = self._cached(pin)
        blank, origin = self._from_origin(pin, cached)
        if not self._trusts(blank):
            if _page_change(blank):
                raise _unknown_hash(blank, origin)
            try:
                record_accepted(self.cache, pin, blank.sha256)
            except OSError as error:
                raise self.unwritable() from error
        if not (cached and cached.sha256 in pin.sha256):
            self._put_in_cache(blank)
        return blank

    def unwritable(self) -> TemplateError:
        return TemplateError(
            f"Cannot write to the cache {self.cache}. "
            "Give --cache (GEN_CORPUS_CACHE) a folder that can be written to."
        )

    def _trusts(self, blank: Blank) -> bool:
        return blank.sha256 in blank.pin.sha256 or is_accepted(self.cache, blank.pin, blank.sha256)

    def _read(self, pin: Pin, path: Path) -> Blank | None:
        try:
            return _blank(pin, read_capped(path, self.limits.max_bytes))
        except NotObtainedError:
            return None

    def _cached(self, pin: Pin) -> Blank | None:
        return None if pin.path else self._read(pin, self.cache / pin.file)

    def _put_in_cache(self, blank: Blank) -> None:
        if not blank.pin.path:
            with contextlib.suppress(OSError):  # the run has the bytes; the cache only saves time
                write_whole(self.cache / blank.pin.file, blank.data)

    def _origin(self, pin: Pin) -> Path | str:
        """A local file, or a URL."""
        if pin.path:
            return Path(pin.path)
        if not self.mirror:
            return str(pin.url)
        if _is_url(self.mirror):
            return f"{self.mirror.rstrip('/')}/{quote(pin.file)}"
        return Path(self.mirror, pin.file)

    def _from_origin(self, pin: Pin, cached: Blank | None) -> tuple[Blank, Path | str]:
        """An unchecked copy and where it came from: a fresh one if possible, else the cached."""
        origin = self._origin(pin)
        try:
            if isinstance(origin, Path):
                return _blank(pin, read_capped(origin, self.limits.max_bytes)), origin
            if self.offline:
                raise NotObtainedError("it is not in the cache, and offline mode is on")
            return _blank(pin, download(origin, self.limits)), origin
        except NotObtainedError as reason:
            if cached:
                return cached, self.cache / pin.file
            raise _unavailable(pin, origin, reason) from reason
