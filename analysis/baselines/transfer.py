"""Train the plain eGeMAPS SVM on one corpus and test it on another."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import pairwise_distances_argmin_min
from sklearn.preprocessing import StandardScaler

from analysis.baselines import protocol
from analysis.baselines.emovome import plain_svm
from analysis.baselines.scores import score
from analysis.errors import UnfittableError

MOST_FOR_TRAINING = 5000
# In standard deviations per feature. No two recordings of different real corpora come this close.
SAME_RECORDING = 0.1

Labelled = tuple[pd.DataFrame, pd.DataFrame]  # rows, and their features


def overlap(first: pd.DataFrame, second: pd.DataFrame) -> bool:
    """By features, since a table and the audio that it was made from share no checksum."""
    scaler = StandardScaler().fit(first)
    _, distances = pairwise_distances_argmin_min(scaler.transform(first), scaler.transform(second))
    return bool(distances.min() < SAME_RECORDING * np.sqrt(first.shape[1]))


def run(source: Labelled, target: Labelled) -> dict[str, Any]:
    """Over the emotions that both have. Nothing adapts to the target, except in `rescaled`.

    There each corpus is standardised by itself: that uses the test recordings, not their labels.
    """
    (train, known), (test, new) = source, target
    shared = set(train.label) & set(test.label)
    if len(shared) < 2:
        raise UnfittableError("They share fewer than two emotions.")
    if overlap(known.loc[train.index], new.loc[test.index]):
        raise UnfittableError("They share recordings, and so speakers.")
    train = protocol.sample(train[train.label.isin(shared)], MOST_FOR_TRAINING)
    test = test[test.label.isin(shared)]
    known, new = known.loc[train.index], new.loc[test.index]
    rescaled = [StandardScaler().fit_transform(side) for side in (known, new)]

    def scored(known: Any, new: Any) -> dict[str, Any]:
        predicted = pd.Series(plain_svm(known, train.label, new), test.index)
        return score(test, predicted, protocol.classes_of(test))

    return scored(known, new) | {"rescaled": scored(*rescaled)}
