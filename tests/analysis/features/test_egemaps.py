from types import SimpleNamespace

import numpy as np
import opensmile
import pandas as pd
import pytest

from analysis.base.errors import InputError
from analysis.features import egemaps
from tests.support.corpora import speech, wav


def test_the_contour_of_a_glide_follows_it():
    hertz = np.linspace(120, 240, 16000)
    contour = pd.DataFrame(egemaps.pitch_contour(wav(np.cumsum(hertz / 16000) % 1 * 0.5 - 0.25)))
    assert len(contour) > 80
    np.testing.assert_allclose(contour.hertz, 120 + 120 * (contour.seconds + 0.03), rtol=0.04)


def features(copy):
    return pd.Series(egemaps.extract(copy.read_bytes()), egemaps.names())


@pytest.mark.slow
def test_segments_are_counted_beyond_a_thousand(standardised):
    time = np.arange(3200) / 16000
    syllable = np.where(time < 0.1, 0.3 * (time * 150 % 1 - 0.5), 0)
    found = features(standardised(wav(np.tile(syllable, 1200))))
    assert found.VoicedSegmentsPerSec == pytest.approx(5, abs=0.01)


@pytest.mark.slow
def test_emodb_gives_the_reference_features(shared, standardised):
    expected = pd.read_csv(shared / "features/emodb.csv", index_col="file")[::6]
    for name, row in expected.iterrows():
        found = features(standardised((shared / "corpora/emodb" / name).read_bytes()))
        np.testing.assert_allclose(found, row[found.index].astype(float), rtol=1e-5, atol=1e-7)


def test_a_clip_under_60_ms_has_no_features_and_noise_has_no_voice(standardised):
    assert features(standardised(wav(speech()[2000:2900]))).isna().all()
    noise = features(standardised(wav(np.random.default_rng(0).normal(scale=0.05, size=16000))))
    assert egemaps.is_unvoiced(noise)
    assert not egemaps.is_unvoiced(features(standardised(wav(speech()))))


def test_an_install_under_a_path_that_opensmile_cannot_use_says_so(monkeypatch):
    monkeypatch.setattr(
        egemaps, "find_spec", lambda _: SimpleNamespace(origin="/home/zoë/opensmile")
    )
    with pytest.raises(InputError, match="only ASCII"):
        egemaps.check_installation()


@pytest.mark.parametrize("name", egemaps.FEATURE_SETS)
def test_the_listed_names_are_those_of_opensmile_in_its_order(name):
    smile = opensmile.Smile(opensmile.FeatureSet[name], opensmile.FeatureLevel.Functionals)
    assert egemaps.names(name) == smile.feature_names
