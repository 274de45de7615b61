"""A refit, as a job: pool and factors, a part per model and fold, then the release in one step."""

from collections.abc import Callable, Collection, Iterable
from importlib.metadata import version
from typing import Any

import pandas as pd
from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from analysis import congruence, factors
from analysis.errors import UnfittableError
from analysis.mapping import explorer, netcdf, summary
from analysis.mapping.design import arrange, confounded_with_corpus, modelled_emotions, twins
from analysis.mapping.fit import fit
from analysis.mapping.models import MODELS
from analysis.mapping.predictive import predict
from registry.catalog import storage
from registry.catalog.models import Version
from registry.jobs.attempts import Attempt
from registry.jobs.mail import notify
from registry.jobs.models import Job, JobState
from registry.releases import changes, headlines, holding_out, pool
from registry.releases.apps import REFIT
from registry.releases.findings import SVM, Findings
from registry.releases.models import Release
from registry.scratch import scratch_folder

LIBRARIES = ("pymc", "nutpie", "numba", "arviz", "numpy", "pandas", "opensmile", "scikit-learn")
EFFORTS = {"big": 15, "base": 1, "null": 1}  # in folds, for the progress; the others take about 4


def plan(attempt: Attempt, without: Collection[str] = (), centred: bool = False) -> None:
    attempt.report(0, "Gathering the pool")
    gathered = pool.gather(without, centred=centred)
    try:
        modelled_emotions(gathered.rows.emotion)
        solution = factors.solve(gathered.features)
    except UnfittableError as error:
        raise UnfittableError(f"{error} {_newcomers(gathered.versions)}".strip()) from error
    scores = gathered.rows.join(solution.scores(gathered.features))
    same = twins(scores)
    described = factors.describe(solution, gathered.features, scores.corpus)
    described["robustness"] = congruence.robustness(
        solution.loadings, gathered.features, scores[["language", "country"]]
    )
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
        for model in (model for model in reversed(MODELS) if model not in same):
            part = {"release_id": release.pk, "model": model}
            attempt.split("releases.fit", [part], "Fitting the models", EFFORTS.get(model, 4))
        folds = holding_out.folds(release.pk, "base", SVM)
        attempt.split("releases.fold", folds, "Fitting the models")


def _newcomers(versions: Iterable[Version]) -> str:
    """Where to look first when a refit fails."""
    last = Release.objects.published().first()
    known = set(last.versions.values_list("holding", flat=True)) if last else set()
    names = ", ".join(version.name for version in versions if version.holding_id not in known)
    return names and f"New in the pool: {names}."


def fit_model(attempt: Attempt, release_id: int, model: str) -> None:
    release = Release.objects.get(pk=release_id)
    design = arrange(storage.read_table(release.scores.name), MODELS[model])
    fitted = fit(
        design,
        release.seed,
        lambda share, text: attempt.report(0.9 * share, f"{model} model: {text}"),
    )
    if not fitted.converged:
        cause = f"The {model} model did not converge: {'; '.join(fitted.faults)}."
        raise UnfittableError(f"{cause} {_newcomers(release.versions.all())}".strip())
    attempt.report(0.9, f"{model} model: WAIC, LOO and summaries")
    predictions = predict(fitted.posterior)
    pointwise = pd.DataFrame(
        {"waic": predictions.waic, "loo": predictions.loo, "predicted": predictions.predicted}
    )
    values = {
        "summary": summary.summarise(fitted, predictions),
        "findings": summary.findings(fitted.posterior, predictions),
        "pointwise": storage.save_table(release.folder, pointwise),
        "sample": _store(release, ".npz", explorer.write_sample, fitted.posterior, release.seed),
        "posterior": _store(release, ".nc", netcdf.write, fitted.posterior),
    }
    with attempt.finishing():
        release.fits.create(model=model, **values)


def _store(release: Release, suffix: str, write: Callable[..., None], *arguments: Any) -> str:
    with scratch_folder() as scratch:
        write(path := scratch / f"fit{suffix}", *arguments)
        with path.open("rb") as file:
            return storage.save(release.folder, file, suffix)


def publish(attempt: Attempt, **_: Any) -> None:
    release = Release.objects.get(job=attempt.job)
    pointwise = {fit.model: storage.read_table(fit.pointwise.name) for fit in release.fits.all()}
    release.comparison = summary.compare(pointwise)
    release.headlines = headlines.measure(Findings(release))
    release.changes = changes.describe(release)
    with attempt.finishing():
        if attempt.job.kind == REFIT:
            release.number = Release.objects.aggregate(last=Max("number", default=0))["last"] + 1
        release.published_at = timezone.now()
        release.save()


def failed(job: Job, **_: Any) -> None:
    """Nothing of it stays, and the last release remains the current one."""
    Release.objects.filter(job=job, published_at=None).delete()
    transaction.on_commit(lambda: storage.delete_folder(f"releases/{job.pk}"))
    if job.state == JobState.FAILED:
        admins = User.objects.filter(is_staff=True)
        notify(list(admins), f"{job.title} failed", job.error, reverse("jobs"))
