"""Running code that may crash, hang or print, so that each failure costs only one item."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import partial
from itertools import islice
from pkgutil import resolve_name
from typing import Any, NamedTuple, Self, TypeVar

import msgspec

from generator.core.errors import GenCorpusError, InputError
from generator.runtime.parallel import available_cores
from generator.runtime.pool import Outcome, Pool
from generator.runtime.user_code import describe_error

T = TypeVar("T")

MAX_JOBS = 1024
MAX_REPLY_BYTES = 16 << 20


class Reply(NamedTuple):
    value: Any  # plain JSON data
    error: str | None
    seconds: float


def check_limits(jobs: int, timeout: float, prefix: str = "--") -> None:
    if not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"{prefix}jobs is {jobs}. Give a number from 1 to {MAX_JOBS}.")
    if not timeout > 0:
        raise InputError(f"{prefix}timeout is {timeout}. Give a number of seconds above 0.")


class GuardedPool(Pool):
    """`factory` is the `module:name` of a function that, given `settings`, makes the handler."""

    def __init__(
        self, factory: str, settings: Any, jobs: int | None, timeout: float, name: str
    ) -> None:
        self._name = name
        self._jobs = min(available_cores(), MAX_JOBS) if jobs is None else jobs
        check_limits(self._jobs, timeout)
        super().__init__(partial(guard, _make_handler, factory, settings), self._jobs, timeout)

    def __enter__(self) -> Self:
        self._idle.put(self._start())  # a handler that cannot be made fails before any work
        return self

    def _start_error(self, failure: Outcome) -> Exception:
        return InputError(f"Could not start {self._name}: {_reply(failure).error}")

    def map(self, items: Iterable[T], request: Callable[[T], Any]) -> Iterator[tuple[T, Reply]]:
        """Each item with the reply to its request, as they finish."""
        waiting = iter(items)
        under_way: dict[Future[Outcome], T] = {}
        while True:
            for item in islice(waiting, self._jobs - len(under_way)):
                under_way[self.submit(request(item))] = item
            if not under_way:
                return
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                yield under_way.pop(future), _reply(future.result())


def _reply(outcome: Outcome) -> Reply:
    if outcome.error is None:
        return Reply(msgspec.json.decode(outcome.result), None, outcome.seconds)
    printed = f" It last printed: {outcome.printed}" if outcome.printed else ""
    return Reply(None, f"{outcome.error}{printed}", outcome.seconds)


# The rest runs in a worker. Only JSON and messages leave it, since unpickling a user's objects
# would import the user's code in the parent.


def _make_handler(factory: str, settings: Any) -> Callable[[Any], bytes]:
    return partial(guard, _as_json, resolve_name(factory)(settings))


def _as_json(handle: Callable[[Any], Any], request: Any) -> bytes:
    result = msgspec.json.encode(handle(request))
    if len(result) > MAX_REPLY_BYTES:
        raise InputError(f"The result is over {MAX_REPLY_BYTES >> 20} MB.")
    return result


def guard(function: Callable[..., T], *arguments: Any) -> T:
    """Whatever it raises becomes an `InputError` of one line."""
    try:
        return function(*arguments)
    except GenCorpusError as error:
        message = str(error)
    except BaseException as error:  # `sys.exit` and cancelled tasks too
        message = describe_error(error)
    raise InputError(message.encode(errors="replace").decode())
