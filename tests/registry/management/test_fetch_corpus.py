import hashlib
import io
import threading
import zipfile
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from django.core.management import CommandError, call_command

from registry.catalog.models import Corpus
from registry.management.fetching import DOWNLOADS
from tests.support.corpora import clips, zipped

RAVDESS = zipped(clips("Actor_01/03-01-01-01-01-01-01.wav", "Actor_02/03-01-05-01-01-01-02.wav"))


class Publisher(BaseHTTPRequestHandler):
    def do_GET(self):
        server, asked = self.server, self.headers["Range"]
        server.asked.append(asked)
        first = int(asked[6:-1]) if asked and server.takes_ranges else 0
        self.send_response(206 if first else 200)
        self.send_header("Content-Length", len(server.content) - first)
        self.end_headers()
        self.wfile.write(server.content[first : server.breaks_at])


@pytest.fixture
def publisher(registry, settings, tmp_path, monkeypatch):
    settings.ATLAS_HOME = tmp_path
    with HTTPServer(("127.0.0.1", 0), Publisher) as server:
        server.content, server.breaks_at, server.takes_ranges, server.asked = (
            RAVDESS,
            None,
            True,
            [],
        )
        for name, download in DOWNLOADS.items():
            local = replace(download, url=f"http://127.0.0.1:{server.server_port}/{name}.zip")
            md5 = download.md5 and hashlib.md5(RAVDESS).hexdigest()
            monkeypatch.setitem(DOWNLOADS, name, replace(local, md5=md5))
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.mark.slow
@pytest.mark.parametrize("takes_ranges", [True, False])
def test_a_broken_download_goes_on_and_is_imported(publisher, capsys, takes_ranges):
    publisher.breaks_at, publisher.takes_ranges = 20_000, takes_ranges
    with pytest.raises(CommandError, match="Run the command again"):
        call_command("fetch_corpus", "RAVDESS")
    publisher.breaks_at = None
    call_command("fetch_corpus", "ravdess", "--approve", "--no-refit")

    corpus = Corpus.objects.held().get()
    assert publisher.asked == [None, "bytes=20000-"]
    assert (corpus.slug, corpus.version.holding.n_recordings, corpus.audio_access) == (
        "ravdess",
        2,
        "never",
    )
    assert "CC BY-NC-SA 4.0" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["emo-db", "nemo"])
def test_a_download_that_is_not_the_published_one_is_deleted(publisher, tmp_path, name):
    publisher.content = zipped({"other": "content"})
    with pytest.raises(CommandError, match="does not match"):
        call_command("fetch_corpus", name)
    assert list((tmp_path / "downloads").iterdir()) == []


def test_nemo_is_verified_by_its_commit(publisher, capsys):
    with zipfile.ZipFile(
        file := io.BytesIO(zipped(clips("nEMO/samples/KD0_anger_1.wav"))), "a"
    ) as archive:
        archive.comment = DOWNLOADS["nemo"].commit.encode()
    publisher.content = file.getvalue()
    call_command("fetch_corpus", "nemo")
    assert "nEMO is submitted for review" in capsys.readouterr().out
