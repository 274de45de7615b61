"""Who may make and change a link, the limits, and how long things are kept."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from analysis.base.errors import InputError
from registry.intake import mending
from registry.intake.models import Submission
from registry.referees import services
from registry.referees.models import RefereeLink
from registry.upkeep import tidying
from tests.support.pipeline import hand_in, publish, work
from tests.support.referees import checked_draft, linked, statuses


@pytest.fixture
def draft(owner):
    return checked_draft(owner)


def days_ago(days):
    return timezone.now() - timedelta(days=days)


@pytest.mark.slow
def test_a_reviewer_can_hear_a_corpus_but_cannot_pass_it_on(draft, stranger, reviewer):
    corpus = publish(hand_in(draft), reviewer)
    reviewers_draft = mending.start_from_last(corpus, by=reviewer)
    work()
    for submission, person in ((draft, stranger), (draft, reviewer), (reviewers_draft, reviewer)):
        with pytest.raises(InputError, match="Only their owner"):
            services.make(submission, by=person, days=1)


def test_only_its_maker_changes_a_link_and_a_revoked_one_stays_closed(draft, owner, stranger):
    link, _ = linked(draft)
    for change in (services.extend, services.revoke):
        with pytest.raises(PermissionDenied):
            change(link, by=stranger)
    services.revoke(link, by=owner)
    with pytest.raises(InputError, match="closed for good"):
        services.extend(link, by=owner)


def test_only_open_links_count_towards_the_limit(draft, owner, settings):
    settings.MAX_REFEREE_LINKS = 1
    first, _ = linked(draft)
    with pytest.raises(InputError, match="The limit is 1 "):
        linked(draft)
    RefereeLink.objects.update(expires_at=days_ago(1))
    linked(draft)
    with pytest.raises(InputError, match="The limit is 1 "):
        services.extend(first, by=owner)


def test_a_draft_under_review_is_not_abandoned_and_an_old_link_is_forgotten(draft):
    _, address = linked(draft, with_audio=True)
    Submission.objects.update(changed_at=days_ago(200))
    tidying.tidy()
    assert statuses(address) == {200}
    RefereeLink.objects.update(expires_at=days_ago(59))
    tidying.tidy()
    assert draft.uploads.exists()
    RefereeLink.objects.update(expires_at=days_ago(61))
    tidying.tidy()
    assert not draft.uploads.exists()
    assert statuses(address) == {410}
    RefereeLink.objects.update(expires_at=days_ago(366))
    tidying.tidy()
    assert statuses(address) == {404}
