import pandas as pd
import pytest

import prosody_atlas
from analysis.api.corpora import corpus_of_frame
from analysis.api.frame_groups import with_groups
from tests.support.corpora import feature_table, speech, wav, write_files


def grouped(table, by):
    return with_groups(corpus_of_frame(table, "Mine"), table, by).rows


def two_systems():
    return pd.concat(feature_table(seed, 16).assign(System=seed + 1.0) for seed in range(2))


def test_a_column_in_any_case_gives_the_groups_and_keeps_their_voices_apart():
    rows = grouped(two_systems(), "system")
    assert rows.group.tolist() == ["1"] * 16 + ["2"] * 16
    assert rows.speaker[[0, 16]].tolist() == ["1/p0", "2/p0"]


def test_a_usual_column_leaves_the_speakers_alone():
    rows = grouped(two_systems(), "gender")
    assert (set(rows.group), rows.speaker.nunique()) == ({"female", "male"}, 4)


@pytest.mark.parametrize(
    ("by", "message"),
    [("model", 'no column "model".*"emotion", "System"'), ("emotion", "within each group")],
)
def test_a_column_that_makes_no_groups_is_refused(by, message):
    with pytest.raises(prosody_atlas.InputError, match=message):
        prosody_atlas.report(two_systems(), by=by)


@pytest.mark.slow
def test_edits_that_were_taken_for_copies_count_once_the_table_gets_groups(tmp_path):
    files = {"a/v/sad_1.wav": wav(speech()), "b/v/sad_1.wav": wav(speech() / 2)}
    write_files(tmp_path, files | {"b/v/sad_2.wav": wav(speech() / 2)})
    table = prosody_atlas.extract(tmp_path, pattern="{speaker}/{emotion}_{_}")
    assert table["flags"].tolist() == ["", "duplicate", "duplicate"]
    rows = grouped(table.assign(system=table.file.str[0]), "system")
    assert rows["flags"].tolist() == ["", "", "duplicate"]

    table = prosody_atlas.extract(tmp_path, pattern="{tts}/{speaker}/{emotion}_{_}", by="tts")
    labels = ["speaker", "group", "flags"]
    pd.testing.assert_frame_equal(grouped(table, "tts")[labels], rows[labels])


def test_a_system_that_gives_one_sound_for_every_emotion_is_called_flat():
    neutral = feature_table(rows=32, emotions=("neutral",))
    table = pd.concat(neutral.assign(emotion=name) for name in ("neutral", "anger", "sadness"))
    table = table.assign(system="deaf", flags="duplicate")
    likeness = prosody_atlas.report(table, by="system").tables["likeness"]
    assert set(likeness.verdict) == {"flat"}
    assert set(likeness.query("emotion == 'all'").recordings) == {96}
