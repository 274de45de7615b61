"""What is reported of any set of predictions."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.recall import uar

AGES = {
    "under 18": 18,
    "18 to 25": 26,
    "26 to 35": 36,
    "36 to 45": 46,
    "46 to 55": 56,
    "over 55": np.inf,
}
FEWEST_SPEAKERS = 3  # a smaller group's figure would be nearly that of one person


def _interval(by_speaker: np.ndarray) -> tuple[float | None, float | None]:
    """95%, by leaving out one speaker at a time. With few, a bootstrap would be too narrow."""
    from scipy.special import stdtrit  # the site reads this module, and need not wait for SciPy

    if (n := len(by_speaker)) < 2:
        return None, None
    whole = by_speaker.sum(axis=0)
    margin = stdtrit(n - 1, 0.975) * np.sqrt((n - 1) * uar(whole - by_speaker).var())
    return max(0, float(uar(whole) - margin)), min(1, float(uar(whole) + margin))


def score(rows: pd.DataFrame, predicted: pd.Series, classes: list[str]) -> dict[str, Any]:
    """`rows` has `label` and `speaker`. The confusion matrix has a row for each true class."""
    speaker, codes = pd.factorize(rows.speaker)
    truth, guess = map(pd.Index(classes).get_indexer, (rows.label, predicted.loc[rows.index]))
    assert min(truth.min(), guess.min()) >= 0, "every label and prediction is one of the classes"
    by_speaker = np.zeros((len(codes), len(classes), len(classes)), int)
    np.add.at(by_speaker, (speaker, truth, guess), 1)
    confusion = by_speaker.sum(axis=0)
    support, called, hits = confusion.sum(axis=1), confusion.sum(axis=0), np.diag(confusion)
    low, high = _interval(by_speaker)
    return {
        "uar": float(uar(confusion)),
        "uar_low": low,
        "uar_high": high,
        "chance": 1 / int((support > 0).sum()),
        "weighted_accuracy": float(hits.sum() / len(rows)),
        "majority": float(support.max() / len(rows)),  # the chance level of weighted accuracy
        "macro_f1": float((2 * hits[support > 0] / (support + called)[support > 0]).mean()),
        "recordings": len(rows),
        "speakers": len(codes),
        "classes": classes,
        "confusion": confusion.tolist(),
    }


def by_group(rows: pd.DataFrame, predicted: pd.Series, classes: list[str]) -> list[dict[str, Any]]:
    """By sex and by the age bands of EMOVOME's table 1."""
    ages = pd.cut(rows.age, [0, *AGES.values()], right=False, labels=list(AGES))
    return [
        {"by": by, "group": name}
        | {k: v for k, v in score(members, predicted, classes).items() if not isinstance(v, list)}
        for by, groups in {"sex": rows.sex.mask(rows.sex == "unknown"), "age": ages}.items()
        for name, members in rows.groupby(groups, observed=True)
        if members.speaker.nunique() >= FEWEST_SPEAKERS
    ]
