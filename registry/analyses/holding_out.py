"""The held-out UAR, as one job per fold."""

from typing import Any

from analysis.mapping import pipeline
from analysis.mapping.pool import normalised
from analysis.mapping.specification import FOLDS
from registry.analyses import pool
from registry.analyses.models import Release
from registry.core import storage
from registry.jobs.attempts import Attempt


def folds(release_id: int, classifiers: list[str]) -> list[dict[str, Any]]:
    return [
        {"release_id": release_id, "classifiers": classifiers, "number": number}
        for number in range(FOLDS)
    ]


def plan(attempt: Attempt, release_id: int, model: str) -> None:
    with attempt.finishing():
        attempt.split("releases.fold", folds(release_id, [model]), "Holding speakers out")


def test_fold(attempt: Attempt, release_id: int, classifiers: list[str], number: int) -> None:
    release = Release.objects.get(pk=release_id)
    specification, rows = release.specification, storage.read_table(release.scores.name)
    features = normalised(specification, rows, pool.features_of(rows, release.versions.all()))
    outcomes = pipeline.hold_out(specification, rows, features, number, classifiers, attempt.report)
    with attempt.finishing():
        for classifier, outcome in outcomes.items():
            release.folds.update_or_create(
                classifier=classifier, number=number, defaults={"result": outcome}
            )
