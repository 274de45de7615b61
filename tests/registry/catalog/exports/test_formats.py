import io
import zipfile

import audformat
import mlcroissant
import numpy as np
import pandas as pd
import pyarrow.parquet
import pytest
import soundfile
from django.core.management import call_command

from analysis.features import egemaps
from registry.catalog import tables
from registry.intake.owners import owner_actions
from tests.support.corpora import (
    ELIGIBLE,
    speech,
)
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

OPEN = {"audio_access": "open", "table_access": "open"}


@pytest.fixture
def corpus(owner, reviewer, monkeypatch):
    monkeypatch.setattr("registry.core.storage.ROWS_AT_ONCE", 3)
    return published(
        owner, reviewer, facts=ELIGIBLE | {"licence": "CC-BY-4.0", "year": 2020}, **OPEN
    )


@pytest.fixture
def export(client, corpus, tmp_path):
    def unpacked(kind):
        content = client.get(f"/api/v1/corpora/simulated/export/{kind}/").getvalue()
        zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / kind)
        assert "non-commercial" in (tmp_path / kind / "LICENCE.txt").read_text()
        return tmp_path / kind

    return unpacked


def test_parquet_holds_the_features_and_their_terms(client, corpus):
    table = pyarrow.parquet.read_table(
        io.BytesIO(client.get("/api/v1/corpora/simulated/export/parquet/").getvalue())
    )
    np.testing.assert_array_equal(
        table.to_pandas()[egemaps.names()], tables.features(corpus.version.data)
    )
    assert table["speaker"].to_pylist() == ["01", "01", "02", "02"]
    assert b"CC-BY-4.0" in table.schema.metadata[b"licence"]


def test_audformat_loads_its_export_with_the_audio(export, corpus):
    folder = export("audformat")
    database = audformat.Database.load(str(folder), load_data=True)
    files = database["files"].df
    assert files[["original_file", "speaker", "emotion"]].iloc[2].tolist() == [
        "c.wav",
        "02",
        "anger",
    ]
    assert (database.languages, database.license) == (["eng"], "CC-BY-4.0")
    np.testing.assert_allclose(
        database["features"].df, tables.features(corpus.version.data), rtol=1e-6
    )
    np.testing.assert_allclose(soundfile.read(folder / files.index[2])[0], speech(2), atol=1e-4)


def test_audformat_has_no_audio_where_only_the_rows_are_open(export, corpus, owner):
    owner_actions.set_access(
        corpus, by=owner, audio_access="never", table_access="open", agreement=""
    )
    assert not list(export("audformat").rglob("*.flac"))


def test_mlcroissant_validates_its_export_and_reads_the_records(export, corpus):
    dataset = mlcroissant.Dataset(export("croissant") / "croissant.json")
    records = list(dataset.records("recordings"))
    assert not dataset.metadata.issues.errors
    assert [record["recordings/emotion"] for record in records] == [b"anger", b"neutral"] * 2
    pitches = [record[f"recordings/{egemaps.PITCH}"] for record in records]
    np.testing.assert_allclose(
        pitches, tables.features(corpus.version.data)[egemaps.PITCH], rtol=1e-6
    )


def test_codes_that_look_like_numbers_or_gaps_survive(client, owner, reviewer, tmp_path):
    facts = ELIGIBLE | {"languages": ["prs"], "countries": ["NA"]}
    published(owner, reviewer, facts=facts, **OPEN)
    for kind in ("audformat", "croissant"):
        content = client.get(f"/api/v1/corpora/simulated/export/{kind}/").getvalue()
        zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path)
    database = audformat.Database.load(str(tmp_path), load_data=True)
    record = next(iter(mlcroissant.Dataset(tmp_path / "croissant.json").records("recordings")))
    names = ["speaker", "country", "language"]
    expected = ["01", "NA", "prs"]
    assert (database["files"].df[names].iloc[0].tolist(), database.languages) == (expected, ["prs"])
    assert [record[f"recordings/{name}"].decode() for name in names] == expected


def test_a_filtered_export_has_those_rows_and_ends_with_the_newer_columns(client, corpus):
    reply = client.get("/api/v1/corpora/simulated/export/parquet/?emotion=anger&q=c")
    table = pd.read_parquet(io.BytesIO(reply.getvalue()))
    assert (table.file.tolist(), list(table)[98:]) == (["c.wav"], ["age", "official_split"])
    assert client.get("/api/v1/corpora/simulated/export/csv/?emotion=angr").status_code == 400


@pytest.mark.parametrize("kind", ["audformat", "croissant", "huggingface"])
def test_the_command_writes_what_the_site_gives(export, settings, tmp_path, kind):
    settings.ATLAS_HOME = tmp_path
    call_command("export_corpus", "simulated", "--format", kind, "--out", str(tmp_path / "out"))

    def contents(folder):
        return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.*")}

    assert contents(tmp_path / "out") == contents(export(kind))
