"""A refit, as a job: pool and factors, one part per model, then the release in one step."""

import tempfile
from importlib.metadata import version
from pathlib import Path

import pandas as pd
from django.conf import settings
from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from analysis import factors
from analysis.errors import UnfittableError
from analysis.mapping import netcdf, summary
from analysis.mapping.design import arrange, confounded_with_corpus, modelled_emotions, twins
from analysis.mapping.fit import fit
from analysis.mapping.models import MODELS
from analysis.mapping.predictive import predict
from registry.catalog import storage
from registry.jobs.attempts import Attempt
from registry.jobs.models import Job
from registry.releases import pool
from registry.releases.models import Release

LIBRARIES = ("pymc", "nutpie", "numba", "arviz", "numpy", "pandas", "opensmile")


def plan(attempt: Attempt) -> None:
    attempt.report(0, "Gathering the pool")
    gathered = pool.gather()
    modelled_emotions(gathered.rows.emotion)
    solution = factors.solve(gathered.features)
    scores = gathered.rows.join(solution.scores(gathered.features))
    same = twins(scores)
    described = factors.describe(solution, gathered.features, scores.corpus)
    name = storage.save_table(f"releases/{attempt.job.pk}", scores)
    with attempt.finishing():
        release = Release.objects.create(
            job=attempt.job,
            folder=f"releases/{attempt.job.pk}",
            seed=settings.FIT_SEED,
            libraries={library: version(library) for library in LIBRARIES},
            pool=gathered.description
            | {"twins": same, "confounded": confounded_with_corpus(scores)},
            factors=described,
            scores=name,
        )
        release.versions.set(gathered.versions)
        # The longest first, so that with several workers the others run beside it.
        parts = [{"release_id": release.pk, "model": m} for m in reversed(MODELS) if m not in same]
        attempt.split("releases.fit", parts, "Fitting the models")


def fit_model(attempt: Attempt, release_id: int, model: str) -> None:
    release = Release.objects.get(pk=release_id)
    design = arrange(storage.read_table(release.scores.name), MODELS[model])
    fitted = fit(
        design,
        release.seed,
        lambda share, text: attempt.report(0.9 * share, f"{model} model: {text}"),
    )
    if not fitted.converged:
        raise UnfittableError(f"The {model} model did not converge: {'; '.join(fitted.faults)}.")
    attempt.report(0.9, f"{model} model: WAIC, LOO and summaries")
    predictions = predict(fitted.posterior)
    pointwise = pd.DataFrame(
        {"waic": predictions.waic, "loo": predictions.loo, "predicted": predictions.predicted}
    )
    with tempfile.TemporaryDirectory(prefix="prosody-atlas-") as scratch:
        netcdf.write(fitted.posterior, path := Path(scratch, "posterior.nc"))
        with path.open("rb") as file:
            posterior = storage.save(release.folder, file, ".nc")
    values = {
        "summary": summary.summarise(fitted, predictions),
        "pointwise": storage.save_table(release.folder, pointwise),
        "posterior": posterior,
    }
    with attempt.finishing():
        release.fits.create(model=model, **values)


def publish(attempt: Attempt) -> None:
    release = Release.objects.get(job=attempt.job)
    pointwise = {fit.model: storage.read_table(fit.pointwise.name) for fit in release.fits.all()}
    release.comparison = summary.compare(pointwise)
    with attempt.finishing():
        release.number = Release.objects.aggregate(last=Max("number", default=0))["last"] + 1
        release.published_at = timezone.now()
        release.save()


def failed(job: Job) -> None:
    """Nothing of it stays, and the last release remains the current one."""
    Release.objects.filter(job=job, number=None).delete()
    transaction.on_commit(lambda: storage.delete_folder(f"releases/{job.pk}"))
