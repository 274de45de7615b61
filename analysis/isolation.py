"""Run decoders in a child process, so that a hostile file can crash or hang only that."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any, TypeVar, cast

from analysis.errors import InputError

Result = TypeVar("Result")

_own = threading.local()  # each thread keeps one child, since starting one takes a second


class CrashError(InputError):
    """The child died, or had to be killed."""


def isolated(function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
    """Call a module-level function in this thread's child, and raise what it raises."""
    child = _child()
    expired = threading.Event()

    def expire() -> None:
        expired.set()
        child.kill()

    timer = threading.Timer(seconds, expire)
    timer.daemon = True
    timer.start()
    try:
        _send((function, arguments), cast("IO[bytes]", child.stdin))
        failed, result = _receive(cast("IO[bytes]", child.stdout))
    except (EOFError, BrokenPipeError, pickle.UnpicklingError):
        child.kill()
        child.communicate()
        cause = f"took more than {seconds:g} seconds" if expired.is_set() else "crashed"
        raise CrashError(f"The decoder {cause} on it.") from None
    finally:
        timer.cancel()
    if failed:
        raise result
    return result


def _child() -> "subprocess.Popen[bytes]":
    if not hasattr(_own, "child") or _own.child.poll() is not None:
        _own.child = subprocess.Popen(
            [sys.executable, "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            cwd=Path(__file__).parents[1],
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            process_group=0,  # Ctrl-C must not look like a crash; it ends with its pipe
        )
    return _own.child


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    return pickle.load(pipe)  # noqa: S301 (both ends of the pipe are this module)


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not end up among the replies
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = _receive(sys.stdin.buffer)
            try:
                reply = False, function(*arguments)
            except Exception as error:
                reply = True, error
            _send(reply, replies)


if __name__ == "__main__":
    _serve()
