"""Tell the other side what has happened to a submission."""

from django.conf import settings
from django.contrib.auth.models import User
from django.core.mail import send_mass_mail
from django.db import transaction
from django.db.models import Q

from registry.intake.models import Action, Event, Submission

FOR_REVIEWERS = {Action.SUBMITTED, Action.COMMENTED, Action.FAILED, Action.RETRACTED}


def announce(event: Event, submission: Submission) -> None:
    concerned = Q(pk=submission.owner_id)
    if event.action in FOR_REVIEWERS and submission.submitted_at:
        concerned |= Q(is_staff=True)
    people = User.objects.filter(concerned)
    if event.action != Action.SUBMITTED:  # which is also the submitter's receipt
        people = people.exclude(pk=event.actor_id or 0)
    notify(list(people), f"{submission}: {event}", event.text, submission.get_absolute_url())


def notify(people: list[User], subject: str, text: str, path: str) -> None:
    """Sent after the commit. A mail server that is down is logged, and undoes nothing."""
    line = " ".join(subject.split())
    body = "\n\n".join(filter(None, [f"{line}.", text, settings.SITE_URL + path]))
    mails = [
        (settings.EMAIL_SUBJECT_PREFIX + line, body, None, [person.email])
        for person in people
        if person.email and person.is_active
    ]
    transaction.on_commit(lambda: send_mass_mail(mails), robust=True)
