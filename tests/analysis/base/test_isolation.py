import os
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from analysis.base import isolation
from analysis.base.errors import InputError
from analysis.base.isolation import isolated
from tests.support.processes import eventually


def test_a_decoder_that_crashes_or_hangs_fails_only_its_clip():
    with pytest.raises(InputError, match="crashed"):
        isolated(os.abort, seconds=60)
    with pytest.raises(InputError, match=r"more than 0\.5 seconds"):
        isolated(time.sleep, 60, seconds=0.5)
    assert isolated(abs, -1, seconds=60) == 1


def test_a_child_that_one_thread_started_serves_the_next():
    with ThreadPoolExecutor(1) as pool:
        child = pool.submit(isolated, os.getpid, seconds=60).result()
    assert isolated(os.getpid, seconds=60) == child != os.getpid()


def test_calls_at_the_same_time_each_get_their_own_reply():
    with ThreadPoolExecutor(3) as pool:
        replies = pool.map(lambda number: isolated(abs, -number, seconds=60), range(300))
        assert list(replies) == list(range(300))


def test_a_call_that_is_interrupted_leaves_no_reply_for_the_next(monkeypatch):
    def interrupt(pipe):
        raise KeyboardInterrupt

    with monkeypatch.context() as patched:
        patched.setattr(isolation, "_receive", interrupt)
        with pytest.raises(KeyboardInterrupt):
            isolated(abs, -1, seconds=60)
    assert isolated(abs, -2, seconds=60) == 2


def test_children_that_start_ahead_have_loaded_their_module(monkeypatch):
    monkeypatch.setattr(isolation, "_resting", [])
    isolation.start_child("wave")
    assert isolated(eval, "'wave' in __import__('sys').modules", seconds=60)


def test_a_child_that_has_long_been_idle_is_ended_and_the_next_call_starts_another(monkeypatch):
    monkeypatch.setattr(isolation, "IDLE_SECONDS", 0.2)
    child = isolation.Child()
    child.call(os.getpid, seconds=60)
    child.call(time.sleep, 0.5, seconds=60)  # a call that outlasts that time is not cut off
    first = child.call(os.getpid, seconds=60)
    eventually(lambda: not Path(f"/proc/{first}").exists())
    assert child.call(os.getpid, seconds=60) != first
