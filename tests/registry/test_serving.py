"""With real processes: clients that stall, an odd data folder, and being stopped in mid-check."""

import os
import signal
import socket
import subprocess
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests

from registry import serving
from tests.support.client import Client
from tests.support.corpora import feature_table, speech, table_file, wav, zipped
from tests.support.processes import MANAGE, Installation, eventually

EXPORT = "/api/v1/combined.csv?corpus=large"


def stall(site, stack):
    """Ask for the export, and read only its status."""
    client = stack.enter_context(socket.socket())
    client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    client.settimeout(120)
    client.connect(("127.0.0.1", urlsplit(site.address).port))
    client.sendall(f"GET {EXPORT} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
    return client.recv(12)[-3:]


@pytest.mark.slow
def test_stalled_downloads_keep_no_page_waiting_and_give_up_their_places(atlas, tmp_path):
    (table := tmp_path / "t.csv").write_text(table_file(feature_table(rows=2500)))
    given = ["--slug", "large", "--set", "table_access=open", "--approve", "--no-refit"]
    atlas.run("import_corpus", table, *given)

    def status(path):
        return requests.get(site.address + path, timeout=120).status_code

    atlas.variables["MAX_DOWNLOADS"] = "101"
    with atlas.serving("--only-site") as site, ExitStack() as stalled:
        assert {stall(site, stalled) for _ in range(100)} == {b"200"}
        assert {status(path) for path in ("/health/", "/corpora/", "/corpora/large/")} == {200}
        assert requests.get(site.address + EXPORT, timeout=120).text.count("\n") == 2501
        eventually(lambda: stall(site, stalled) == b"200")
        assert (status(EXPORT), status("/health/")) == (503, 200)

    atlas.variables |= {"MAX_DOWNLOADS": "1", "DOWNLOAD_STALL_SECONDS": "1"}
    with atlas.serving("--only-site") as site, ExitStack() as stalled:
        assert stall(site, stalled) == b"200"
        eventually(lambda: status(EXPORT) == 200)


@pytest.mark.slow
def test_the_queue_stays_in_a_data_folder_of_any_name(tmp_path):
    atlas = Installation(tmp_path / "a?b;c#d%20e@f", {})
    (tmp_path / "t.csv").write_text(table_file(feature_table(rows=8)))
    atlas.run("import_corpus", "t.csv", "--slug", "t", "--approve", "--no-refit")
    assert {path.name for path in tmp_path.iterdir()} == {atlas.home.name, "t.csv"}
    assert (atlas.home / "queue.sqlite3").stat().st_size


HANGS = wav(speech()) + b"HANG"


@pytest.fixture
def left_behind(atlas, tmp_path):
    """The files in the temporary folder of processes whose decoder hangs."""
    (folder := tmp_path / "temporary").mkdir()
    hostile = Path(__file__).parents[1] / "support/hostile"
    atlas.variables |= {"TMPDIR": str(folder), "PYTHONPATH": str(hostile)}
    yield lambda: [path for path in folder.rglob("*") if path.is_file()]
    for environment in Path("/proc").glob("[0-9]*/environ"):
        with suppress(OSError):
            if f"TMPDIR={folder}\0".encode() in environment.read_bytes():
                os.kill(int(environment.parent.name), signal.SIGKILL)


@pytest.mark.slow
def test_ctrl_c_during_a_check_leaves_no_recording_in_the_temporary_folder(atlas, left_behind):
    with atlas.serving() as site:
        client = Client(site.address, atlas)
        client.api("POST", client.draft("x", {"a.wav": HANGS}) + "check/", json={})
        eventually(left_behind)
    assert left_behind() == []


@pytest.mark.slow
def test_a_command_removes_what_a_killed_one_left_and_nothing_in_use(atlas, left_behind, tmp_path):
    (tmp_path / "c.zip").write_bytes(zipped({"a.wav": HANGS}))
    with subprocess.Popen([*MANAGE, "check_corpus", "c.zip"], **atlas.place) as checking:
        eventually(left_behind)
        atlas.run("version")
        in_use = left_behind()
        checking.kill()
    assert in_use == left_behind() != []
    atlas.run("version")
    assert left_behind() == []


def follow(order):
    """Start a second page, and return an event that is set once it may begin."""
    has_begun = threading.Event()

    def page():
        with order.following():
            has_begun.set()

    threading.Thread(target=page, daemon=True).start()
    return has_begun


def test_a_page_waits_for_the_one_before_it(monkeypatch):
    monkeypatch.setattr(serving, "HEAD_START_SECONDS", 600)
    order = serving.HeadStarts()
    with order.following():
        has_begun = follow(order)
        assert not has_begun.wait(0.2)
    assert has_begun.wait(60)


def test_a_page_that_hangs_does_not_hold_up_the_next():
    order = serving.HeadStarts()
    with order.following():
        assert follow(order).wait(60)
