import pytest

from analysis.baselines import emovome, forest


@pytest.fixture(autouse=True)
def small_models(monkeypatch):
    """The whole grids and forests have their own tests, and run in the browser's."""
    monkeypatch.setattr(emovome, "KERNELS", emovome.KERNELS[:1])
    monkeypatch.setattr(forest, "TREES", 15)
