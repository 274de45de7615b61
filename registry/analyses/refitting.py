"""A refit, as a job: pool and factors, parts for the workers, then the release in one step."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction
from django.db.models import Max
from django.urls import reverse
from django.utils import timezone

from analysis.errors import UnfittableError
from analysis.mapping import changes, netcdf, pipeline
from analysis.mapping.pool import gather
from analysis.mapping.quantities import explorer
from analysis.mapping.specification import Specification
from analysis.scratch import scratch_folder
from analysis.selection import Selection
from registry.analyses import holding_out, pool
from registry.analyses.apps import REFIT
from registry.analyses.models import Release
from registry.catalog.models import Version
from registry.core import storage
from registry.core.mail import notify
from registry.jobs.attempts import Attempt
from registry.jobs.models import Job, JobState
from registry.jobs.services import enqueue

MOST_EARLIER = 20  # releases whose slopes are set beside the new ones


def specify(
    without: Sequence[str] = (),
    centred: bool = False,
    own_baseline: bool = False,
    prior_scale: float = 1,
) -> Specification:
    """The standard analysis or, for a sensitivity check, a variant of it."""
    return Specification(
        selection=Selection(without=tuple(without)),
        normalisation="speaker" if own_baseline else "corpus" if centred else "none",
        prior_scale=prior_scale,
        seed=settings.FIT_SEED,
        draws=settings.FIT_DRAWS,
    )


def plan(attempt: Attempt, **variant: Any) -> None:
    attempt.report(0, "Gathering the pool")
    specification, held = specify(**variant), pool.screened_versions()
    gathered = gather(specification, pool.holdings(held))
    slugs = {corpus.slug for corpus in gathered.description.corpora}
    versions = [version for version in held if version.corpus.slug in slugs]
    with _naming_newcomers(versions):
        scores, solved = pipeline.score(specification, gathered)
    assert solved, "the registry holds features, never bare scores"
    name = storage.save_table(folder := f"releases/{attempt.job.pk}", scores)
    with attempt.finishing():
        release = Release.objects.create(
            job=attempt.job,
            folder=folder,
            specification=pipeline.pinned(specification, gathered),
            libraries=pipeline.libraries(),
            pool=gathered.description,
            factors=solved,
            scores=name,
        )
        release.versions.set(versions)
        of_atlas = {"release_id": release.pk, "version_ids": [version.pk for version in held]}
        attempt.split("releases.atlas", [of_atlas], "Fitting the models")
        for model, effort in pipeline.plan(specification, gathered).items():
            part = {"release_id": release.pk, "model": model}
            attempt.split("releases.fit", [part], "Fitting the models", effort)
        for study, effort in pipeline.plan_studies(specification, gathered).items():
            part = {"release_id": release.pk, "name": study}
            attempt.split("releases.study", [part], "Fitting the models", effort)
        folds = holding_out.folds(release, pipeline.held_out_classifiers(specification, gathered))
        attempt.split("releases.fold", folds, "Fitting the models")


@contextmanager
def _naming_newcomers(versions: Iterable[Version]) -> Iterator[None]:
    """They are where to look first when a refit fails."""
    try:
        yield
    except UnfittableError as error:
        last = Release.objects.published().first()
        known = set(last.versions.values_list("holding", flat=True)) if last else set()
        if names := ", ".join(v.name for v in versions if v.holding_id not in known):
            raise UnfittableError(f"{error} New in the pool: {names}.") from error
        raise


def fit_model(attempt: Attempt, release_id: int, model: str) -> None:
    release = Release.objects.get(pk=release_id)
    specification, scores = release.specification, storage.read_table(release.scores.name)
    with _naming_newcomers(release.versions.all()):
        fitted = pipeline.fit_model(specification, scores, model, attempt.report)
    files = {
        "pointwise": storage.save_table(release.folder, fitted.pointwise),
        "sample": _store(
            release, ".npz", explorer.write_sample, fitted.posterior, specification.seed
        ),
        "posterior": _store(release, ".nc", netcdf.write, fitted.posterior),
    }
    with attempt.finishing():
        release.fits.create(
            model=model, summary=fitted.summary, quantities=fitted.quantities, **files
        )


def _store(release: Release, suffix: str, write: Callable[..., None], *arguments: Any) -> str:
    with scratch_folder() as scratch:
        write(path := scratch / f"fit{suffix}", *arguments)
        with path.open("rb") as file:
            return storage.save(release.folder, file, suffix)


def publish(attempt: Attempt, **_: Any) -> None:
    release = Release.objects.get(job=attempt.job)
    pointwise = {fit.model: storage.read_table(fit.pointwise.name) for fit in release.fits.all()}
    results = pipeline.conclude(release.results(), pointwise)
    release.comparison, release.headlines = results.comparison, results.headlines
    if earlier := Release.objects.published()[:MOST_EARLIER]:
        release.changes = changes.describe(results, {int(r.key): r.results() for r in earlier})
    with attempt.finishing():
        if attempt.job.kind == REFIT:
            release.number = Release.objects.aggregate(last=Max("number", default=0))["last"] + 1
        if not results.evidence:  # it was planned before an upgrade
            enqueue(REFIT)
        release.published_at = timezone.now()
        release.save()


def failed(job: Job, **_: Any) -> None:
    """Nothing of it stays, and the last release remains the current one."""
    Release.objects.filter(job=job, published_at=None).delete()
    transaction.on_commit(lambda: storage.delete_folder(f"releases/{job.pk}"))
    if job.state == JobState.FAILED:
        admins = User.objects.filter(is_staff=True)
        notify(list(admins), f"{job.title} failed", job.error, reverse("jobs"))
