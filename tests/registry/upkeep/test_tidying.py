import os
from datetime import timedelta

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.utils import timezone

from analysis.base.errors import InputError
from registry.core import storage
from registry.intake import drafting
from registry.intake.models import Submission
from registry.intake.uploads import receiving
from registry.upkeep import inventory, tidying
from tests.support.corpora import four_clips, zipped
from tests.support.pipeline import drafted, published, submitted, work

pytestmark = pytest.mark.slow


def test_abandoned_drafts_lose_their_files_and_nothing_else_does(
    owner, reviewer, mailoutbox, client
):
    published(owner, reviewer)
    waiting = submitted(owner, four_clips(4), slug="waiting")
    abandoned = drafted(owner, slug="abandoned")
    fresh = drafted(owner, slug="fresh")
    drafting.check(abandoned, by=owner)
    work()
    Submission.objects.exclude(pk=fresh.pk).update(changed_at=timezone.now() - timedelta(days=61))
    before = set(storage.walk())
    mails = len(mailoutbox)
    for _ in range(2):
        tidying.tidy()
    assert set(storage.walk()) == {n for n in before if not n.startswith(f"{abandoned.folder}/")}
    assert waiting.uploads.count() == fresh.uploads.count() == 5
    assert [mail.to for mail in mailoutbox[mails:]] == [[owner.email]]
    client.force_login(owner)
    assert "60 days" in client.get(abandoned.get_absolute_url()).text
    assert inventory.referenced() <= set(storage.walk())


def test_the_database_accounts_for_every_file_and_only_old_orphans_are_pruned(owner, reviewer):
    published(owner, reviewer, {"c.zip": zipped(four_clips())})
    submitted(owner, four_clips(4), slug="waiting")
    drafted(owner, slug="draft")
    work("benchmark")
    kept = set(storage.walk())
    assert inventory.referenced() == kept
    old = storage.save("submissions/1/files", ContentFile(b"old"))
    for name in (*kept, old):
        os.utime(default_storage.path(name), (0, 0))
    young = storage.save("submissions/1/files", ContentFile(b"young"))
    assert tidying.prune_orphans() == 1
    assert set(storage.walk()) == kept | {young}


def test_a_submitter_has_quotas_which_deleting_frees_and_a_reviewer_has_none(
    owner, reviewer, settings
):
    settings.MAX_OPEN_SUBMISSIONS = 2
    settings.MAX_UNPUBLISHED_BYTES = 10**9

    def announce(submission):
        files = [{"path": "c.zip", "size": 6 * 10**8, "stamp": ""}]
        return receiving.begin(submission, by=submission.owner, files=files)

    first, second = (drafting.start(owner, slug, "audio") for slug in "ab")
    with pytest.raises(InputError, match="limit is 2 unpublished submissions"):
        drafting.start(owner, "c", "audio")
    assert announce(first) == announce(first)
    with pytest.raises(InputError, match="limit of 1 GB"):
        announce(second)
    drafting.discard(first, by=owner)
    assert announce(second)
    assert all(announce(drafting.start(reviewer, slug, "audio")) for slug in "abc")
