"""Train the explorer's Catching Feels pipeline on the public corpora, as a job."""

import io
from typing import Any

from analysis.baselines import feels, protocol
from analysis.baselines.protocol import SPEAKER_INDEPENDENT, Progress
from analysis.baselines.routing import Pipeline
from analysis.errors import UnfittableError
from registry.benchmarks import data, descriptors
from registry.benchmarks.methods import FEELS, HEADLINES, METHODS
from registry.benchmarks.models import Recogniser, trainable_corpora
from registry.benchmarks.services import review_recogniser
from registry.catalog.models import Corpus
from registry.core import storage
from registry.jobs.attempts import Attempt


def train(attempt: Attempt) -> None:
    corpora = list(trainable_corpora())
    real = [corpus for corpus in corpora if not corpus.simulated]
    try:
        content, summary = _fit(real or corpora, lambda share: attempt.report(share, "Training"))
    except UnfittableError:
        content, summary = b"", {}
    with attempt.finishing():
        storage.delete_with_files(Recogniser.objects.all())
        name = storage.save("benchmarks/forests", io.BytesIO(content), ".npz") if content else ""
        made = Recogniser.objects.create(file=name, summary=summary)
        made.holdings.set([corpus.version.data for corpus in corpora])
        review_recogniser()  # a corpus may have closed meanwhile


def _fit(corpora: list[Corpus], progress: Progress) -> tuple[bytes, dict[str, Any]]:
    rows = data.pooled(corpora)
    rows = protocol.sample(rows[rows.label.isin(feels.EMOTIONS)], data.MOST_RECORDINGS)
    rows, features = descriptors.read(METHODS[FEELS].descriptors, rows)
    rows = protocol.labelled(rows, "label")
    results = protocol.evaluate(
        rows, SPEAKER_INDEPENDENT, feels.Trial(rows, features).learn, progress
    )
    [held_out] = (result for result in results if result["system"] == HEADLINES[FEELS])
    summary = {"held_out": held_out, "corpora": sorted(set(rows.corpus))}
    return Pipeline.fit(rows, features).to_bytes(), summary
