"""A user's Python function, named as `module:function` or `file.py:function`."""

import inspect
import re
import sys
import traceback
from collections.abc import Callable, Sequence
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from generator.core.errors import InputError, nearest

_FUNCTION = re.compile(r"(?P<module>[\w.]+|[^{}]+\.py):(?P<name>[\w.]+)")
_MAX_MESSAGE = 1000


def names_a_function(spec: str) -> bool:
    return _FUNCTION.fullmatch(spec) is not None


def _parts(spec: str) -> tuple[str, str]:
    if not (match := _FUNCTION.fullmatch(spec)):
        raise InputError(f"{spec!r} names no function. Write module:function or file.py:function.")
    return match["module"], match["name"]


def describe_error(error: BaseException) -> str:
    """What a user's code raised and where, in one line."""
    frame = traceback.extract_tb(error.__traceback__)[-1]
    place = "" if isinstance(error, SyntaxError) else f" ({frame.filename}, line {frame.lineno})"
    return f"{type(error).__name__}: {str(error)[:_MAX_MESSAGE]}{place}"


def load_function(spec: str) -> Callable[..., Any]:
    """Imports it in this process. A module is looked for in the current folder first."""
    module, name = _parts(spec)
    is_file = module.endswith(".py")
    if is_file and not Path(module).is_file():
        raise InputError(f"There is no file {module}. The current folder is {Path.cwd()}.")
    folder = str(Path(module).resolve().parent if is_file else Path.cwd())
    if sys.path[:1] != [folder]:
        sys.path.insert(0, folder)
    try:
        loaded = import_module(Path(module).stem if is_file else module)
    except ModuleNotFoundError as error:
        is_itself = not is_file and f"{module}.".startswith(f"{error.name}.")
        remedy = (
            "Run this from the folder that holds it, or write path/to/file.py:function."
            if is_itself
            else f"{module} imports it, so install it in gen-corpus's environment ({sys.prefix})."
        )
        raise InputError(f"{error}. {remedy}") from None
    except (Exception, SystemExit) as error:
        raise InputError(f"Importing {module} failed: {describe_error(error)}") from None
    if is_file and Path(loaded.__dict__.get("__file__", "")).resolve() != Path(module).resolve():
        raise InputError(f"{module} has the name of a module that is already in use. Rename it.")
    function: object = loaded
    for part in name.split("."):
        function = getattr(function, part, None)
    if not callable(function):
        guess = nearest(name, (each for each, item in vars(loaded).items() if callable(item)))
        hint = f" Did you mean {guess!r}?" if guess else ""
        raise InputError(f"{module} has no function {name}.{hint}")
    return function


def function_files(spec: str) -> list[Path]:
    """Each path that may be the function's module. Nothing is imported."""
    module, _ = _parts(spec)
    if module.endswith(".py"):
        return [Path(module)]
    stems = [str(Path(folder, *module.split("."))) for folder in ("", *sys.path)]
    return [Path(stem + ending) for stem in stems for ending in (".py", "/__init__.py")]


def importable_name(function: Callable[..., Any]) -> str | None:
    """Its `module:function`, unless another process could not import it."""
    name = getattr(function, "__qualname__", "<unnamed>")
    if "<" in name or hasattr(function, "__self__") or function.__module__ == "__main__":
        return None
    return f"{function.__module__}:{name}"


def wanted_keywords(
    function: Callable[..., Any], name: str, given: Sequence[str], offered: Sequence[str]
) -> list[str]:
    """Those of `offered` that it asks for by name. It must take each of `given`, in order."""
    signature = inspect.signature(function)
    wanted = [keyword for keyword in offered if keyword in signature.parameters]
    try:
        signature.bind(*given, **dict.fromkeys(wanted))
    except TypeError as error:
        raise InputError(
            f"{name} must take ({', '.join(given)}), and may take {', '.join(offered)}: {error}."
        ) from None
    return wanted


def awaited(result: Any) -> Any:
    """What a function returned, or what an `async` one will return."""
    return _event_loop().run_until_complete(result) if inspect.isawaitable(result) else result


@cache
def _event_loop() -> Any:
    """One for the process's life, since async clients stay bound to their first loop."""
    import asyncio

    return asyncio.new_event_loop()
