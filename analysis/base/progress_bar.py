"""Show the progress of work that lasts over two seconds, on standard error.

A terminal gets a bar. A log, a pipe or a notebook gets a whole line now and then.
"""

import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from tqdm import tqdm

from analysis.base.progress import Progress

Item = TypeVar("Item")

SILENT_SECONDS = 2
SECONDS_BETWEEN_LINES = 10


class _Lines(tqdm):
    """A progress bar for where nothing that is written can be taken back."""

    next_line_at = 0.0

    def display(self, msg: str | None = None, pos: Any = None) -> None:
        elapsed = self.format_dict["elapsed"]
        if msg is None and elapsed >= self.next_line_at:  # an empty message would clear a bar
            self.next_line_at = elapsed + SECONDS_BETWEEN_LINES
            print(self, file=sys.stderr, flush=True)


@contextmanager
def showing_progress(title: str) -> Iterator[Progress]:
    """Show the progress of the block, and yield the function that reports it."""
    options = {"total": 1, "desc": title, "delay": SILENT_SECONDS, "leave": False, "miniters": 0}
    if sys.stderr.isatty():
        size = shutil.get_terminal_size()  # tqdm shows nothing on a terminal that states no size
        layout = "{desc}: {percentage:3.0f}% {bar:25} {elapsed}{postfix}"
        bar = tqdm(**options, bar_format=layout, ncols=size.columns - 1, nrows=size.lines)
    else:
        bar = _Lines(**options, bar_format="{desc}: {percentage:.0f}% after {elapsed}{postfix}")

    def report(share: float, activity: str = "") -> None:
        bar.set_postfix_str(activity, refresh=False)
        bar.update(share - bar.n)

    with bar:
        yield report


def with_progress(items: Iterable[Item], title: str, count: int) -> Iterator[Item]:
    """Yield the `count` items, and show how many of them are done."""
    with showing_progress(title) as progress:
        for done, item in enumerate(items, 1):
            yield item
            progress(done / count, f"{done:,} of {count:,}")
