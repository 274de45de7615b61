import numpy as np
import pandas as pd
import pytest

from analysis.base.errors import UnfittableError
from analysis.baselines import emovome, feels, forest, probe, protocol
from analysis.baselines.protocol import SPEAKER_INDEPENDENT
from tests.support.baselines import quietly, results, simulated, uars

CLASSES = ["neutral", "anger", "sadness"]


def test_every_recording_is_tested_once_by_a_learner_that_never_heard_its_speaker():
    rows = simulated(speakers=20)[0]
    tested = []

    def learn(train, test):
        assert not set(train.speaker) & set(rows.speaker[test])
        tested.extend(test)
        return {"constant": np.full(len(test), "anger")}

    [result] = results(protocol.evaluate(rows, SPEAKER_INDEPENDENT, learn, quietly))
    assert (sorted(tested), result.uar) == (list(rows.index), result.chance)
    [(_, test)] = protocol.partitions(rows, "holdout")
    assert test.groupby("sex").speaker.nunique().to_dict() == {"female": 2, "male": 2}


def test_an_official_split_that_shares_speakers_is_named_as_leaky():
    rows = simulated(speakers=10)[0]
    for tested, name in [
        (rows.speaker == "p0", "official"),
        (rows.index % 2 == 0, "official_shared_speakers"),
    ]:
        split = rows.assign(official=np.where(tested, "test", "validation"))
        assert protocol.fixed_splits(split) == ["holdout", name]
        assert protocol.PROTOCOLS[name].leaky == (name != "official")


def test_a_class_of_one_speaker_is_left_out_and_a_corpus_of_one_refused():
    rows = simulated()[0]
    rows.loc[:9, "emotion"] = "pride"
    assert protocol.classes_of(protocol.labelled(rows, "emotion")) == CLASSES
    with pytest.raises(UnfittableError, match="one speaker"):
        protocol.labelled(rows[rows.speaker == "p1"], "emotion")


@pytest.mark.slow
def test_shuffled_labels_among_thousands_of_noise_features_land_at_chance(monkeypatch):
    monkeypatch.setattr(forest, "TREES", 20)
    rows, features = simulated(speakers=3, each=60, features=2000, effect=3)
    rows["label"] = np.random.default_rng(0).permutation(rows.label)
    found = uars(probe.run(rows, features, quietly, fixed_splits=False)[0])
    leaky = [found.pop((system, probe.LEAKY)) for system in probe.SYSTEMS]
    found |= uars(emovome.run_tuned(rows, features, SPEAKER_INDEPENDENT, quietly))
    found |= uars(feels.run(rows, features, quietly, fixed_splits=False)[0])
    error = np.sqrt(1 / 3 * 2 / 3 / len(rows))
    assert len(found) == 8
    assert all(abs(uar - 1 / 3) < 3 * error for uar in found.values()), found
    assert min(leaky) > 1 / 3 + 4 * error  # so this test would notice selection before the folds


def test_random_folds_take_each_speakers_own_habits_for_recognition():
    rows, features = simulated(speakers=12, features=40, habit=1)
    [honest], [leaky] = (
        results(emovome.run_plain(rows, features, name, quietly))
        for name in (SPEAKER_INDEPENDENT, "random_folds")
    )
    assert honest.uar_low < 1 / 3 < honest.uar_high
    assert (leaky.uar > 0.9, leaky.leaky, honest.leaky) == (True, True, False)


def test_ravdess_is_far_harder_with_speaker_folds_than_with_random_ones(shared):
    table = pd.read_csv(shared / "features/ravdess.csv", dtype={"speaker": str})
    rows = protocol.assign_splits(table.iloc[:, :-88].assign(age=np.nan), "ravdess")
    rows = protocol.labelled(rows, "emotion")
    [honest], [leaky] = (
        results(emovome.run_plain(rows, table.iloc[:, -88:], name, quietly))
        for name in (SPEAKER_INDEPENDENT, "random_folds")
    )
    assert (honest.uar, leaky.uar) == pytest.approx((0.48, 0.69), abs=0.03)
