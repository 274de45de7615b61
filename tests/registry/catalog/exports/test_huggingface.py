import io
import zipfile

import datasets
import numpy as np
import pandas as pd
import pytest
import soundfile

import prosody_atlas
from registry.intake.owners import owner_actions
from tests.support.corpora import (
    four_clips,
    rated_corpus,
    speech,
)
from tests.support.pipeline import published

pytestmark = pytest.mark.slow

OPEN = {"audio_access": "open", "table_access": "open"}


def test_datasets_loads_the_audio_with_its_splits_classes_and_ratings(
    client, owner, reviewer, tmp_path
):
    corpus = published(owner, reviewer, {"c.zip": rated_corpus(0, 6)}, **OPEN)
    content = client.get("/api/v1/corpora/simulated/export/huggingface/").getvalue()
    zipfile.ZipFile(io.BytesIO(content)).extractall(tmp_path / "export")
    loaded = datasets.load_dataset(str(tmp_path / "export"), cache_dir=str(tmp_path / "cache"))
    assert loaded["train"].features["label"].names == ["neutral", "anger", "sadness"]
    assert loaded["train"].features["audio"].sampling_rate == 16000
    rows = pd.concat({name: part.to_pandas() for name, part in loaded.items()}).reset_index(0)
    splits = pd.read_csv(io.BytesIO(client.get("/api/v1/corpora/simulated/splits/").getvalue()))
    assert rows.set_index("file").level_0.to_dict() == splits.set_index("file").holdout.to_dict()
    row = rows.iloc[0]
    recording = corpus.version.data.recordings.get(file=row.file)
    assert (row.audio["bytes"], row.speaker) == (recording.audio.read(), recording.speaker.code)
    assert loaded["train"].features["label"].int2str(int(row.label)) == recording.emotion
    assert len(row.ratings) == recording.ratings.count() > 0


def test_audio_that_was_closed_when_it_was_replaced_stays_closed(client, owner, reviewer):
    published(owner, reviewer, table_access="open")
    published(owner, reviewer, four_clips(9), **OPEN)
    address = "/api/v1/combined.huggingface.zip?corpus=simulated"
    assert [client.get(f"{address}.{number}").status_code for number in (1, 2)] == [403, 200]


def test_a_corpus_alone_keeps_its_own_split_and_its_raters_labels(client, owner, reviewer):
    sheet = "file,speaker,split\na.wav,1,train\nb.wav,1,train\nc.wav,2,test\nd.wav,2,test\n"
    votes = "".join(
        f"{f}.wav,{n},{e}\n"
        for f, e in zip("abcd", ["sad", "angry"] * 2, strict=True)
        for n in "xy"
    )
    files = four_clips() | {"sheet.csv": sheet, "votes.csv": "file,rater,emotion\n" + votes}
    published(owner, reviewer, files, **OPEN)
    content = client.get("/api/v1/combined.huggingface.zip?corpus=simulated").getvalue()
    test = pd.read_parquet(
        io.BytesIO(zipfile.ZipFile(io.BytesIO(content)).read("data/test.parquet"))
    )
    assert test[["file", "emotion", "label"]].to_numpy().tolist() == [
        ["c.wav", "sadness", 1],
        ["d.wav", "anger", 0],
    ]


def test_a_notebook_loads_audio_once_and_only_what_is_open(live_server, owner, reviewer, tmp_path):
    def load(*corpora):
        return prosody_atlas.load_audio(live_server.url, corpora, cache=tmp_path, emotion="anger")

    corpus = published(owner, reviewer, **OPEN)
    rows = load("simulated").sort_values("file")
    assert rows.speaker.tolist() == ["simulated/01", "simulated/02"]
    np.testing.assert_allclose(soundfile.read(rows.audio.iloc[1])[0], speech(2), atol=1e-4)
    published(owner, reviewer, slug="other", table_access="open")
    with pytest.raises(prosody_atlas.InputError, match="not open to you: other"):
        load("simulated", "other")
    owner_actions.set_access(corpus, by=owner, audio_access="never")
    pd.testing.assert_frame_equal(load("simulated.1").sort_values("file"), rows)
