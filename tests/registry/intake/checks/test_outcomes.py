"""Whoever waits for a check hears how it ended."""

import pytest

from registry.intake import drafting
from registry.intake.models import ConflictError, State
from registry.intake.owners import owner_actions
from registry.intake.review import decisions
from registry.jobs.services import cancel
from tests.support.corpora import SHEET, four_clips
from tests.support.pipeline import drafted, hand_in, publish, published, submitted, work

BOTH = {"owner", "reviewer"}


def told(mailoutbox, words):
    return {mail.to[0].split("@")[0] for mail in mailoutbox if words in mail.body}


def approve_outdated(submission, reviewer):
    with pytest.raises(ConflictError, match="checked anew"):
        decisions.approve(submission, by=reviewer, revision=submission.revision)


@pytest.fixture
def rechecked(owner, reviewer):
    """A listing whose address another has taken, and whose approval has started a second check."""
    late = submitted(owner, kind="listing")
    published(reviewer, reviewer, kind="listing")
    approve_outdated(late, reviewer)
    return late


def test_both_sides_hear_why_the_second_check_sent_it_back(rechecked, mailoutbox):
    work()
    rechecked.refresh_from_db()
    assert rechecked.state == State.CHANGES_REQUESTED
    assert told(mailoutbox, rechecked.report["problems"][0]["message"]) == BOTH
    assert "second check" in rechecked.events.last().text


def test_both_sides_hear_that_the_second_check_was_cancelled(rechecked, mailoutbox):
    cancel(rechecked.job)
    assert told(mailoutbox, "It was cancelled. It is back with its submitter") == BOTH


def test_the_reviewers_hear_that_the_submitter_stopped_it(rechecked, owner, mailoutbox):
    drafting.retract(rechecked, by=owner)
    assert told(mailoutbox, "took it back") == {"reviewer"}
    assert not told(mailoutbox, "cancelled")


def test_both_sides_hear_that_it_needs_a_new_decision(owner, reviewer, mailoutbox):
    published(owner, reviewer, kind="listing")
    first, second = (submitted(owner, kind="listing", facts={"year": y}) for y in (2001, 2002))
    publish(first, reviewer)
    approve_outdated(second, reviewer)
    work()
    assert told(mailoutbox, "waits for a new decision") == BOTH


@pytest.mark.slow
def test_only_the_submitter_hears_that_errors_kept_a_draft_back(owner, reviewer, mailoutbox):
    draft = hand_in(drafted(owner, four_clips() | {"sheet.csv": SHEET.replace("anger", "angr")}))
    assert told(mailoutbox, '"angr" is not known') == {"owner"}
    assert "has not reached the reviewers" in draft.events.last().text


def test_a_withdrawal_is_named_as_what_stopped_a_check(owner, reviewer, mailoutbox):
    corpus = published(owner, reviewer, kind="listing")
    drafting.submit(drafted(owner, kind="listing", facts={"year": 2001}), by=owner)
    owner_actions.withdraw(corpus, by=reviewer, reason="It was a mistake.")
    assert told(mailoutbox, "The check did not end. The corpus has been withdrawn.") == {"owner"}


def test_stopping_ones_own_check_sends_no_mail(owner, reviewer, mailoutbox):
    drafting.submit(draft := drafted(owner, kind="listing"), by=owner)
    drafting.retract(draft, by=owner)
    draft.refresh_from_db()
    assert (draft.state, draft.job.state, mailoutbox) == (State.DRAFT, "cancelled", [])
