"""What the Catching Feels pipeline hears in a visitor's clip. Nothing of the clip is kept."""

import functools
from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from analysis.baselines.routing import VOICE_TYPES, Pipeline
from analysis.features import summaries
from registry.benchmarks.models import Recogniser, trainable_corpora
from registry.core import storage


@functools.lru_cache(1)
def _pipeline(name: str) -> Pipeline:
    return Pipeline.from_bytes(storage.read(name))


def recognise(samples: np.ndarray) -> dict[str, Any] | None:
    """From 16 kHz mono samples. None if no public corpus has trained one, or the clip is silent."""
    public = trainable_corpora()
    stored = Recogniser.objects.within(public.values("current__holding")).exclude(file="").last()
    if not stored or not len(values := summaries.of_windows(samples)):
        return None
    try:
        pipeline = _pipeline(stored.file.name)
    except FileNotFoundError:  # it has just been replaced
        return None
    windows = pd.DataFrame(values, [0] * len(values))
    voices = pipeline.voices(windows)
    labels, verdicts = pipeline.route(windows, voices)
    return {
        "emotion": verdicts[0],
        "voice_type": VOICE_TYPES.get(voices[0]),
        "windows": len(labels),
        "votes": dict(Counter(labels.tolist()).most_common()),
        "trained_on": [
            {"slug": corpus.slug, "name": corpus.version.name, "simulated": corpus.simulated}
            for corpus in public.filter(slug__in=stored.summary["corpora"])
        ],
        "held_out": stored.summary["held_out"],
    }
