import threading

import pytest
from django.core import mail
from django.core.exceptions import PermissionDenied

from analysis.base.errors import InputError
from registry.catalog.models import Corpus
from registry.core.models import Event
from registry.intake import drafting
from registry.intake.models import ConflictError, Submission
from registry.intake.review import decisions
from registry.jobs.models import Job
from tests.support.corpora import ELIGIBLE, SHEET, feature_table, four_clips
from tests.support.pipeline import (
    drafted,
    hand_in,
    publish,
    published,
    stored,
    submitted,
    upload,
    work,
)
from tests.support.threads import in_threads


def test_nothing_is_published_before_approval_and_only_a_reviewer_approves(owner):
    submission = submitted(owner)
    with pytest.raises(PermissionDenied):
        decisions.approve(submission, by=owner, revision=submission.revision)
    assert not Corpus.objects.exists()


def test_data_cannot_be_submitted_without_the_declarations(owner):
    with pytest.raises(InputError, match="Declare the right to share"):
        drafting.submit(drafted(owner, has_consent=False), by=owner)


@pytest.mark.slow
def test_errors_send_it_back_with_its_files_and_a_new_sheet_decodes_nothing_again(owner):
    submission = hand_in(
        drafted(owner, four_clips() | {"sheet.csv": SHEET.replace("anger", "angr")})
    )
    assert (submission.state, submission.has_errors) == ("draft", True)
    copies = {name for name in stored() if name.endswith(".flac")}

    upload(submission, {"sheet.csv": SHEET})
    assert hand_in(submission).state == "submitted"
    assert {name for name in stored() if name.endswith(".flac")} == copies
    assert len(copies) == 4


def test_two_reviewers_who_click_at_once_cause_one_approval(owner, reviewer):
    revision = submitted(owner).revision
    together = threading.Barrier(2)

    def click(_):
        submission = Submission.objects.get()
        together.wait()
        try:
            return bool(decisions.approve(submission, by=reviewer, revision=revision))
        except ConflictError:
            return False

    assert sorted(in_threads(click, 2)) == [False, True]
    assert (
        Job.objects.filter(kind="intake.publish").count()
        == Event.objects.filter(action="approved").count()
        == 1
    )


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"facts": ELIGIBLE | {"year": 2001}}, {"audio_access": "open"}])
def test_only_the_revision_that_the_reviewer_saw_can_be_approved(owner, reviewer, change):
    submission = submitted(owner)
    seen = submission.revision
    with pytest.raises(ConflictError):
        drafting.edit(submission, by=owner, **change)
    with pytest.raises(ConflictError):
        upload(submission, {"sheet.csv": "other"})

    drafting.retract(submission, by=owner)
    drafting.edit(submission, by=owner, **change)
    with pytest.raises(ConflictError, match="changed since you opened it"):
        decisions.approve(hand_in(submission), by=reviewer, revision=seen)


def test_each_step_is_mailed_and_logged(owner, reviewer):
    submission = submitted(owner, kind="listing", facts={"name": "Two\nlines"})
    assert submission.turn == "reviewers"
    with pytest.raises(InputError, match="Say why"):
        decisions.request_changes(submission, by=reviewer, revision=submission.revision, text=" ")
    decisions.request_changes(
        submission, by=reviewer, revision=submission.revision, text="Add the year."
    )
    assert submission.turn == "submitter"
    decisions.comment(submission, by=owner, text="Will do.")
    publish(hand_in(submission), reviewer)

    actions = [
        "started",
        "submitted",
        "changes_requested",
        "commented",
        "submitted",
        "approved",
        "published",
    ]
    assert [event.action for event in Event.objects.on_record()] == actions
    to_owner = [message for message in mail.outbox if message.to == [owner.email]]
    assert [message.subject.split(": ")[1] for message in to_owner] == [
        "owner submitted it",
        "reviewer asked for changes",
        "owner submitted it",
        "reviewer approved it",
        "The Atlas published it",
    ]
    assert "Add the year." in to_owner[1].body
    assert len(mail.outbox) - len(to_owner) == 3


def test_a_rejected_submission_can_be_deleted_but_its_decision_stays_on_record(owner, reviewer):
    submission = submitted(owner)
    decisions.reject(submission, by=reviewer, revision=submission.revision, text="Not speech.")
    drafting.discard(submission, by=owner)
    assert (stored(), Corpus.objects.count()) == ([], 0)
    assert Event.objects.on_record().get(action="rejected").text == "Not speech."


@pytest.mark.slow
def test_an_ineligible_corpus_enters_the_pool_only_with_a_reason(owner, reviewer):
    facts = ELIGIBLE | {"label_source": "perceived"}
    published(owner, reviewer, facts=facts)
    assert not Corpus.objects.pooled_versions()
    assert not Job.objects.filter(kind="releases.refit").exists()

    assert "say so in your note" in str(hand_in(drafted(owner, facts=facts)).report["problems"])
    again = submitted(owner, facts=facts, note="Please admit it to the models.")
    corpus = publish(again, reviewer, override_reason="The labels are clear.")
    assert Corpus.objects.pooled_versions() == [corpus.version]
    assert Job.objects.filter(kind="releases.refit").count() == 1


@pytest.mark.slow
def test_no_reason_admits_features_of_another_set(owner, reviewer):
    reading = {"constants": {"feature_set": "eGeMAPSv01a", "sample_rate": "16000"}}
    submission = submitted(
        owner, {"t.csv": feature_table().to_csv(index=False)}, kind="table", reading=reading
    )
    with pytest.raises(InputError, match="never enter"):
        decisions.approve(
            submission, by=reviewer, revision=submission.revision, override_reason="Please."
        )
    publish(submission, reviewer)
    assert not Corpus.objects.pooled_versions()


@pytest.mark.slow
def test_a_correction_keeps_the_data_the_owner_and_the_access(owner, stranger, reviewer):
    before = published(owner, reviewer)
    after = published(
        stranger, reviewer, purpose="correction", facts={"year": 1999}, audio_access="open"
    )
    assert (after.version.number, after.version.year, after.version.name) == (2, 1999, "Simulated")
    assert (after.version.holding, after.owner, after.audio_access) == (
        before.version.holding,
        owner,
        "never",
    )
    assert Job.objects.get(kind="releases.refit").attempt == 0


@pytest.mark.slow
def test_a_stranger_must_take_a_corpus_over_before_submitting_a_version(owner, stranger, reviewer):
    published(owner, reviewer, kind="listing")
    with pytest.raises(InputError, match="has an owner"):
        drafting.start(stranger, "simulated", "audio")
    assert published(stranger, reviewer, purpose="takeover", facts={}).owner == stranger
    assert published(stranger, reviewer).version.holding.n_recordings == 4


def test_a_correction_to_an_outdated_version_is_checked_again_and_undoes_nothing(
    owner, stranger, reviewer
):
    published(owner, reviewer, kind="listing")
    late = submitted(stranger, purpose="correction", facts={"year": 1999})
    published(owner, reviewer, kind="listing", facts={"licence": "MIT"})
    with pytest.raises(ConflictError, match="The corpus has changed"):
        decisions.approve(late, by=reviewer, revision=late.revision)
    work()
    late.refresh_from_db()
    version = publish(late, reviewer).version
    assert (version.year, version.licence) == (1999, "MIT")


def test_of_two_new_corpora_with_one_address_the_second_goes_back(owner, stranger, reviewer):
    second = submitted(stranger, kind="listing")
    published(owner, reviewer, kind="listing")
    with pytest.raises(ConflictError):
        decisions.approve(second, by=reviewer, revision=second.revision)
    work()
    second.refresh_from_db()
    assert (second.state, Corpus.objects.get().owner) == ("changes_requested", owner)
