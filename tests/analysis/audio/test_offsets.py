from pathlib import Path

import numpy as np
import pytest
import soundfile

from analysis.audio.offsets import without_offset
from analysis.features import egemaps
from tests.support.corpora import wav
from tests.support.sounds import CLEAN, samples_of


@pytest.mark.parametrize("steps", [-1311, 100])
def test_a_shifted_clip_gets_the_features_of_the_clean_one(cut, steps):
    [clean] = cut(wav(CLEAN))
    [shifted] = cut(wav(CLEAN + np.int16(steps)))
    assert (clean.removed_offset, shifted.removed_offset) == (0, steps / 32768)
    np.testing.assert_array_equal(samples_of(clean), CLEAN)
    features = [egemaps.extract(Path(clip.copy).read_bytes()) for clip in (clean, shifted)]
    np.testing.assert_array_equal(*features)


def test_an_offset_below_the_noise_of_the_pauses_is_left_alone():
    samples, offset = without_offset(CLEAN + np.int16(10))
    assert offset == 0
    np.testing.assert_array_equal(samples, CLEAN + 10)


def test_silence_that_an_editor_added_neither_hides_an_offset_nor_gets_one():
    samples, _ = without_offset(np.pad(CLEAN + np.int16(500), 16000))
    np.testing.assert_array_equal(samples, np.pad(CLEAN, 16000))


def test_of_the_real_clips_of_emo_db_and_nemo_none_is_changed(shared):
    paths = [path for name in ("emodb", "nemo") for path in shared.glob(f"corpora/{name}/*/*.wav")]
    assert len(paths) == 339 + 307
    assert not any(without_offset(soundfile.read(path, dtype="int16")[0])[1] for path in paths)


@pytest.mark.parametrize(
    ("zeros", "is_padding"),
    [
        (np.s_[:159], False),
        (np.s_[:160], True),
        (np.s_[-160:], False),
        (np.s_[-161:], True),
        (np.s_[5000:5319], False),
        (np.s_[5000:5320], True),
    ],
)
def test_zeros_stay_zeros_only_if_they_are_long_enough_to_be_padding(zeros, is_padding):
    samples = np.random.default_rng(0).normal(500, 20, 16000).astype(np.int16)
    samples[zeros] = 0
    shifted, offset = without_offset(samples)
    assert set(shifted[zeros]) == {0 if is_padding else -offset * 32768}
    assert offset > 0
