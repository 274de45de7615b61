import pandas as pd
import pytest

import prosody_atlas as atlas
from analysis.api.ratings import with_ratings
from analysis.corpus.collection import CorpusVersion
from analysis.corpus.data import CorpusData, Loaders

VOTES = pd.DataFrame(
    {"file": ["b.wav", "a.wav"], "listener": [7, 8], "response": ["sad", "none of these"]}
)
PEOPLE = pd.DataFrame({"listener": [7, 9], "country": ["Japan", "DE"], "age": [20.0, None]})


def corpus_of(*files):
    rows = pd.DataFrame({"file": files})
    return CorpusData(CorpusVersion(slug="c", name="C"), Loaders(rows=lambda: rows))


def test_a_frame_a_file_and_what_was_read_from_them_give_the_same_ratings(tmp_path):
    VOTES.to_csv(tmp_path / "votes.csv", index=False)
    read = atlas.read_ratings(VOTES)
    assert read[["file", "rater", "scale", "value"]].to_numpy().tolist() == [
        ["b.wav", "7", "emotion", "sadness"],
        ["a.wav", "8", "emotion", "none of these"],
    ]
    for source in (tmp_path / "votes.csv", tmp_path, read):
        pd.testing.assert_frame_equal(atlas.read_ratings(source), read)


def test_ratings_and_listeners_are_joined_to_a_corpus_by_its_files():
    corpus = corpus_of("wav/a.wav", "wav/b.wav")
    for people in (PEOPLE, atlas.read_listeners(PEOPLE)):
        rated = with_ratings(corpus, VOTES, people)
        assert rated.ratings[["position", "rater"]].to_numpy().tolist() == [[1, "7"], [0, "8"]]
        assert rated.listeners.to_dict("index") == {
            "7": {"language": "", "country": "JP", "sex": "", "age": 20}
        }


def test_ratings_of_other_recordings_are_warned_of_or_refused():
    with pytest.warns(UserWarning, match='Left out: 1 rating .*"b.wav"'):
        assert len(with_ratings(corpus_of("a.wav"), VOTES).ratings) == 1
    with pytest.raises(atlas.InputError, match="No rating names a single recording"):
        with_ratings(corpus_of("x/a.wav", "y/a.wav"), VOTES)


def test_a_table_of_something_else_is_refused():
    with pytest.raises(atlas.InputError, match="There are no ratings"):
        atlas.read_ratings(pd.DataFrame({"file": ["a.wav"], "speaker": ["x"]}))
    with pytest.raises(atlas.InputError, match="Nothing is said of any listener"):
        atlas.read_listeners(VOTES)


@pytest.mark.slow
def test_the_published_votes_of_crema_d_and_emotale_need_no_option(shared):
    crema = atlas.read_ratings(shared / "listeners/crema-d-votes.csv")
    assert crema.scale.value_counts().to_dict() == {"emotion": 68_568, "intensity": 7442}
    emotale = atlas.read_ratings(pd.read_csv(shared / "listeners/emotale-annotations.csv"))
    assert emotale.groupby(["rater", "scale"]).size().tolist() == [800] * 12
