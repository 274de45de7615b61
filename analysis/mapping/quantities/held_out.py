"""Fourfold leave-speaker-out: how well a model, or a linear SVM, recognises new speakers."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.metrics import confusion_matrix, make_scorer
from sklearn.model_selection import GridSearchCV, GroupKFold
from sklearn.svm import LinearSVC

from analysis import factors
from analysis.errors import UnfittableError
from analysis.mapping.design import present_emotions
from analysis.mapping.formulas import FACTORS
from analysis.mapping.levels import groupings
from analysis.mapping.posterior import Posterior, probabilities
from analysis.mapping.results import FoldOutcome
from analysis.mapping.specification import FOLDS, Specification

COMPLEXITIES = (1e-5, 1e-4, 1e-3, 1e-2, 1e-1, 1)  # the paper's grid
MOST_DRAWS = 500
ROWS_AT_ONCE = 200


@dataclass(frozen=True)
class Fold:
    """Two score tables, both by the factors of the training speakers alone."""

    training: pd.DataFrame
    test: pd.DataFrame
    emotions: list[str]  # of the whole pool

    def confusion(self, predicted: np.ndarray) -> list[list[int]]:
        return confusion_matrix(self.test.emotion, predicted, labels=self.emotions).tolist()


def assign_folds(rows: pd.DataFrame, seed: int) -> np.ndarray:
    """Each row's fold. Speakers are dealt out in turn, corpus by corpus and sex by sex."""
    groups = groupings(rows)
    speakers = groups.drop_duplicates("speaker").sample(frac=1, random_state=seed)
    if len(speakers) < FOLDS:
        raise UnfittableError(f"It needs {FOLDS} speakers, and the pool has {len(speakers)}.")
    dealt = pd.Index(speakers.sort_values(["corpus", "sex"]).speaker)
    return dealt.get_indexer(groups.speaker) % FOLDS


def make_fold(
    specification: Specification, rows: pd.DataFrame, features: pd.DataFrame, number: int
) -> Fold:
    """`features` may be scores that were given, which cannot be solved again."""
    is_test = assign_folds(rows, specification.seed) == number
    try:
        present_emotions(rows.emotion[~is_test], specification.outcomes)
        if tuple(features.columns) != FACTORS:
            features = factors.solve(features[~is_test]).scores(features)
    except UnfittableError as error:
        raise UnfittableError(f"Too little is left without a fold’s speakers. {error}") from error
    scores, present = rows.assign(**features), set(rows.emotion)
    emotions = [name for name in specification.outcomes if name in present]
    return Fold(scores[~is_test], scores[is_test], emotions)


def classify(posterior: Posterior, scores: pd.DataFrame, seed: int) -> np.ndarray:
    """The emotion of highest mean probability. An unseen group is drawn from its population."""
    kept, random = posterior.thinned(MOST_DRAWS), np.random.default_rng(seed)
    levels, values = kept.design.levels, scores[list(FACTORS)].to_numpy()
    best = np.empty(len(scores), int)
    table = groupings(scores).reset_index(drop=True)
    for groups, cell in table.groupby([level.name for level in levels]):
        rows = cell.index.to_numpy()
        effects = [kept.effect(*pair, random) for pair in zip(levels, groups, strict=True)]
        mapping = np.sum(effects, axis=0)
        for block in np.split(rows, range(ROWS_AT_ONCE, len(rows), ROWS_AT_ONCE)):
            best[block] = probabilities(mapping, values[block]).mean(axis=0).argmax(axis=1)
    return np.array([kept.design.pivot, *kept.design.emotions])[best]


def support_vectors(fold: Fold) -> FoldOutcome:
    """C is chosen by leaving out speakers again, among the training ones."""
    training, speakers = fold.training, groupings(fold.training).speaker
    search = GridSearchCV(
        LinearSVC(dual=False),
        {"C": COMPLEXITIES},
        scoring=make_scorer(_mean_recall),
        cv=GroupKFold(FOLDS - 1),
        error_score="raise",
    )
    try:
        search.fit(training[list(FACTORS)], training.emotion.to_numpy(str), groups=speakers)
    except ValueError as error:
        raise UnfittableError("Too few speakers have several emotions to choose C.") from error
    predicted = search.predict(fold.test[list(FACTORS)])
    return FoldOutcome(confusion=fold.confusion(predicted), c=search.best_params_["C"])


def _mean_recall(intended: np.ndarray, predicted: np.ndarray) -> float:
    return pd.Series(intended == predicted).groupby(intended).mean().mean()
