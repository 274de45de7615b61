"""What a submitter does: start, edit, check, submit, take back and delete."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib.auth.models import User
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.utils import timezone

from analysis.errors import InputError
from registry.catalog import storage
from registry.catalog.access import is_reviewer, manages
from registry.catalog.models import Corpus
from registry.intake import mail, quotas
from registry.intake.models import EDITABLE, Action, Kind, Purpose, State, Submission
from registry.jobs.models import Job
from registry.jobs.services import cancel, enqueue

SLUG = r"^[a-z0-9][a-z0-9_-]{0,59}$"
TERMS = ("audio_access", "table_access", "agreement", "may_share", "has_consent", "ethics")


def barrier(by: User, corpus: Corpus | None, purpose: str) -> str:
    """Why this person cannot propose this for the corpus, or ""."""
    if purpose != Purpose.VERSION:
        is_listed = corpus and not corpus.withdrawn_at
        return "" if is_listed else "Only a listed corpus can be corrected or taken over."
    if corpus and (corpus.owner_id or corpus.withdrawn_at) and not manages(by, corpus):
        return f"“{corpus.slug}” has an owner. Choose another address, or ask to take it over."
    return ""


@transaction.atomic
def start(
    by: User, slug: str, kind: str, purpose: str = Purpose.VERSION, **values: Any
) -> Submission:
    if not re.fullmatch(SLUG, slug):
        raise InputError("A slug has up to 60 lower-case letters, digits and hyphens.")
    if problem := barrier(by, Corpus.objects.published().filter(slug=slug).first(), purpose):
        raise InputError(problem)
    quotas.require_place(by)
    kind = kind if purpose == Purpose.VERSION else Kind.LISTING
    submission = Submission.objects.create(
        owner=by, slug=slug, kind=kind, purpose=purpose, **values
    )
    submission.record(Action.STARTED, by)
    return submission


def require_owner(submission: Submission, by: User) -> None:
    if submission.owner_id != by.pk:
        raise PermissionDenied("Only the submitter can do this.")


@contextmanager
def editing(submission: Submission, by: User) -> Iterator[None]:
    """A transaction for a change that outdates the check."""
    require_owner(submission, by)
    with transaction.atomic():
        submission.lock(*EDITABLE)
        submission.change(is_checked=False)
        yield


@transaction.atomic
def edit(submission: Submission, *, by: User, **values: Any) -> None:
    """Change its facts, its reading or any of `TERMS`."""
    require_owner(submission, by)
    submission.lock(*EDITABLE)
    changed = {name for name, value in values.items() if getattr(submission, name) != value}
    submission.change(**values, is_checked=submission.is_checked and changed <= set(TERMS))


@transaction.atomic
def check(submission: Submission, *, by: User) -> Job:
    require_owner(submission, by)
    submission.lock(*EDITABLE)
    return queue_check(submission, back_to=submission.state, then_submit=False, note="")


def queue_check(submission: Submission, **arguments: Any) -> Job:
    job = enqueue("intake.check", submission_id=submission.pk, **arguments)
    submission.change(state=State.CHECKING, job=job, is_checked=False)
    return job


@transaction.atomic
def submit(submission: Submission, *, by: User, text: str = "") -> Job:
    """Check it once more, and hand it to the reviewers if nothing blocks it."""
    require_owner(submission, by)
    submission.lock(*EDITABLE)
    declared = submission.may_share and submission.has_consent and submission.ethics
    # A reviewer who imports a published corpus cannot speak for those who recorded it.
    if submission.has_data and not declared and not is_reviewer(by):
        raise InputError("Declare the right to share, consent and ethics approval first.")
    return queue_check(submission, back_to=submission.state, then_submit=True, note=text)


def hand_over(submission: Submission, note: str) -> None:
    """The end of a clean check: pin what the reviewers will see."""
    seen = {name: getattr(submission, name) for name in (*TERMS, "report", "tables", "based_on_id")}
    revision = hashlib.sha256(json.dumps(seen, sort_keys=True).encode()).hexdigest()
    submission.change(state=State.SUBMITTED, revision=revision, submitted_at=timezone.now())
    mail.announce(submission.record(Action.SUBMITTED, submission.owner, note), submission)


@transaction.atomic
def retract(submission: Submission, *, by: User) -> None:
    """Take it back from the reviewers, or stop its check."""
    require_owner(submission, by)
    submission.lock(State.SUBMITTED, State.CHECKING)
    if submission.state == State.CHECKING and submission.job:
        cancel(submission.job)
    else:
        submission.change(state=State.DRAFT)
        mail.announce(submission.record(Action.RETRACTED, by), submission)


@transaction.atomic
def discard(submission: Submission, *, by: User) -> None:
    require_owner(submission, by)
    submission.lock(*EDITABLE, State.REJECTED)
    submission.record(Action.DISCARDED, by)
    if not submission.submitted_at:  # nobody decided anything about it
        submission.events.all().delete()
    folder = submission.folder
    submission.delete()
    transaction.on_commit(lambda: storage.delete_folder(folder))
