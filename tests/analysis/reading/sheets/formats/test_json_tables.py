import io
import json

import pandas as pd
import pytest

from analysis.base.errors import InputError
from tests.support.corpora import SHEET, clips, four_clips
from tests.support.sheets import (
    FOUR_FILES,
    ONE_SPEAKER,
    TWO_ANNOTATIONS,
    TWO_RECORDINGS,
    annotations_of,
    as_rows,
)


def lines(entries):
    return "".join(json.dumps(entry) + "\n" for entry in entries)


MANIFESTS = {
    "manifest.json": lines(
        {"audio_filepath": f"/data/{f}.wav", "speaker": who, "gender": sex, "emotion": emotion}
        for f, who, sex, emotion in TWO_RECORDINGS
    ),
    "metadata.jsonl": lines(
        {"file_name": f"{f}.wav", "speaker_id": who, "sex": sex, "label": emotion}
        for f, who, sex, emotion in TWO_RECORDINGS
    ),
    "train.json": json.dumps(
        {
            f: {"wav": f"{{data_root}}/{f}.wav", "spk_id": who, "gender": sex, "emo": emotion}
            for f, who, sex, emotion in TWO_RECORDINGS
        }
    ),
}


@pytest.mark.parametrize("name", MANIFESTS)
def test_a_manifest_is_a_sheet(check, name):
    assert (
        annotations_of(check(clips("a.wav", "b.wav") | {name: MANIFESTS[name]})) == TWO_ANNOTATIONS
    )


class TestJson:
    LABELS = pd.DataFrame({"file": ["a.wav", "b.wav"], "emotion": ["angry", "sad"]})

    @pytest.mark.parametrize(
        "shape",
        [
            {"a.wav": [{"emotion": "angry"}], "b.wav": [{"emotion": "sad"}]},
            {"a.wav": {"emotion": "angry"}, "b.wav": {"emotion": "sad"}},
            {"a.wav": "angry", "b.wav": "sad"},
            {"files": LABELS.to_dict("records")},
            {"data": LABELS.to_dict("records")},
            LABELS.to_dict("records"),
            LABELS.to_dict("list"),
            LABELS.to_dict("index"),
            LABELS.to_dict(),
        ],
    )
    def test_each_usual_shape_gives_the_same_recordings(self, check, shape):
        outcome = check({"labels.json": json.dumps(shape, indent=2)}, constants=ONE_SPEAKER)
        assert outcome.said() == ""
        assert outcome.column("emotion") == {"a.wav": "anger", "b.wav": "sadness"}

    @pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
    def test_lines_may_end_in_any_way(self, end):
        assert as_rows("s.jsonl", f'{{"file": "a"}}{end}{{"file": "b"}}') == [
            ["file"],
            ["a"],
            ["b"],
        ]

    def test_lists_under_the_parts_of_a_split_keep_their_part(self):
        shape = {"train": [{"file": "a"}], "dev": [{"file": "b"}]}
        assert as_rows("s.json", json.dumps(shape)) == [
            ["split", "file"],
            ["train", "a"],
            ["dev", "b"],
        ]

    @pytest.mark.parametrize(
        ("text", "message"),
        [
            ('{"a.wav": ["angry", "sad"]}', "It is JSON, but not a table. Give a list of objects"),
            ("[1, 2]", "It is JSON, but not a table"),
            ('{\n "a.wav": {"emotion": "sad"},\n b}', "Line 3 is not valid JSON"),
            ('{"file": "\\ud800"}', "half of a Unicode character"),
        ],
    )
    def test_any_other_is_told_what_is_wrong(self, text, message):
        with pytest.raises(InputError, match=message):
            as_rows("s.json", text)


def test_json_lines_are_a_sheet(check):
    rows = pd.read_csv(io.StringIO(SHEET), dtype=str).to_dict("records")
    lines = "\n".join(json.dumps(row | {"tags": [1]}) for row in rows)
    outcome = check(FOUR_FILES | {"m.jsonl": f"\ufeff{lines}\n\n"})
    pd.testing.assert_frame_equal(
        outcome.rows.drop(columns="audio"), check(four_clips()).rows.drop(columns="audio")
    )
    assert '"tags"' in outcome.said()
    assert "Line 2 is not" in check(FOUR_FILES, {"m.jsonl": "{}\n[1]"}).said("error")
