"""The `gen-corpus` command. Each subcommand's module imports its heavy libraries late."""

import atexit
import gc
import io
import os
import signal
import sys
import threading
from importlib import import_module
from itertools import pairwise

import click

from generator.core.errors import GenCorpusError, InputError, is_storage_error

_OBJECTS_BETWEEN_COLLECTIONS = 50_000  # Python's 700 would trace the caches again and again
_YOUNG_COLLECTIONS_TO_AN_OLDER = 50  # what outlives one is nearly all in those caches

# Each is the click command of that name in the module of that name.
COMMANDS = [
    "build",
    "verify",
    "rebuild",
    "templates",
    "families",
    "run",
    "score",
    "compare",
    "plan",
    "fidelity",
    "export",
    "view",
]
_DEFAULT = "build"
_INTERRUPTED = 130
_TERMINATED = 143


class _Terminated(KeyboardInterrupt):
    """SIGTERM. It unwinds as Ctrl-C does, so that drafts are removed and workers stopped."""


def _terminate(*_: object) -> None:
    raise _Terminated


def _refuse_missing_values(context: click.Context, command: click.Command, args: list[str]) -> None:
    """An unset shell variable leaves no word, and click would take the next option as the value."""
    if isinstance(command, click.Group) and args:
        command = command.commands.get(args[0], command)
    options = {
        name: option
        for option in command.get_params(context)
        if isinstance(option, click.Option)
        for name in option.opts
    }
    for word, following in pairwise(args):
        if word in options and not options[word].is_flag and following.split("=")[0] in options:
            raise InputError(
                f"{word} has no value before {following}. "
                "Give one, or set the shell variable that should hold it."
            )


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            from generator.core.errors import unknown

            raise unknown("command", cmd_name, COMMANDS)
        command: click.Command = getattr(import_module(f"generator.cli.{cmd_name}"), cmd_name)
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if args[:1] == ["help"]:
            args = [*args[1:], "--help"]
        if args and args[0].startswith("-") and args[0] not in ("-h", "--help", "--version"):
            args = [_DEFAULT, *args]
        return super().parse_args(ctx, args)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name, command, rest = super().resolve_command(ctx, args)
        if command:
            _refuse_missing_values(ctx, command, rest)
        return name, command, rest

    def invoke(self, ctx: click.Context) -> object:
        if threading.current_thread() is threading.main_thread():  # no other may set a handler
            before = signal.signal(signal.SIGTERM, _terminate)
            ctx.call_on_close(lambda: signal.signal(signal.SIGTERM, before))
        try:
            return super().invoke(ctx)
        except GenCorpusError as error:
            message, code = f"Error: {error}", error.exit_code
        except BrokenPipeError:
            raise  # click ends quietly when a reader such as `head` has had enough
        except OSError as error:
            where = f" ({error.filename})" if error.filename else ""
            message = f"Error: {error.strerror or error}{where}. Mend that, then run this again."
            code = GenCorpusError.exit_code
        except Exception as error:
            if not is_storage_error(error):
                raise
            message = f"Error: {error}. Mend that, then run this again."
            code = GenCorpusError.exit_code
        except _Terminated:
            message, code = "Terminated.", _TERMINATED
        except KeyboardInterrupt:
            message, code = "Interrupted.", _INTERRUPTED
        click.echo(message, err=True)
        sys.exit(code)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="gen-corpus")
def main() -> None:
    """Synthetic US tax documents whose answer keys are true by construction.

    `build` is the default command, so `gen-corpus --seed 42` builds the starter corpus.
    """
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.errors == "strict":
        sys.stdout.reconfigure(errors="backslashreplace")  # its encoding may lack a name's letters
    # NumPy's idle threads cost CPU at start-up, and nothing here gains from them.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS, _YOUNG_COLLECTIONS_TO_AN_OLDER)
    atexit.register(gc.freeze)  # a last collection of every cache would take up to a second
