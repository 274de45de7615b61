"""A request that cannot write says so. Linux's /dev/full fails each write as a full disk does."""

from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection

from registry.benchmarks.models import Score
from registry.pages.faults import FULL_DISK
from tests.support.corpora import feature_table, table_file
from tests.support.pipeline import published

TABLE = feature_table(rows=96)
TRUTH = TABLE[["file"]].assign(prediction=TABLE.emotion)


@pytest.fixture
def client(client, owner, reviewer):
    published(owner, reviewer, {"t.csv": table_file(TABLE)}, kind="table", table_access="open")
    client.force_login(owner)
    client.raise_request_exception = False
    return client


def score_on_the_page(client):
    table = SimpleUploadedFile("t.csv", TRUTH.to_csv(index=False).encode())
    return client.post("/corpora/simulated/scores/", {"table": table})


@pytest.mark.skipif(connection.vendor != "sqlite", reason="Only SQLite can be told to be full.")
def test_a_full_database_is_named_on_the_page_and_in_the_api(client):
    with connection.cursor() as cursor:
        cursor.execute("VACUUM")
        cursor.execute("PRAGMA max_page_count = 1")  # which it raises to the present size
    try:
        # The first scores may fit into pages that are there already.
        page = [score_on_the_page(client) for _ in range(5)][-1]
        kept = Score.objects.count()
        body = {"predictions": TRUTH.to_dict("records")}
        api = client.post("/api/v1/corpora/simulated/scores/", body, "application/json")
    finally:
        connection.close()
    assert page.status_code == api.status_code == 507
    assert FULL_DISK in page.text
    assert api.json() == {"detail": FULL_DISK}
    assert Score.objects.count() == kept
    assert score_on_the_page(client).status_code == 302


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="There is no /dev/full.")
def test_an_upload_without_room_for_its_temporary_file_is_named(client, settings, monkeypatch):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    with Path("/dev/full").open("wb", buffering=0) as full:
        monkeypatch.setattr("django.core.files.temp.NamedTemporaryFile", lambda **_: full)
        reply = score_on_the_page(client)
    assert reply.status_code == 507
    assert FULL_DISK in reply.text


def test_any_other_fault_keeps_its_own_page(client, settings, tmp_path):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = 0
    settings.FILE_UPLOAD_TEMP_DIR = tmp_path / "missing"
    reply = score_on_the_page(client)
    assert reply.status_code == 500
    assert "Something went wrong" in reply.text
