import pandas as pd
import pytest

from registry.core import storage
from registry.features.corpus_data import of_version
from registry.intake.corpus_data import of_draft
from tests.support.corpora import four_clips
from tests.support.pipeline import publish, submitted

SHEETS = {
    "speakers.csv": "speaker,dialect\n01,north\n02,south\n",
    "ratings.csv": "file,rater,emotion\nb.wav,r1,neutral\na.wav,r1,fear\na.wav,r2,anger\n",
}


@pytest.mark.slow
def test_a_published_version_gives_what_its_draft_gave(owner, reviewer):
    submission = submitted(owner, four_clips() | SHEETS)
    assert of_draft(submission).features.isna().all(axis=None)  # none are extracted yet
    version = of_version(publish(submission, reviewer).version)
    draft = of_draft(submission)

    shared = draft.rows.columns.intersection(version.rows.columns)
    assert {"file", "speaker", "emotion", "audio", "checksum", "flags"} <= set(shared)
    pd.testing.assert_frame_equal(draft.rows[shared], version.rows[shared])
    pd.testing.assert_frame_equal(draft.features, version.features)
    assert draft.features.notna().all(axis=None)
    assert version.rows.original_rate.tolist() == [16000] * 4
    assert len(draft.ratings) == 3
    assert draft.ratings.to_dict() == version.ratings.to_dict()
    assert draft.speaker_extras["02"] == {"dialect": "south"}
    for name in ("facts", "counts", "extraction", "speaker_extras", "clips"):
        assert getattr(draft, name) == getattr(version, name), name


def test_a_draft_that_was_checked_before_rates_were_kept_is_published_without(owner, reviewer):
    submission = submitted(owner, four_clips())
    earlier = storage.read_table(submission.tables["recordings"]).drop(columns="original_rate")
    name = storage.save_table(f"{submission.folder}/checked", earlier)
    submission.change(tables=submission.tables | {"recordings": name})
    assert of_version(publish(submission, reviewer).version).rows.original_rate.isna().all()
