"""Files that are taken away from a draft leave no rows behind, in it or in its analyses."""

from datetime import timedelta

import pytest
from django.utils import timezone

from analysis.base.errors import InputError
from registry.analyses.models import Release
from registry.core.models import Action, Event
from registry.intake import drafting, mending
from registry.intake.models import Purpose, Submission
from registry.intake.owners import owner_actions
from registry.intake.uploads import receiving
from registry.own_analyses import sources
from registry.own_analyses.models import Analysis
from registry.own_analyses.services import share
from registry.upkeep import inventory
from tests.support.analyses import analysed, checked_table, signed_in
from tests.support.corpora import feature_table, table_file
from tests.support.migrations import migrate
from tests.support.pipeline import drafted, hand_in, publish, published, stored, upload, work

pytestmark = pytest.mark.slow

TABLE = feature_table().assign(file=lambda table: "secret" + table.file)
CORRECTION = {"speakers.csv": "speaker,age\np0,30\np1,31\np2,32\np3,33\n"}


@pytest.fixture
def corpus(owner, reviewer):
    return published(owner, reviewer, {"t.csv": table_file(TABLE)}, kind="table")


def draft_with_kept_files(corpus):
    draft = mending.start_from_last(corpus, by=corpus.owner)
    work()
    upload(draft, CORRECTION)
    drafting.check(draft, by=corpus.owner)
    work()
    draft.refresh_from_db()
    return draft


def shared_analysis(draft):
    analysis = analysed(draft.owner, corpus=[f"Draft-{draft.pk}"], emotions=["anger"])
    share(analysis, is_shared=True)
    return analysis


def assert_no_rows_are_left(draft):
    client = signed_in(draft.owner)
    pages = [client.get(f"/submissions/{draft.pk}/{page}").text for page in ("", "edits/")]
    pages.append(client.get(f"/api/v1/submissions/{draft.pk}/").text)
    assert "secret" not in "".join(pages)
    assert (Analysis.objects.count(), Release.objects.count()) == (0, 0)
    assert inventory.referenced() <= set(stored())


@pytest.mark.parametrize("remove_audio", [False, True])
def test_a_withdrawal_takes_its_files_back_from_drafts_and_deletes_their_analyses(
    corpus, owner, client, remove_audio
):
    draft = draft_with_kept_files(corpus)
    link = shared_analysis(draft).results_url
    assert client.get(link).status_code == 200
    assert "but a guest sees none of its figures" in signed_in(owner).get(link).text
    owner_actions.withdraw(corpus, by=owner, reason="Consent.", remove_audio=remove_audio)
    work()
    assert client.get(link).status_code == 404
    assert_no_rows_are_left(draft)
    assert (stored("releases"), [one.path for one in draft.uploads.all()]) == ([], [*CORRECTION])
    with pytest.raises(InputError, match="withdrawn already"):
        owner_actions.withdraw(corpus, by=owner, reason="Another reason.")


def test_a_former_owner_keeps_no_files_of_the_corpus(corpus, stranger, reviewer):
    draft = draft_with_kept_files(corpus)
    publish(hand_in(drafted(stranger, kind="listing", purpose=Purpose.TAKEOVER)), reviewer)
    assert_no_rows_are_left(draft)


def test_a_draft_with_its_own_upload_closes_with_its_corpus(corpus, owner, client):
    draft = checked_table(owner, TABLE, "Simulated")
    link = shared_analysis(draft).results_url
    owner_actions.withdraw(corpus, by=owner, reason="Consent.")
    assert [c.get(link).status_code for c in (client, signed_in(owner))] == [403, 403]
    assert sources.open_to(owner) == {}


def test_an_abandoned_draft_takes_its_analyses_with_it(owner):
    draft = checked_table(owner, TABLE)
    shared_analysis(draft)
    Submission.objects.update(changed_at=timezone.now() - timedelta(days=61))
    receiving.expire()
    assert_no_rows_are_left(draft)
    assert stored() == []


def test_the_upgrade_deletes_what_an_earlier_version_left_and_nothing_else(corpus, owner):
    draft = draft_with_kept_files(corpus)
    shared_analysis(draft)
    name = "0003_rows_that_should_have_gone"
    migrate("own_analyses", name)
    assert (draft.uploads.count(), Analysis.objects.count(), Release.objects.count()) == (2, 1, 1)
    Event.objects.create(slug=corpus.slug, actor=owner, action=Action.WITHDRAWN)
    migrate("own_analyses", name)
    assert_no_rows_are_left(draft)
    assert [one.path for one in draft.uploads.all()] == [*CORRECTION]
