"""A user's command, with placeholders such as `{}` and `{schema}`, run without a shell."""

import os
import re
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from generator.core.errors import InputError
from generator.runtime.batch_files import command_line
from generator.runtime.guarded import MAX_REPLY_BYTES
from generator.runtime.pool import describe_exit
from generator.runtime.user_code import function_files, names_a_function

SCRIPT_SUFFIXES = (".py", ".sh", ".js", ".mjs", ".ts", ".rb", ".pl", ".ps1", ".cmd", ".bat")
# A whole argument, or the end of `--file={}` or `file=@{}`. Never part of a script.
_PLACEHOLDER = re.compile(r"(?P<before>(?:[\w.-]+=)*@?)\{(?P<name>\w*)\}")
_SHELL_WORD = re.compile(r"\|\|?|&&?|;|<|\d?>>?(&\d|/dev/null)?")


def _split(command: str) -> list[str]:
    try:
        return shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise InputError(f"The command cannot be split into arguments: {error}.") from None


def files_named(spec: str) -> list[Path]:
    """Each path that may be the code of a function or a command, or a file that it reads."""
    if names_a_function(spec):
        return function_files(spec)
    words = _split(spec)
    names = [*words, *(re.split("[=@]", word)[-1] for word in words)]
    return [Path(name) for name in [*names, *filter(None, map(shutil.which, words[:1]))]]


def placeholders(command: str, known: Collection[str], example: str = "{}") -> set[str]:
    """The known ones that the command uses. `{}` is named ""."""
    words = _split(command)
    use_a_shell = f"""For a pipeline, write: sh -c 'first "$1" | second' sh {example}"""
    if operator := next(filter(_SHELL_WORD.fullmatch, words), None):
        raise InputError(f"The command runs without a shell, so {operator} fails. {use_a_shell}")
    used = {match["name"] for match in map(_PLACEHOLDER.fullmatch, words[1:]) if match}
    for name in known:
        if f"{{{name}}}" in command and name not in used:
            raise InputError(f"{{{name}}} must be an argument of its own. {use_a_shell}")
    return used.intersection(known)


def command_words(command: str) -> list[str]:
    """Its arguments, with the program's full path first."""
    first, *others = _split(command)
    if (program := shutil.which(first)) is None:
        raise InputError(f"{first} is not a program on the PATH, or is not executable.")
    return [program, *others]  # Windows starts `tool.cmd` only by its full name


@contextmanager
def _reading(data: bytes | None) -> Iterator[IO[bytes] | None]:
    """A file, since a pipe would block on a command that prints before it reads."""
    if data is None:
        yield None
        return
    with tempfile.TemporaryFile() as file:
        file.write(data)
        file.seek(0)
        yield file


def run_command(
    words: Sequence[str], values: Mapping[str, Sequence[str]], stdin: bytes | None = None
) -> str:
    """What it prints. A placeholder becomes one argument for each of its values."""
    arguments: list[str] = []
    for word in words:
        match = _PLACEHOLDER.fullmatch(word)
        if match and match["name"] in values:
            arguments += [match["before"] + value for value in values[match["name"]]]
        else:
            arguments.append(word)
    with (
        _reading(stdin) as given,
        subprocess.Popen(command_line(arguments), stdin=given, stdout=subprocess.PIPE) as process,
    ):
        assert process.stdout is not None
        printed = process.stdout.read(MAX_REPLY_BYTES + 1)
        if len(printed) > MAX_REPLY_BYTES:
            process.kill()
            raise InputError(f"The command printed over {MAX_REPLY_BYTES >> 20} MB.")
    if process.returncode:
        raise InputError(f"The command {describe_exit(process.returncode)}.")
    try:
        return printed.decode("utf-8-sig")
    except UnicodeError:
        raise InputError("The command's output is not UTF-8. Have it print UTF-8.") from None
