"""Train the plain eGeMAPS SVM on one corpus and test it on another."""

from typing import Any

import pandas as pd
from sklearn.preprocessing import StandardScaler

from analysis.baselines import protocol
from analysis.baselines.emovome import plain_svm
from analysis.baselines.scores import score
from analysis.errors import UnfittableError
from analysis.overlap import in_earlier_corpus

MOST_FOR_TRAINING = 5000

Labelled = tuple[pd.DataFrame, pd.DataFrame]  # rows, and their features


def run(source: Labelled, target: Labelled) -> dict[str, Any]:
    """Over the emotions that both have. Nothing adapts to the target, except in `rescaled`.

    There each corpus is standardised by itself: that uses the test recordings, not their labels.
    """
    (train, known), (test, new) = source, target
    shared = set(train.label) & set(test.label)
    if len(shared) < 2:
        raise UnfittableError("They share fewer than two emotions.")
    both = pd.concat([known.loc[train.index], new.loc[test.index]], keys=["source", "target"])
    if in_earlier_corpus(both.index.get_level_values(0), both).any():
        raise UnfittableError("They share recordings, and so speakers.")
    train = protocol.sample(train[train.label.isin(shared)], MOST_FOR_TRAINING)
    test = test[test.label.isin(shared)]
    known, new = known.loc[train.index], new.loc[test.index]
    rescaled = [StandardScaler().fit_transform(side) for side in (known, new)]

    def scored(known: Any, new: Any) -> dict[str, Any]:
        predicted = pd.Series(plain_svm(known, train.label, new), test.index)
        return score(test, predicted, protocol.classes_of(test))

    return scored(known, new) | {"rescaled": scored(*rescaled)}
