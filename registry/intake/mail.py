"""Tell the other side what has happened to a submission."""

from django.contrib.auth.models import User
from django.db.models import Q

from registry.intake.models import Action, Event, Submission
from registry.jobs.mail import notify

FOR_REVIEWERS = {Action.SUBMITTED, Action.COMMENTED, Action.FAILED, Action.RETRACTED}


def announce(event: Event, submission: Submission) -> None:
    concerned = Q(pk=submission.owner_id)
    if event.action in FOR_REVIEWERS and submission.submitted_at:
        concerned |= Q(is_staff=True)
    people = User.objects.filter(concerned)
    if event.action != Action.SUBMITTED:  # which is also the submitter's receipt
        people = people.exclude(pk=event.actor_id or 0)
    notify(list(people), f"{submission}: {event}", event.text, submission.get_absolute_url())
