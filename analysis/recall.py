"""The unweighted average recall (UAR), for the mapping models and the baselines alike."""

import numpy as np


def uar(confusion: np.ndarray) -> np.ndarray:
    """Over the last two axes, which count (true, predicted), and the classes that occur."""
    support = confusion.sum(axis=-1)
    recalls = np.diagonal(confusion, axis1=-2, axis2=-1) / np.maximum(support, 1)
    return recalls.sum(axis=-1) / (support > 0).sum(axis=-1)
