import io
import zipfile

import audformat
import datasets
import mlcroissant
import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

import prosody_atlas
from analysis.corpus.simulation import simulate_corpus
from registry.benchmarks.models import Score
from tests.support.corpora import wav
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

API = "/api/v1/corpora/simulated"
OPEN = {"audio_access": "open", "table_access": "open"}
# Numbers that could pass for places, what CSV guards, an accent, and one name in two folders.
NAMES = ["-a.wav", "zoë's.wav", "x/1.wav", "y/1.wav", *(f"{19 - n:06}.wav" for n in range(20))]


def spoken(seed):
    takes = list(simulate_corpus(seed, 4, 3, ("neutral", "anger")))
    rows = [(name, take.speaker, take.emotion) for name, take in zip(NAMES, takes, strict=True)]
    sheet = pd.DataFrame(rows, columns=["file", "speaker", "emotion"]).to_csv(index=False)
    clips = {name: wav(take.samples) for name, take in zip(NAMES, takes, strict=True)}
    return clips | {"sheet.csv": sheet}


def upload(client, table):
    file = SimpleUploadedFile("p.csv", table.to_csv(index=False).encode())
    return client.post("/corpora/simulated/scores/", {"table": file}, follow=True)


def test_the_names_of_every_export_join_with_the_splits_and_are_scored(
    live_server, client, owner, reviewer, tmp_path
):
    def fetched(address):
        return io.BytesIO(client.get(address).getvalue())

    def folder(address):
        zipfile.ZipFile(fetched(address)).extractall(path := tmp_path / str(hash(address)))
        return path

    def hugging_face(address):
        loaded = datasets.load_dataset(str(folder(address)), cache_dir=str(tmp_path / "cache"))
        rows = pd.concat(part.to_pandas() for part in loaded.values())
        return rows.assign(audio=[audio["path"] for audio in rows.audio])

    published(owner, reviewer, spoken(0), **OPEN)
    # The same names with other labels must not be mixed in.
    other = spoken(1)
    other["sheet.csv"] = other["sheet.csv"].replace("anger", "sadness")
    published(owner, reviewer, other, "other", **OPEN)
    client.force_login(owner)

    splits_csv = pd.read_csv(fetched(f"{API}/splits/"))
    splits = pd.read_parquet(fetched(f"{API}/splits.parquet"))
    both = "corpus=simulated&corpus=other"
    database = audformat.Database.load(str(folder(f"{API}/export/audformat/")), load_data=True)
    files = database["files"].df.reset_index()
    croissant = mlcroissant.Dataset(folder(f"{API}/export/croissant/") / "croissant.json")
    records = pd.DataFrame(croissant.records("recordings"))
    decoded = records[["recordings/file", "recordings/emotion"]].map(bytes.decode)
    decoded.columns = ["file", "emotion"]
    one, combined = (
        hugging_face(address)
        for address in (f"{API}/export/huggingface/", f"/api/v1/combined.huggingface.zip?{both}")
    )
    cached = prosody_atlas.load_audio(live_server.url, ["simulated", "other"], cache=tmp_path)
    # Each has its rows, the column that names them, and the column of the splits to join it with.
    exports = {
        "CSV": (
            pd.read_csv(folder(f"{API}/export/csv/") / "simulated.csv"),
            "file",
            splits_csv.file,
        ),
        "Parquet": (pd.read_parquet(fetched(f"{API}/export/parquet/")), "file", splits.file),
        "audformat": (files, "file", splits_csv["clip"]),
        "audformat's own names": (files, "original_file", splits.file),
        "Croissant": (decoded, "file", splits.file),
        "Hugging Face": (one, "file", splits.file),
        "Hugging Face's audio": (one, "audio", splits["clip"]),
        "combined CSV": (
            pd.read_csv(fetched(f"/api/v1/combined.csv?{both}")),
            "file",
            splits_csv.file,
        ),
        "combined Parquet": (
            pd.read_parquet(fetched(f"/api/v1/combined.parquet?{both}")),
            "file",
            splits.file,
        ),
        "combined Hugging Face": (combined, "file", splits.file),
        "load_audio": (cached, "file", splits.file),
        "load_audio's paths": (cached, "audio", splits["clip"]),
    }
    for name, (rows, key, in_splits) in exports.items():
        own = rows[rows.corpus == "simulated"] if "corpus" in rows else rows
        names = own[key].str.replace(r".*/(?=audio/clip-)", "", regex=True)
        labels = dict(zip(in_splits, splits.emotion, strict=True))
        assert dict(zip(names, own.emotion, strict=True)) == labels, name

        table = rows.filter([key, "corpus"]).assign(prediction=rows.emotion)
        result = upload(client, table).context["score"].result
        assert (result.uar, result.recordings) == (1, 24), name
        body = {"predictions": table.rename(columns={key: "file"}).to_dict("records")}
        [result] = client.post(f"{API}/scores/", body, "application/json").json()["results"]
        assert (result["uar"], result["recordings"]) == (1, 24), name

    whole_tables = [
        files.assign(prediction=files.emotion),
        cached.assign(prediction=cached.emotion),
        records[["recordings/file"]].assign(prediction=decoded.emotion),  # as b'a.wav'
    ]
    assert [upload(client, table).context["score"].result.uar for table in whole_tables] == [1] * 3


@pytest.mark.parametrize("folder", ["", "/home/me/.cache/prosody-atlas/0a1b/"])
def test_a_numbered_clip_of_an_earlier_export_is_not_taken_for_a_file_of_that_name(
    client, owner, reviewer, folder
):
    published(owner, reviewer, spoken(0), **OPEN)
    client.force_login(owner)
    numbered = [f"{folder}audio/{position:06}.flac" for position in range(24)]
    table = pd.DataFrame({"file": numbered, "prediction": "anger"})
    assert "Use that export’s column original_file" in upload(client, table[:20]).text
    assert not Score.objects.exists()
    assert upload(client, table.assign(original_file=NAMES)).context["score"].result.uar == 0.5
