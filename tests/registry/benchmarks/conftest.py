import pytest

from analysis.baselines import emovome, forest, protocol


@pytest.fixture(autouse=True)
def small_models(monkeypatch):
    """The whole grids, folds and forests have their own tests, and run in the browser's."""
    monkeypatch.setattr(emovome, "KERNELS", emovome.KERNELS[:1])
    monkeypatch.setattr(forest, "TREES", 15)
    monkeypatch.setattr(protocol, "FOLDS", 2)
    monkeypatch.setattr(protocol, "RANDOM_FOLDS", 2)
