"""Against a local server that answers as the repositories' documentation says."""

import hashlib
import io
import json
import zipfile
from importlib import import_module

import pyarrow.parquet
import pytest
from django.apps import apps
from django.core.management import CommandError, call_command
from django.db import connection

from analysis.base.errors import InputError
from analysis.reading.layouts import LAYOUTS, Download
from registry.catalog import licences, shipped
from registry.catalog.exports.formats import FORMATS
from registry.catalog.models import Corpus, Version
from registry.catalog.shipped import load_listings
from registry.installation import prepare
from registry.intake.models import State, Submission
from registry.intake.uploads import fetching, repositories
from tests.support.corpora import clips, zipped
from tests.support.file_server import serving_files
from tests.support.pipeline import publish, published, submitted, work

RAVDESS = zipped(clips("Actor_01/03-01-01-01-01-01-01.wav", "Actor_02/03-01-05-01-01-01-02.wav"))
MD5 = hashlib.md5(RAVDESS).hexdigest()
FILE = "/api/records/7/files/speech%20all.zip"


@pytest.fixture
def server(registry, settings, tmp_path, monkeypatch):
    settings.ATLAS_HOME = tmp_path
    download = Download(licence="CC-BY-ND-4.0", megabytes=1234, zenodo=7, file="speech all.zip")
    monkeypatch.setattr(fetching, "downloads", lambda: {"ravdess": download})
    with serving_files() as server:
        described = json.dumps({"checksum": f"md5:{MD5}", "size": len(RAVDESS)}).encode()
        server.answers = {FILE: described, f"{FILE}/content": RAVDESS}
        for name in ("ZENODO", "BOREALIS", "GITHUB"):
            monkeypatch.setattr(repositories, name, server.address)
        yield server


def test_the_licences_are_listed_without_a_download(capsys):
    call_command("fetch_corpus", "--list")
    said = capsys.readouterr().out
    assert said.count(" is licensed ") == 13
    assert "ravdess is licensed CC-BY-NC-SA-4.0. Its download is about 208 MB.\n" in said
    assert "nemo is licensed CC-BY-NC-SA-4.0.\n" in said


def test_each_download_names_one_licence_unless_its_publisher_gives_two():
    downloads = fetching.downloads()
    unclear = [slug for slug in downloads if not licences.read(downloads[slug].licence).url]
    assert unclear == ["turev-db"]


@pytest.mark.slow
def test_after_a_broken_download_all_are_imported_once(server, capsys):
    server.breaks_at = 20_000
    with pytest.raises(CommandError, match="The download stopped"):
        call_command("fetch_corpus", "RAVDESS")
    server.breaks_at = None
    for _ in range(2):
        call_command("fetch_corpus", "--all", "--no-refit")

    corpus = Corpus.objects.held().get()
    said = capsys.readouterr().out
    assert (corpus.slug, corpus.version.holding.n_recordings) == ("ravdess", 2)
    assert corpus.audio_access == "never"
    assert corpus.version.licence == "CC-BY-ND-4.0"
    assert said.startswith("ravdess is licensed CC-BY-ND-4.0")
    assert "It is here already" in said


@pytest.mark.slow
def test_the_button_shows_the_licence_and_its_corpus_waits_for_review(server, reviewer, client):
    load_listings()
    client.force_login(reviewer)
    page = client.get("/review/fetch/").text
    assert LAYOUTS["ravdess"].download.licence in page
    assert "about 1,234 MB" in page
    for _ in range(2):
        client.post("/review/fetch/", {"corpus": "ravdess"})
    work("benchmark")
    work()
    assert Submission.objects.get().state == State.SUBMITTED
    assert server.asked == [FILE, f"{FILE}/content"]


@pytest.mark.slow
def test_every_export_has_the_licence_of_the_download_even_after_the_listing_changes(
    server, reviewer, client, monkeypatch
):
    load_listings()
    fetching.request(["ravdess"], by=reviewer)
    work("benchmark")
    work()
    publish(Submission.objects.get(), reviewer)
    monkeypatch.setattr(shipped, "_digest", lambda row: f"later {row['slug']}")
    load_listings()

    client.force_login(reviewer)
    zips = [f"corpora/ravdess/export/{kind}/" for kind in FORMATS if kind != "parquet"]
    zips += [f"combined.{suffix}?corpus=ravdess" for suffix in ("zip", "huggingface.zip")]
    terms = {"LICENCE.txt", "README.md", "db.yaml", "croissant.json", "combined.csv"}
    contents = []
    for route in zips:
        with zipfile.ZipFile(io.BytesIO(client.get(f"/api/v1/{route}").getvalue())) as archive:
            names = terms.intersection(archive.namelist())
            assert "LICENCE.txt" in names
            contents += map(archive.read, names)
    for route in ("corpora/ravdess/export/parquet/", "combined.parquet?corpus=ravdess"):
        file = io.BytesIO(client.get(f"/api/v1/{route}").getvalue())
        contents.append(pyarrow.parquet.read_schema(file).metadata[b"licence"])
    assert len(contents) == 13
    for content in contents:
        assert b"CC-BY-ND-4.0" in content
        assert b"by-nc-sa" not in content.lower()


@pytest.mark.slow
@pytest.mark.parametrize(("folder", "licence"), [("", "CC-BY-NC-4.0"), ("OAF/", "CC-BY-NC-ND-4.0")])
def test_an_upgrade_gives_its_licence_only_to_what_was_fetched(reviewer, folder, licence):
    load_listings()
    files = clips(f"{folder}OAF_back_angry.wav", f"{folder}OAF_back_neutral.wav")
    published(reviewer, reviewer, files, slug="tess", facts={}, reading={"layout": "tess"})
    migration = import_module("registry.intake.migrations.0006_fetched_licences")
    migration.name_licences(apps, connection.schema_editor())
    versions = Corpus.objects.get(slug="tess").versions.order_by("number")
    assert [version.licence for version in versions] == ["CC-BY-NC-ND-4.0", licence]


@pytest.mark.slow
def test_an_upgrade_of_its_listing_does_not_outdate_a_corpus_under_review(reviewer):
    load_listings()
    Version.objects.filter(corpus__slug="savee").update(year=1999, shipped="earlier")
    submission = submitted(reviewer, slug="savee", facts={})
    prepare()
    assert publish(submission, reviewer).version.year == 1999
    prepare()
    assert Corpus.objects.get(slug="savee").version.year == 2011


def test_a_download_shows_its_size_before_the_first_byte_and_as_it_comes(server, tmp_path):
    content = bytes(2_000_000)
    described = {"checksum": f"md5:{hashlib.md5(content).hexdigest()}", "size": len(content)}
    server.answers = {FILE: json.dumps(described).encode(), f"{FILE}/content": content}
    shown = []
    repositories.fetch(fetching.downloads()["ravdess"], tmp_path, lambda *said: shown.append(said))
    assert shown[0] == (0, "Downloading: 0 kB of 2 MB")
    assert "Downloading: 1 MB of 2 MB" in dict(shown).values()
    assert shown[-1] == (1, "Downloading: 2 MB of 2 MB")


def test_a_download_past_the_limit_is_refused_before_it_begins(server, settings, tmp_path):
    settings.MAX_SUBMISSION_BYTES = 10_000
    with pytest.raises(InputError, match="limit of 10 kB"):
        repositories.fetch(fetching.downloads()["ravdess"], tmp_path, print)
    assert server.asked == [FILE]


@pytest.mark.slow
def test_a_download_that_is_not_the_published_one_is_deleted(server, tmp_path):
    server.answers[f"{FILE}/content"] = zipped({"other": "content"})
    with pytest.raises(CommandError, match="does not match"):
        call_command("fetch_corpus", "ravdess")
    assert list((tmp_path / "downloads/ravdess").iterdir()) == []


def test_a_dataset_s_files_stay_in_their_folder_and_are_fetched_once(server, tmp_path):
    files = [{"dataFile": {"id": n, "filename": f"../{n}.wav", "md5": MD5}} for n in (1, 2)]
    listing = "/api/datasets/:persistentId/?persistentId=doi:10.1/x"
    server.answers[listing] = json.dumps({"data": {"latestVersion": {"files": files}}}).encode()
    server.answers["/api/access/datafile/1"] = RAVDESS
    download = Download(licence="", borealis="10.1/x")
    folder = tmp_path / "files"
    with pytest.raises(InputError, match="403"):
        repositories.fetch(download, folder, print)
    server.answers["/api/access/datafile/2"] = RAVDESS
    repositories.fetch(download, folder, print)
    assert sorted(path.name for path in folder.iterdir()) == ["1.wav", "2.wav"]
    assert server.asked.count("/api/access/datafile/1") == 1


def test_an_archive_of_a_repository_is_verified_by_its_commit(server, tmp_path):
    with zipfile.ZipFile(file := io.BytesIO(RAVDESS), "a") as archive:
        archive.comment = b"right"
    server.answers |= {f"/a/b/archive/{name}.zip": file.getvalue() for name in ("right", "wrong")}
    with pytest.raises(InputError, match="does not match"):
        repositories.fetch(Download(licence="", github="a/b", commit="wrong"), tmp_path, print)
    path = repositories.fetch(Download(licence="", github="a/b", commit="right"), tmp_path, print)
    assert path.read_bytes() == file.getvalue()
