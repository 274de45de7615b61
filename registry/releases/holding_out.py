"""The held-out UAR, as one job per fold."""

from typing import Any

from analysis.errors import UnfittableError
from analysis.mapping import held_out
from analysis.mapping.design import arrange
from analysis.mapping.fit import Report, fit
from analysis.mapping.models import FOLDS, MODELS
from registry.catalog import storage
from registry.jobs.attempts import Attempt
from registry.releases import pool
from registry.releases.findings import SVM
from registry.releases.models import Release


def folds(release_id: int, *classifiers: str) -> list[dict[str, Any]]:
    return [
        {"release_id": release_id, "classifiers": classifiers, "number": number}
        for number in range(FOLDS)
    ]


def plan(attempt: Attempt, release_id: int, model: str) -> None:
    with attempt.finishing():
        attempt.split("releases.fold", folds(release_id, model), "Holding speakers out")


def test_fold(attempt: Attempt, release_id: int, classifiers: list[str], number: int) -> None:
    release = Release.objects.get(pk=release_id)
    rows = storage.read_table(release.scores.name)
    features = pool.features_of(rows, release.versions.all(), centred=release.pool["centred"])

    def report(share: float, _: str) -> None:
        attempt.report(share, f"Holding out fold {number + 1} of {FOLDS}")

    results = {}
    for classifier in classifiers:
        try:
            fold = held_out.make_fold(rows, features, number, release.seed)
            results[classifier] = _test(classifier, fold, release.seed, report)
        except UnfittableError as error:  # the other findings stand without this one
            results[classifier] = {"obstacle": str(error)}
    with attempt.finishing():
        for classifier, result in results.items():
            release.folds.update_or_create(
                classifier=classifier, number=number, defaults={"result": result}
            )


def _test(classifier: str, fold: held_out.Fold, seed: int, report: Report) -> dict[str, Any]:
    if classifier == SVM:
        return held_out.support_vectors(fold)
    fitted = fit(arrange(fold.training, MODELS[classifier]), seed, report)
    if not fitted.converged:
        raise UnfittableError(f"A fold’s fit did not converge: {'; '.join(fitted.faults)}.")
    return {"confusion": fold.confusion(held_out.classify(fitted.posterior, fold.test, seed))}
