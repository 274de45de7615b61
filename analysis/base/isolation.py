"""Run work in a child process, so that a hostile input can crash or hang only that process."""

import os
import pickle
import resource
import signal
import subprocess
import sys
import threading
import time
import traceback
import weakref
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from importlib import import_module
from typing import IO, Any, Self, TypeVar, cast

from analysis.base.errors import InputError
from analysis.base.wording import counted

Result = TypeVar("Result")

IDLE_SECONDS = 120  # after which a child is ended, since its libraries hold much memory

# Children are kept for the next call of any thread, since starting one takes a second. The one that
# was used last is at the end, and is taken first.
_resting: list["Child"] = []
_thread = threading.local()


class CrashError(InputError):
    """The child died, or had to be killed."""


class OvertimeError(CrashError):
    """The child was killed because its time was up."""


def isolated(function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
    """Call a module-level function in a child process, and return its result.

    What the function raises is raised here. If the child dies, that is a `CrashError`, and if it
    runs for more than `seconds`, an `OvertimeError`.
    """
    try:
        child = _resting.pop()
    except IndexError:
        child = Child()
    try:
        return child.call(function, *arguments, seconds=seconds)
    finally:
        _resting.append(child)


def start_child(*modules: str) -> None:
    """Start a child that loads these modules, while this process goes on loading its own."""
    _resting.append(Child().start(*modules))


def processor_seconds() -> float:
    """Return the processor time used so far by this process, and by children for this thread."""
    return time.process_time() + getattr(_thread, "worked", 0)


@contextmanager
def limiting_processor_time(seconds: float) -> Iterator[None]:
    """Have the system end this child process once the block has used this much processor time.

    No code of ours needs to run for that, so it also ends a long call into a compiled library.
    """
    signal.setitimer(signal.ITIMER_PROF, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


@contextmanager
def limiting_memory(size: int) -> Iterator[None]:
    """Refuse this child process more than `size` bytes during the block. Only Linux can do so."""
    if sys.platform != "linux":
        yield
        return
    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    if soft != resource.RLIM_INFINITY:
        size = min(size, soft)
    resource.setrlimit(resource.RLIMIT_DATA, (size, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


class Child:
    """A child process for one caller at a time.

    It starts when it is called, and ends when it has long been idle or this object is dropped.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._idle: threading.Timer | None = None

    def call(self, function: Callable[..., Result], *arguments: Any, seconds: float) -> Result:
        """Do what `isolated` does, in this child."""
        process = self._wake()
        expired = threading.Event()

        def expire() -> None:
            expired.set()
            process.kill()

        timer = _after(seconds, expire)
        try:
            _send((function, arguments), cast("IO[bytes]", process.stdin))
            failed, result, worked = _receive(cast("IO[bytes]", process.stdout))
        except (EOFError, BrokenPipeError, pickle.UnpicklingError):
            _end(process)
            if expired.is_set() or process.returncode == -signal.SIGPROF:
                message = f"The decoder took more than {counted(seconds, 'second')} on it."
                raise OvertimeError(message) from None
            raise CrashError("The decoder crashed on it.") from None
        except BaseException:  # such as Ctrl-C; the next caller must not get this call's reply
            _end(process)
            raise
        finally:
            timer.cancel()
        self._idle = _after(IDLE_SECONDS, partial(_end, process))
        _thread.worked = getattr(_thread, "worked", 0) + worked
        if failed:
            raise result
        return result

    def start(self, *modules: str) -> Self:
        """Start the process ahead of the first call, and have it load these modules."""
        self._idle = _after(IDLE_SECONDS, partial(_end, self._wake(*modules)))
        return self

    def _wake(self, *modules: str) -> "subprocess.Popen[bytes]":
        """Return the process. If none is alive, start one, which loads these modules."""
        if self._idle:
            self._idle.cancel()
            self._idle.join()  # it may be ending the process just now
        if self._process is None or self._process.poll() is not None:
            self._process = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__, *modules],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env=os.environ
                | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": os.pathsep.join(sys.path)},
                process_group=0,  # Ctrl-C must not look like a crash; it ends with its pipe
            )
            # `subprocess` keeps a dropped Popen for as long as it runs, and so its pipe.
            weakref.finalize(self, cast("IO[bytes]", self._process.stdin).close).atexit = False
        return self._process


def _after(seconds: float, action: Callable[[], None]) -> threading.Timer:
    timer = threading.Timer(seconds, action)
    timer.daemon = True
    timer.start()
    return timer


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(BrokenPipeError), process:  # which closes its pipes, and waits for it
        process.kill()


def _send(message: object, pipe: IO[bytes]) -> None:
    pipe.write(pickle.dumps(message))
    pipe.flush()


def _receive(pipe: IO[bytes]) -> Any:
    return pickle.load(pipe)  # noqa: S301 (both ends of the pipe are this module)


def _serve() -> None:
    """Run the child's loop: read a call from standard input, make it, and send back the result."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what a library prints must not end up among the replies
    for module in sys.argv[1:]:
        import_module(module)
    with suppress(EOFError, BrokenPipeError):
        while True:
            function, arguments = _receive(sys.stdin.buffer)
            began = processor_seconds()
            try:
                reply = False, function(*arguments)
            except Exception as error:
                if not isinstance(error, InputError):  # the log needs to say where it happened
                    error.add_note(traceback.format_exc())
                reply = True, error
            _send((*reply, processor_seconds() - began), replies)


if __name__ == "__main__":
    # The functions that are called import this module by its name, and must share its state.
    from analysis.base import isolation

    isolation._serve()
    os._exit(0)  # its caller has gone, and unloading the libraries would only take time
