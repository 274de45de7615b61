import pandas as pd
import pytest

from analysis.baselines import representations
from analysis.features import egemaps
from tests.support.baselines import quietly, simulated

pytestmark = pytest.mark.slow


def test_what_only_a_corpus_has_helps_with_its_new_speakers_and_not_with_a_new_corpus():
    parts = [simulated(6, features=88, seed=seed) for seed in range(3)]
    rows = pd.concat(
        [own for own, _ in parts], keys=list("abc"), names=["corpus", None]
    ).reset_index(0)
    rows = rows.assign(speaker=rows.corpus + rows.speaker).reset_index(drop=True)
    noise = pd.concat([own for _, own in parts], ignore_index=True)
    own_signs = pd.get_dummies(rows.corpus + rows.label, dtype=float)
    views = {"features": noise.set_axis(egemaps.names(), axis=1), "embedding": own_signs}
    speakers, corpora = representations.compare(representations.common_ground(rows), views, quietly)
    assert [one.input for one in speakers.inputs] == ["factors", "features", "embedding"]
    assert (speakers.chance, speakers.inputs[2].uar) == pytest.approx((1 / 3, 1))
    assert speakers.inputs[2].over_factors.is_clear
    assert all(abs(one.uar - 1 / 3) < 0.08 for one in corpora.inputs)
