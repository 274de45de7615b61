"""The one protocol. A learner sees the training rows, and of the test rows only which they are."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analysis import splits
from analysis.baselines.scores import by_group, score
from analysis.emotions import in_order
from analysis.errors import UnfittableError
from analysis.ratings import LEVELS

SEED = 0
FOLDS, RANDOM_FOLDS = 5, 10
FEWEST_RECORDINGS, FEWEST_OF_A_CLASS, MOST_CLASSES = 20, 5, 20

# From the training rows and the test rows' index, a column of predictions for each system.
Learner = Callable[[pd.DataFrame, pd.Index], dict[str, np.ndarray]]
Progress = Callable[[float], None]


@dataclass(frozen=True)
class Protocol:
    title: str
    column: str  # of `assign_splits`
    leaky: bool = False


SPEAKER_INDEPENDENT = "speaker_independent"
PROTOCOLS = {
    SPEAKER_INDEPENDENT: Protocol("speaker folds", "speaker_fold"),
    "holdout": Protocol("80/20 split of speakers", "holdout"),
    "official": Protocol("official split", "official"),
    "official_shared_speakers": Protocol("official split, which shares speakers", "official", True),
    "random_folds": Protocol("random folds, which share speakers", "random_fold", True),
    "selection_before_folds": Protocol(
        "the paper’s: selection first, random folds", "random_fold", True
    ),
}


def assign_splits(recordings: pd.DataFrame, corpus: str) -> pd.DataFrame:
    """Add the named splits to rows with `file`, `speaker`, `sex` and `emotion`."""
    sexes = recordings.groupby("speaker").sex.first()
    by_file = splits.deal(recordings.set_index("file").emotion, RANDOM_FOLDS, corpus, SEED)
    return recordings.assign(
        speaker_fold=recordings.speaker.map(splits.deal(sexes, FOLDS, corpus, SEED)),
        holdout=recordings.speaker.map(splits.split_speakers(sexes, corpus, SEED)),
        random_fold=by_file.to_numpy(),
    )


def sample(rows: pd.DataFrame, most: int) -> pd.DataFrame:
    """At most so many rows, always the same, in their order."""
    if len(rows) <= most:
        return rows
    return rows.loc[splits.draws(rows.index, "sample", SEED).nsmallest(most).index.sort_values()]


def labelled(recordings: pd.DataFrame, target: str) -> pd.DataFrame:
    """The rows of classes that can be learnt from one speaker and tested on another."""
    rows = recordings.assign(label=recordings[target])[recordings[target].fillna("") != ""]
    sizes = rows.groupby("label").speaker.agg(["size", "nunique"])
    fit = sizes[(sizes["size"] >= FEWEST_OF_A_CLASS) & (sizes["nunique"] > 1)]
    rows = rows[rows.label.isin(fit["size"].nlargest(MOST_CLASSES).index)]
    if recordings.speaker.nunique() == 1:
        raise UnfittableError("It has one speaker, so no other is left to test on.")
    if len(fit) < 2 or len(rows) < FEWEST_RECORDINGS:
        raise UnfittableError(
            f"It needs {FEWEST_RECORDINGS} usable recordings in two or more classes, each with "
            f"{FEWEST_OF_A_CLASS} recordings and two speakers."
        )
    return rows


def classes_of(rows: pd.DataFrame) -> list[str]:
    present = set(rows.label)
    return [n for n in LEVELS if n in present] if present <= set(LEVELS) else in_order(present)


def partitions(rows: pd.DataFrame, protocol: str) -> list[tuple[pd.DataFrame, pd.DataFrame]]:
    """Training and test rows. Validation rows are for the learner to use, so they train."""
    parts = rows[PROTOCOLS[protocol].column]
    if pd.api.types.is_numeric_dtype(parts):
        pairs = [(rows[parts != fold], rows[parts == fold]) for fold in sorted(parts.unique())]
    else:
        pairs = [(rows[parts.isin(["train", "validation"])], rows[parts == "test"])]
    return [(train, test) for train, test in pairs if len(train) and len(test)]


def fixed_splits(rows: pd.DataFrame) -> list[str]:
    """The 80/20 split and the corpus's own, where they have two classes on both sides."""
    names = [
        name
        for name in ("official", "holdout")
        for sides in partitions(rows, name)
        if all(side.label.nunique() > 1 for side in sides)
    ]
    if "official" in names and _shares_speakers(*partitions(rows, "official")[0]):
        names[0] = "official_shared_speakers"
    return names[::-1]


def _shares_speakers(train: pd.DataFrame, test: pd.DataFrame) -> bool:
    return bool(test.speaker.isin(train.speaker).any())


def predict(rows: pd.DataFrame, protocol: str, learn: Learner, progress: Progress) -> pd.DataFrame:
    """What each system says of each test row."""
    pairs, predictions = partitions(rows, protocol), []
    if not pairs or any(train.label.nunique() < 2 for train, _ in pairs):
        raise UnfittableError("Once a fold’s speakers are set aside, under two classes are left.")
    for number, (train, test) in enumerate(pairs):
        assert PROTOCOLS[protocol].leaky or not _shares_speakers(train, test)
        progress(number / len(pairs))
        predictions.append(pd.DataFrame(learn(train, test.index), test.index))
    return pd.concat(predictions)


def results(rows: pd.DataFrame, protocol: str, predicted: pd.DataFrame) -> list[dict[str, Any]]:
    tested, classes = rows.loc[predicted.index], classes_of(rows)
    return [
        {"system": system, "protocol": protocol, "leaky": PROTOCOLS[protocol].leaky}
        | score(tested, guesses, classes)
        | {"groups": by_group(tested, guesses, classes)}
        for system, guesses in predicted.items()
    ]


def evaluate(
    rows: pd.DataFrame, protocol: str, learn: Learner, progress: Progress
) -> list[dict[str, Any]]:
    return results(rows, protocol, predict(rows, protocol, learn, progress))


def steps(progress: Progress, items: Iterable[Any]) -> list[tuple[Any, Progress]]:
    """Each item with its equal part of the whole progress."""
    every = list(items)

    def part(number: int) -> Progress:
        return lambda share: progress((number + share) / len(every))

    return [(item, part(number)) for number, item in enumerate(every)]
