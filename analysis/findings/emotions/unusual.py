"""Find a corpus whose shift lies so far from the others' that it would decide the pooled one."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
import scipy

from analysis.findings.emotions.sizes import UnusualCorpus

FEWEST_CORPORA = 5  # among fewer, none can be called unusual
FALSE_ALARMS = 0.05  # the chance of setting one aside, if corpora vary normally


def unusual_corpora(table: pd.DataFrame, measure: str, pivot: str) -> Iterator[UnusualCorpus]:
    """Yield at most one corpus for each emotion, by Grubbs's test on the corpora's shifts."""
    by_speaker = table.pivot_table(measure, ["corpus", "speaker"], "emotion")
    shifts = by_speaker.sub(_baselines(by_speaker, pivot), axis=0).drop(columns=pivot)
    for emotion, column in shifts.items():
        by_corpus = column.dropna().groupby(level="corpus")
        means = by_corpus.mean()
        if len(means) < FEWEST_CORPORA:
            continue
        # A corpus of few speakers can lie far out because of who they are.
        errors = by_corpus.var().fillna(0).median() / by_corpus.size()
        distances = pd.Series({slug: _distance(means, errors, slug) for slug in means.index})
        limit = scipy.special.stdtrit(len(means) - 2, 1 - FALSE_ALARMS / 2 / len(means))
        if distances.max() > limit:
            slug = distances.idxmax()
            yield UnusualCorpus(corpus=slug, emotion=emotion, measure=measure, shift=means[slug])


def _baselines(by_speaker: pd.DataFrame, pivot: str) -> pd.Series:
    """Return each speaker's mean for the pivot or, if they lack it, what their others suggest."""
    usual = by_speaker.sub(by_speaker[pivot], axis=0).groupby(level="corpus").mean().median()
    return by_speaker[pivot].fillna((by_speaker - usual).median(axis=1))


def _distance(means: pd.Series, errors: pd.Series, slug: str) -> float:
    """Return how many SDs a corpus lies from what the others predict of it."""
    others = means.drop(slug)
    excess = max(0, errors[slug] - errors.drop(slug).mean())
    spread = np.sqrt(others.var() * (1 + 1 / len(others)) + excess)
    return float(abs(means[slug] - others.mean()) / max(spread, 1e-9))
