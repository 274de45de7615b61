from django.contrib.auth.models import User
from django.db.models import Q

from analysis.errors import InputError
from registry.analyses.apps import CHECK, HOLD_OUT, REFIT
from registry.analyses.models import Distances, Release
from registry.catalog.access import require_reviewer
from registry.catalog.models import Corpus
from registry.jobs.models import Job, JobState
from registry.jobs.services import enqueue, enqueue_once


def request_refit(*, by: User, without: list[str] | None = None, centred: bool = False) -> Job:
    """With an option it is a sensitivity check, which does not replace the current release."""
    require_reviewer(by)
    if not (without or centred):
        return enqueue(REFIT)
    pooled = {version.corpus.slug for version in Corpus.objects.pooled_versions()}
    if strange := set(without or ()) - pooled:
        raise InputError(
            f'"{min(strange)}" is not in the pool, which has {", ".join(sorted(pooled)) or "none"}.'
        )
    if not pooled - set(without or ()):
        raise InputError("That would leave no corpus to fit.")
    return enqueue_once(CHECK, without=sorted(without or ()), centred=centred)


def request_held_out(release: Release, model: str, *, by: User) -> Job:
    """It costs four fits of that model."""
    require_reviewer(by)
    if model not in (models := release.specification.formulas):
        raise InputError(f'There is no model "{model}". Choose from {", ".join(models)}.')
    return enqueue_once(HOLD_OUT, release_id=release.pk, model=release.original(model))


def load_distances(
    level: str, pairs: list[tuple[str, str, float]], source: str, *, by: User
) -> Distances:
    require_reviewer(by)
    return Distances.objects.create(level=level, pairs=pairs, source=source)


def current_refit() -> Job | None:
    """The one that is running or waiting or, without one, the last."""
    refits = Job.objects.filter(kind=REFIT)
    return refits.open().first() or refits.last()


def refit_after(job: Job) -> Job | None:
    """The first refit that sees what this finished job has written, if one was asked for."""
    later = Q(started_at=None) | Q(started_at__gte=job.ended_at)
    return Job.objects.filter(later, kind=REFIT).exclude(state=JobState.CANCELLED).first()
