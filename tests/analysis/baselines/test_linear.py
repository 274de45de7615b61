import numpy as np
import pytest

from analysis.baselines import linear, protocol
from analysis.baselines.protocol import NEW_SENTENCES, SPEAKER_INDEPENDENT
from tests.support.baselines import quietly, simulated

pytestmark = pytest.mark.slow


def test_the_probe_finds_an_effect_and_nothing_among_noise():
    found, none = (
        linear.evaluate(
            *simulated(12, features=100, effect=size), SPEAKER_INDEPENDENT, quietly
        ).result
        for size in (6, 0)
    )
    assert found.uar > 0.9
    assert abs(none.uar - 1 / 3) < 3 * np.sqrt(1 / 3 * 2 / 3 / none.recordings)


def test_sentences_that_give_their_emotion_away_do_not_help_with_new_ones():
    rows, features = simulated(8, each=60, features=40)
    sentence = np.arange(len(rows)) % 60
    features += 3 * np.random.default_rng(1).normal(size=(60, 40))[sentence]
    rows = protocol.assign_splits(rows.assign(sentence=sentence.astype(str)), "simulated")
    assert protocol.further_folds(rows) == [NEW_SENTENCES]
    pairs = protocol.partitions(rows, NEW_SENTENCES)
    assert sorted(place for _, test in pairs for place in test.index) == list(rows.index)
    for train, test in pairs:
        assert not {*train.speaker, *train.sentence} & {*test.speaker, *test.sentence}
    known, new = (
        linear.evaluate(rows, features, name, quietly).result
        for name in (SPEAKER_INDEPENDENT, NEW_SENTENCES)
    )
    assert (known.uar > 0.8, new.uar < 0.5) == (True, True)
