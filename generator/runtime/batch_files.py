"""Starting a Windows `.cmd` or `.bat` file so that its arguments stay text.

Windows gives such a file's command line to cmd.exe, where `&` in a question would start a command
and `%PATH%` would be expanded. `subprocess` guards against neither. This quoting is the one that
Rust's standard library uses for batch files.
"""

import os
import re

from generator.core.errors import InputError

_IS_WINDOWS = os.name == "nt"
_NEEDS_NO_QUOTES = re.compile(r"[\w#$*+\-./:?@\\]*[\w#$*+\-./:?@]")
# The first % stays as text, since `%cd:~,%` after it expands to nothing.
_PERCENT = "%%cd:~,%"


def command_line(arguments: list[str]) -> list[str] | str:
    """What to give `Popen`. The first argument is the program's path."""
    if not _IS_WINDOWS or not arguments[0].lower().endswith((".cmd", ".bat")):
        return arguments
    shell = os.environ.get("COMSPEC", "cmd.exe")
    return f'"{shell}" /e:ON /v:OFF /d /s /c "{" ".join(map(_quoted, arguments))}"'


def _quoted(argument: str) -> str:
    if "\n" in argument or "\r" in argument:
        raise InputError(
            "A .cmd or .bat file cannot be given a line break. Name the program that it starts."
        )
    if _NEEDS_NO_QUOTES.fullmatch(argument):
        return argument
    # Backslashes before a quote are doubled for the program that the batch file starts.
    text = re.sub(r'(\\+)(?="|$)', r"\1\1", argument)
    return '"' + text.replace('"', '""').replace("%", _PERCENT) + '"'
