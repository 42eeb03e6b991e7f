"""File operations that work alike on a local folder and on a prefix in an object store.

A URL becomes a `UPath`, which has the methods of a `Path` but cannot be given to `open` or to
another program.
"""

import contextlib
import io
import os
import re
import shutil
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from pathlib import Path, PurePath
from typing import IO, Any, TypeAlias, TypeVar, cast

from generator.core.errors import InputError, install_advice, is_storage_error
from generator.runtime.atomic import move_into

T = TypeVar("T")
R = TypeVar("R")
Location: TypeAlias = str | os.PathLike[str]

# One slash is enough, since `Path("s3://b")` drops the other. A one-letter scheme is a drive.
_URL = re.compile(r"([a-z][a-z0-9+]+):/+(.*)", re.IGNORECASE)
_REQUESTS_AT_ONCE = 10  # the size of botocore's pool of connections


def is_url(path: object) -> bool:
    return hasattr(path, "fs")


def names_url(location: Location) -> bool:
    """Whether it is spelled as a URL. Unlike `locate`, this does not contact the store."""
    match = _URL.fullmatch(str(location))
    return match is not None and match[1].lower() != "file"


def _fs(path: Path) -> tuple[Any, str]:
    url = cast(Any, path)
    return url.fs, url.path


def locate(location: Location) -> Path:
    if is_url(location):
        return cast(Path, location)
    text = location.as_posix() if isinstance(location, PurePath) else os.fspath(location)
    if not text:  # probably an unset shell variable, which `Path` would take for `.`
        raise InputError("The folder's name is empty. Give a path, or `.` for the current folder.")
    if not (match := _URL.fullmatch(text)):
        return Path(os.path.expanduser(text))  # noqa: PTH111 (it keeps an unknown ~user)
    scheme, rest = match[1].lower(), match[2].rstrip("/")
    if scheme == "file":
        from urllib.request import url2pathname

        return Path(url2pathname(f"/{rest.removeprefix('localhost/')}"))
    url = f"{scheme}://{rest}"
    try:
        from upath import UPath

        # Other processes write here too, so a remembered listing would be wrong.
        path = cast(Path, UPath(url, use_listings_cache=False))
        path.exists()
    except ImportError as error:
        raise InputError(
            f"{url} needs a package that is not installed ({error}). "
            f"S3 needs the `s3` extra. {install_advice('s3')}"
        ) from None
    except Exception as error:
        if not (is_storage_error(error) or isinstance(error, ValueError)):
            raise
        raise InputError(
            f"{url} cannot be reached ({error}). Check the URL, the endpoint and your credentials."
        ) from None
    return path


def each(work: Callable[[T], R], items: Iterable[T], root: Path) -> Iterator[R]:
    """`map`, but with several requests under way if `root` is a URL."""
    if not is_url(root):
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    rest = iter(items)
    with ThreadPoolExecutor(_REQUESTS_AT_ONCE) as threads:
        while batch := list(islice(rest, 20 * _REQUESTS_AT_ONCE)):
            yield from threads.map(work, batch)


def for_each(work: Callable[[T], object], items: Iterable[T], root: Path) -> None:
    for _ in each(work, items, root):
        pass


def entries(folder: Path) -> Iterator[Path]:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError):
        yield from folder.iterdir()


def read_file(path: Path) -> bytes:
    if not is_url(path):
        return path.read_bytes()
    fs, name = _fs(path)
    return cast(bytes, fs.cat_file(name))


def open_to_read(path: Path) -> io.BufferedReader:
    file = path.open("rb")
    return io.BufferedReader(cast(Any, file), 1 << 20) if is_url(path) else file


def _without_truncating(path: str, flags: int) -> int:
    return os.open(path, flags & ~os.O_TRUNC, 0o666)


def write_file(path: Path, data: bytes, exclusive: bool = False) -> None:
    """For unpublished work. It never empties the file, which another worker may be writing too."""
    if is_url(path):
        fs, name = _fs(path)
        fs.pipe_file(name, data, mode="create" if exclusive else "overwrite")
        return
    mode = "xb" if exclusive else "wb"
    if not os.path.isdir(os.path.dirname(path)):  # noqa: PTH112, PTH120 (Path's are much slower)
        path.parent.mkdir(parents=True, exist_ok=True)
    with open(path, mode, opener=_without_truncating) as file:
        file.write(data)
        if os.fstat(file.fileno()).st_size > len(data):
            file.truncate()


@contextlib.contextmanager
def open_to_write(path: Path) -> Iterator[IO[bytes]]:
    if not is_url(path):
        path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        try:
            yield file
        except BaseException:
            if is_url(path):  # closing would upload the rest, and keep it
                upload = cast(Any, file)
                with contextlib.suppress(Exception):
                    upload.closed = True
                    upload.discard()
            raise


def remove_file(path: Path) -> None:
    with contextlib.suppress(FileNotFoundError):
        if is_url(path):
            fs, name = _fs(path)
            fs.rm_file(name)
        else:
            path.unlink()


def remove_if_empty(folder: Path) -> None:
    if not is_url(folder):
        with contextlib.suppress(OSError):
            folder.rmdir()


def _objects(folder: Path) -> Iterator[str]:
    """Listed one subfolder at a time, since there may be millions."""
    fs, root = _fs(folder)
    waiting = [root]
    while waiting:
        with contextlib.suppress(FileNotFoundError):
            for entry in fs.ls(waiting.pop(), detail=True):
                if entry["type"] == "directory":
                    waiting.append(entry["name"])
                else:
                    yield entry["name"].removeprefix(f"{root}/")


def remove_tree(folder: Path) -> None:
    if is_url(folder):
        for_each(lambda name: remove_file(folder / name), _objects(folder), folder)
    elif folder.exists():
        shutil.rmtree(folder)


def move(source: Path, target: Path) -> None:
    """A file replaces the target, and a folder is merged into it. It can be repeated if cut off."""
    if is_url(source):
        fs, _ = _fs(source)

        def move_object(name: str) -> None:
            old, new = (_fs(each / name)[1].rstrip("/") for each in (source, target))
            fs.cp_file(old, new)
            fs.rm_file(old)

        for_each(move_object, _objects(source) if source.is_dir() else [""], source)
    else:
        move_into(source, target)
