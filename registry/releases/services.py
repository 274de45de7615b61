from django.contrib.auth.models import User
from django.db.models import Q

from registry.catalog.access import require_reviewer
from registry.jobs.models import Job, JobState
from registry.jobs.services import enqueue
from registry.releases.apps import REFIT


def request_refit(*, by: User) -> Job:
    require_reviewer(by)
    return enqueue(REFIT)


def current_refit() -> Job | None:
    """The one that is running or waiting or, without one, the last."""
    refits = Job.objects.filter(kind=REFIT)
    return refits.open().first() or refits.last()


def refit_after(job: Job) -> Job | None:
    """The first refit that sees what this finished job has written, if one was asked for."""
    later = Q(started_at=None) | Q(started_at__gte=job.ended_at)
    return Job.objects.filter(later, kind=REFIT).exclude(state=JobState.CANCELLED).first()
