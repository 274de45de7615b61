"""Simulated measures, set against SciPy's t tests and against the truth."""

import numpy as np
import pandas as pd
import pytest
from scipy import stats

from analysis.base.errors import UnfittableError
from analysis.comparison.within_speakers import EmotionMeans, comparable

SHIFTS = {"neutral": 0, "anger": 6, "sadness": -1}


def simulated(seed, speakers, clips, effect=1):
    random = np.random.default_rng(seed)
    rows = pd.MultiIndex.from_product(
        [[f"s{n}" for n in range(speakers)], SHIFTS, range(clips)],
        names=["speaker", "emotion", "take"],
    ).to_frame(index=False)
    voices = np.repeat(random.normal(30, 6, speakers), 3 * clips)
    ways = np.repeat(random.normal(0, 2 * (speakers > 1), 3 * speakers), clips)
    noise = random.normal(0, 1 + (rows.emotion == "anger"))
    values = {
        "pitch": voices + ways + effect * rows.emotion.map(SHIFTS) + noise,
        "level": random.normal(size=len(rows)),
    }
    return rows, pd.DataFrame(values)


def anger(rows, values):
    return EmotionMeans.of(comparable(rows)[0], values).difference("anger", ["neutral"])["pitch"]


def test_a_difference_over_speakers_has_the_paired_t_interval():
    rows, values = simulated(0, 8, 3)
    means = values.pitch.groupby([rows.speaker, rows.emotion]).mean().unstack()
    found = anger(rows, values)
    expected = stats.ttest_rel(means.anger, means.neutral).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected))


def test_a_difference_of_one_voice_has_welchs_standard_error():
    rows, values = simulated(0, 1, 12)
    takes = [values.pitch[rows.emotion == name] for name in ("anger", "neutral")]
    found = anger(rows, values)
    expected = stats.ttest_ind(*takes, equal_var=False).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.06)


def test_high_voices_that_lack_an_emotion_do_not_bias_it():
    rows, values = simulated(0, 60, 2)
    is_high = values.pitch.groupby(rows.speaker).transform("mean") > 32
    found = anger(rows[~(is_high & (rows.emotion == "neutral"))], values)
    assert found.low < 6 < found.high < 8


@pytest.mark.slow
@pytest.mark.parametrize(("speakers", "clips"), [(1, 6), (8, 2)])
def test_the_intervals_cover_and_labels_without_an_effect_seldom_differ(speakers, clips):
    covered = []
    chances = []
    contrasts = pd.DataFrame(np.eye(3) - 1 / 3, columns=list(SHIFTS))
    for seed in range(150):
        rows, values = simulated(seed, speakers, clips, effect=0)
        means = EmotionMeans.of(rows.drop(rows.index[seed % 3 :: 11]), values)
        covered.append(not means.difference("anger", ["neutral"])["pitch"].excludes_zero)
        chances.append(means.length(contrasts, pd.Series({"pitch": 1, "level": 1}))[1])
    assert 0.9 < np.mean(covered) < 0.99
    assert np.mean(np.array(chances) < 0.05) < 0.1


def test_an_emotion_that_cannot_be_compared_gets_its_reason():
    rows, _ = simulated(0, 6, 2)
    rows.loc[(rows.speaker == "s0") & (rows.emotion == "anger"), "emotion"] = "fear"
    rows.loc[rows.speaker == "s5", "emotion"] = "pride"
    kept, reasons = comparable(rows)
    assert set(kept.emotion) == set(SHIFTS)
    assert reasons["fear"].startswith("Only one of the speakers recorded it")
    assert reasons["pride"] == "None of its speakers also has one of the other labels."
    with pytest.raises(UnfittableError, match="a speaker with two labels"):
        comparable(rows.assign(speaker=rows.emotion))
