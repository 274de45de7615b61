"""Try a job again. A submission's job goes through its review, which keeps the state right."""

from django.contrib.auth.models import User

from analysis.errors import InputError
from registry.intake import review
from registry.intake.models import State, Submission
from registry.jobs import services
from registry.jobs.models import Job, JobState


def can_retry(job: Job) -> bool:
    """A check is started again by its submitter."""
    if job.state not in {JobState.FAILED, JobState.CANCELLED} or job.parent_id:
        return False
    failed = Submission.objects.filter(job=job, state=State.FAILED)
    return "submission_id" not in job.arguments or failed.exists()


def retry(job: Job, *, by: User) -> Job:
    if not can_retry(job):
        raise InputError("This job cannot be tried again from here.")
    if submission := Submission.objects.filter(job=job).first():
        return review.retry(submission, by=by, revision=submission.revision)
    return services.enqueue_once(job.kind, **job.arguments)
