import numpy as np
import pandas as pd
import pytest

from analysis.features import summaries

pytestmark = pytest.mark.slow


def test_a_long_clip_has_a_row_of_176_features_for_each_window_that_is_not_silent():
    tone = np.sin(np.arange(64_000) * 2 * np.pi / 64).astype(np.float32)
    found = summaries.of_windows(np.concatenate([0.1 * tone, 0 * tone, 0.4 * tone]))
    features = pd.DataFrame(found, columns=summaries.names())
    assert features.shape == (2, 176)
    np.testing.assert_allclose(features["RMS, median"], np.array([0.1, 0.4]) / np.sqrt(2), 1e-3)
    assert summaries.of_windows(tone[:1000]).shape == (1, 176)
    assert summaries.of_windows(tone[:0]).shape == (0, 176)
