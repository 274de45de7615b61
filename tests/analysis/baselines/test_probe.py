import pytest

from analysis.baselines import probe
from analysis.baselines.protocol import SPEAKER_INDEPENDENT
from analysis.features import interspeech
from tests.support.baselines import quietly, simulated


def test_selection_keeps_what_tells_the_classes_apart_once_and_all_three_systems_learn_it():
    rows, features = simulated(features=20, effect=5)
    features["copy"] = features.mfcc0
    evaluations, selections = probe.evaluate(rows, features, SPEAKER_INDEPENDENT, quietly)
    assert all({"mfcc0", "mfcc1", "mfcc2"} <= set(own.names) for own in selections)
    assert not any("copy" in own.names for own in selections)
    assert [tested.result.uar > 0.9 for tested in evaluations] == [True] * 3


def test_without_a_feature_worth_cutting_the_commonest_class_is_predicted():
    rows, features = simulated()
    evaluations, _ = probe.evaluate(rows, features * 0, SPEAKER_INDEPENDENT, quietly)
    assert [tested.result.uar for tested in evaluations] == [1 / 3] * 3


def test_the_interspeech_set_has_6373_features_in_the_papers_domains():
    counts = {k: round(v * 6373) for k, v in probe.domain_shares(interspeech.names()).items()}
    assert counts == {"RASTA": 2700, "F0": 83, "MFCC": 1400, "spectral": 1600, "other": 590}


@pytest.mark.slow
def test_the_retest_loses_what_only_another_domain_knew():
    rows, features = simulated(effect=5)
    for names, is_lost in [(features.columns, False), ("jitter" + features.columns, True)]:
        _, details = probe.run(rows, features.set_axis(names, axis=1), quietly, fixed_splits=False)
        changes = [result.change.mean for result in details.retest]
        assert len(changes) == 6
        assert max(changes) < -0.5 if is_lost else set(changes) == {0}
