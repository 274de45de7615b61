"""A withdrawal follows a participant's data wherever it has gone. All data is simulated."""

import os
import signal
import subprocess
import sys
from datetime import timedelta
from pathlib import Path

import pytest
from django.core import mail
from django.db import connection
from django.test import Client
from django.utils import timezone

from analysis.base.errors import InputError
from registry.analyses import pool
from registry.catalog.access import is_too_like_another, may_read
from registry.catalog.listener_changes import smallest_change
from registry.catalog.models import Contributor, Corpus, Rating
from registry.core.models import Action, Event
from registry.intake import drafting, mending
from registry.intake.contributors import scrubbing
from registry.intake.contributors.closing import ERASE
from registry.intake.models import State, Submission
from registry.intake.owners import owner_actions
from registry.intake.review import decisions, holdings
from registry.jobs import attempts
from registry.jobs.models import Job, JobState
from registry.jobs.services import sweep
from registry.studies import contributors, participation
from registry.upkeep import inventory, tidying
from registry.upkeep.erasure import copies, erasing, versions
from tests.support import servers
from tests.support.analyses import signed_in
from tests.support.pipeline import drafted, hand_in, publish, published, submitted, work
from tests.support.processes import Installation
from tests.support.referees import checked
from tests.support.withdrawals import (
    EVERYTHING,
    listeners,
    measured,
    places_of,
    speakers,
    speakers_in,
    table_of,
    votes_by,
    withdraw,
)

pytestmark = pytest.mark.slow

ROOT = Path(__file__).parents[4]
ONLY_THEIR_SESSION = {"studies_participant.code"}


@pytest.fixture
def people(owner):
    return speakers(owner, *[EVERYTHING] * 4)


@pytest.fixture
def corpus(owner, reviewer, people):
    return published(owner, reviewer, table_of(people), kind="table", table_access="open")


def codes(people):
    return {person.code for person in people}


def test_nothing_is_served_from_the_moment_of_withdrawal(owner, reviewer, people, corpus):
    participation.withdraw(people[0])

    assert not any(may_read(visitor, corpus, "table") for visitor in (owner, reviewer))
    assert Client().get("/api/v1/corpora/simulated/recordings/").status_code in {401, 403}
    assert "A participant has just withdrawn" in Client().get(corpus.get_absolute_url()).text
    page = signed_in(owner).get(corpus.version.submission.get_absolute_url())
    assert page.status_code == 200
    assert people[0].code not in page.text
    with pytest.raises(InputError, match="is being deleted"):
        mending.start_from_last(corpus, by=owner)


def test_the_corpus_goes_on_as_a_new_version_and_its_owner_is_told(owner, people, corpus):
    mail.outbox.clear()
    withdraw(people[0])

    assert speakers_in(corpus) == codes(people[1:])
    assert (corpus.version.number, corpus.table_access) == (2, "open")
    assert Client().get("/api/v1/corpora/simulated/recordings/").json()["count"] == 36
    assert Job.objects.filter(kind="releases.refit").open().count() == 1
    [letter] = mail.outbox
    assert letter.to == [owner.email]
    assert "goes on as version 2" in letter.body
    assert people[0].code not in letter.body
    assert "version 2" in Event.objects.get(action=Action.ERASED).text
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION
    assert not any(map(inventory.examine, inventory.referenced()))


def test_several_withdraw_in_a_row_down_to_the_last_speaker(people, corpus):
    withdraw(people[0], people[1])
    assert speakers_in(corpus) == codes(people[2:])
    withdraw(people[2])
    assert speakers_in(corpus) == codes(people[3:])
    withdraw(people[3])

    corpus.refresh_from_db()
    assert corpus.withdrawal_reason == versions.NOBODY_LEFT
    assert Client().get(corpus.get_absolute_url()).status_code == 410
    assert places_of(codes(people)) == ONLY_THEIR_SESSION


def test_one_who_withdraws_while_the_new_version_is_written_is_not_in_it(
    people, corpus, monkeypatch
):
    write_new = holdings.write_new

    def write_and_withdraw(*arguments):
        write_new(*arguments)
        participation.withdraw(people[1])

    monkeypatch.setattr(holdings, "write_new", write_and_withdraw)
    withdraw(people[0])

    assert speakers_in(corpus) == codes(people[2:])
    assert corpus.version.number == 2
    assert places_of(codes(people[:2])) == ONLY_THEIR_SESSION


@pytest.mark.parametrize(
    ("module", "step"), [(versions, "_publish"), (copies, "drop"), (erasing, "_conclude")]
)
def test_a_job_that_fails_half_way_is_made_again(people, corpus, monkeypatch, module, step):
    with monkeypatch.context() as broken:
        broken.setattr(module, step, lambda *_: 1 / 0)
        withdraw(people[0])
    assert Job.objects.get(kind=ERASE).state == JobState.FAILED
    assert people[0].code not in Client().get("/api/v1/corpora/simulated/recordings/").text

    tidying.tidy()
    work()

    assert speakers_in(corpus) == codes(people[1:])
    assert corpus.version.number == 2
    assert Event.objects.filter(action=Action.ERASED).count() == 1
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION


def test_a_worker_that_is_killed_again_and_again_is_replaced(people, corpus, settings):
    database = connection.settings_dict["NAME"]
    own = {"DATABASE_URL": f"sqlite:///{database}", "REDIS_URL": ""}
    if servers.DATABASE:
        address = f"{servers.DATABASE.rpartition('/')[0]}/{database}"
        own = {"DATABASE_URL": address, "REDIS_URL": os.environ["REDIS_URL"]}
    worker = Installation(settings.MEDIA_ROOT.parent, own | {"PYTHONPATH": str(ROOT)})
    participation.withdraw(people[0])

    # The third death fails the job, and the site's tidying queues another.
    for step in ("versions._publish", "versions.empty", "erasing._conclude"):
        job = Job.objects.get(kind=ERASE, state=JobState.QUEUED)
        fault = ["tests.support.faulty", "SIGKILL", "after", f"registry.upkeep.erasure.{step}"]
        script = f"from registry.jobs import attempts; attempts.run({job.pk})"
        command = [sys.executable, "-m", *fault, "shell", "-c", script]
        assert subprocess.run(command, **worker.place, check=False).returncode == -signal.SIGKILL
        assert people[0].code not in Client().get("/api/v1/corpora/simulated/recordings/").text
        Job.objects.filter(pk=job.pk).update(heartbeat=timezone.now() - timedelta(days=1))
        sweep()
    assert not Event.objects.filter(action=Action.ERASED).exists()
    mail.outbox.clear()
    tidying.tidy()
    work()

    assert speakers_in(corpus) == codes(people[1:])
    assert corpus.version.number == 2
    assert [letter.to for letter in mail.outbox] == [[corpus.owner.email]]
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION
    assert not any(map(inventory.examine, inventory.referenced()))


@pytest.mark.parametrize(
    ("module", "step", "left_in"),
    [
        (scrubbing, "_rewritten", "submissions"),
        (erasing, "_delete_unused", "submissions"),
        (versions, "empty", "catalog_speaker.code"),
    ],
)
def test_the_search_finds_them_if_a_step_is_left_out(
    people, corpus, monkeypatch, module, step, left_in
):
    monkeypatch.setattr(module, step, lambda *_: None)
    withdraw(people[0])

    assert left_in in {place.partition("/")[0] for place in places_of([people[0].code])}


def test_a_refit_that_starts_before_the_erasure_does_not_read_them(people, corpus):
    assert pool.held_versions() == [corpus.version]
    participation.withdraw(people[0])
    assert pool.held_versions() == []


def test_a_closed_corpus_shows_no_figures_until_five_speakers_have_gone(owner, reviewer):
    people = speakers(owner, *[EVERYTHING] * 10)
    corpus = published(owner, reviewer, table_of(people), kind="table")
    assert not is_too_like_another(corpus)

    withdraw(people[0])
    assert is_too_like_another(corpus)
    withdraw(*people[2::2])
    assert not is_too_like_another(corpus)


def test_the_votes_of_a_listener_who_withdraws_cannot_be_subtracted(owner, reviewer, people):
    raters = listeners(owner, 7)
    files = table_of(people) | {"votes.csv": votes_by(raters, measured(people)).to_csv(index=False)}
    corpus = published(owner, reviewer, files, kind="table")
    assert smallest_change(corpus.version) is None

    withdraw(raters[0])
    corpus.refresh_from_db()
    assert smallest_change(corpus.version) == 1
    withdraw(people[0])
    corpus.refresh_from_db()
    assert smallest_change(corpus.version) is not None


def _being_checked(draft, reviewer):
    drafting.submit(draft, by=draft.owner)
    attempts.run(draft.job_id)


def _with_the_reviewers(draft, reviewer):
    hand_in(draft)


def _being_published(draft, reviewer):
    job = decisions.approve(hand_in(draft), by=reviewer, revision=draft.revision)
    attempts.run(job.pk)


@pytest.mark.parametrize("advance", [_being_checked, _with_the_reviewers, _being_published])
def test_a_draft_on_its_way_returns_to_the_reviewers_without_them(owner, reviewer, people, advance):
    draft = drafted(owner, table_of(people), kind="table")
    contributors.tie(draft, people)
    advance(draft, reviewer)
    seen = draft.revision

    withdraw(people[0])

    draft.refresh_from_db()
    assert draft.state == State.SUBMITTED
    assert draft.revision != seen
    assert not Corpus.objects.filter(slug="simulated").exists()
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION
    assert speakers_in(publish(draft, reviewer)) == codes(people[1:])


def test_corrections_copied_drafts_and_renamed_speakers_are_reached(
    owner, reviewer, people, corpus
):
    facts = {"languages": ["de"]}
    correction = submitted(owner, kind="listing", purpose="correction", facts=facts)
    corpus = publish(correction, reviewer)
    draft = mending.start_from_last(corpus, by=owner)
    work()
    renaming = {"speaker": {people[0].code: {"code": "Zqalias", "age": "77"}}}
    mending.edit(draft, by=owner, changes=renaming, undone={})
    work()
    decisions.comment(correction, by=reviewer, text=f"Is {people[0].code} a native speaker?")

    withdraw(people[0])

    assert speakers_in(corpus) == codes(people[1:])
    assert set(corpus.version.data.recordings.values_list("language", flat=True)) == {"de"}
    draft.refresh_from_db()
    assert draft.is_checked
    assert {row["speaker"] for row in draft.report["speakers"]} == codes(people[1:])
    assert places_of([people[0].code, "Zqalias"]) == ONLY_THEIR_SESSION
    for submission in Submission.objects.all():
        assert signed_in(owner).get(submission.get_absolute_url()).status_code == 200


def test_a_withdrawn_corpus_loses_their_data_and_stays_withdrawn(owner, people, corpus):
    owner_actions.withdraw(corpus, by=owner, reason="Superseded.")
    withdraw(people[0])

    corpus.refresh_from_db()
    assert (corpus.withdrawal_reason, corpus.version.number) == ("Superseded.", 1)
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION


def test_their_data_is_deleted_again_if_anyone_submits_a_copy(stranger, people):
    withdraw(people[0])
    draft = hand_in(drafted(stranger, table_of(people), kind="table"))

    assert draft.state == State.DRAFT
    assert draft.events.last().action == Action.ERASED
    assert places_of([people[0].code]) == ONLY_THEIR_SESSION
    assert {row["speaker"] for row in checked(draft).report["speakers"]} == codes(people[1:])


def test_a_listeners_ratings_go_and_the_others_stay(owner, reviewer, people):
    raters = listeners(owner, 3)
    votes = votes_by(raters, measured(people))
    files = table_of(people) | {"votes.csv": votes.to_csv(index=False)}
    corpus = published(owner, reviewer, files, kind="table")

    withdraw(raters[0])

    assert speakers_in(corpus) == codes(people)
    kept = votes[votes.rater != raters[0].code]
    given = Rating.objects.values_list("rater", "recording__file", "value")
    assert sorted(given) == sorted(kept.itertuples(index=False, name=None))
    assert {one.norms["votes"] for one in corpus.version.data.recordings.all()} == {2}
    assert places_of([raters[0].code]) == ONLY_THEIR_SESSION


def test_someone_whose_data_went_nowhere_changes_nothing(owner, corpus):
    [other] = speakers(owner, EVERYTHING)
    mail.outbox.clear()
    withdraw(other)

    corpus.refresh_from_db()
    assert corpus.version.number == 1
    assert not mail.outbox
    assert not Contributor.objects.filter(awaits_erasure=True).exists()
