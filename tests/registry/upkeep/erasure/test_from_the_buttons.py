"""Withdraw by the personal link, from what the studies' own buttons made. All is simulated."""

import pytest
from django.test import Client
from django.urls import reverse

from registry.catalog import tables
from registry.core import storage
from registry.intake import drafting, reports
from registry.intake.contributors import consent
from registry.intake.corpus_data import of_draft
from registry.jobs import attempts
from registry.jobs.models import Job, JobState
from registry.studies import handing_over, participation
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE
from tests.support.listening_studies import listen, listening_study
from tests.support.pipeline import DECLARED, hand_in, publish, stored, work
from tests.support.recording_studies import add_take, recording_study
from tests.support.studies import joined, opened
from tests.support.withdrawals import NO_AUDIO, places_of, speakers_in

pytestmark = pytest.mark.slow

ONLY_THEIR_SESSION = {"studies_participant.code"}


def recorded(study, seed, **options):
    """Return a speaker who has finished, and their token."""
    person, token = joined(study, answers={"sex": "female", "age": 30 + seed}, **options)
    for place, emotion in enumerate(("neutral", "anger")):
        add_take(person, emotion, seed=10 * seed + place)
    participation.finish(person)
    return person, token


def press_button(study):
    signed_in(study.owner).post(reverse("study-hand-over", args=[study.pk]))


def handed_over(study):
    press_button(study)
    work()
    return study.handovers.last().submission


def withdraw_by_link(token):
    address = reverse("session-withdraw", args=[token])
    assert "You have withdrawn" in Client().post(address, {"action": "withdraw"}, follow=True).text


def released(draft, reviewer):
    drafting.edit(draft, by=draft.owner, facts=ELIGIBLE | draft.facts, **DECLARED)
    return publish(hand_in(draft), reviewer)


def sounds_of(person):
    """Return the checksums that the names of a person's stored takes hold."""
    return {take.file.name.rpartition("-")[2].partition(".")[0] for take in person.takes.all()}


def test_a_speaker_and_a_listener_leave_a_corpus_that_two_studies_made(owner, reviewer):
    recording = opened(recording_study(owner))
    (speaker, token), (other, _) = (recorded(recording, seed) for seed in (1, 2))
    corpus = released(handed_over(recording), reviewer)
    listening = listening_study(owner, reports.last_published(corpus))
    (listener, listeners_token), (staying, _) = (joined(listening) for _ in range(2))
    listen(listener)
    listen(staying)
    corpus = released(handed_over(listening), reviewer)
    rows = tables.recordings(corpus.version.data)
    marks = {speaker.code, *sounds_of(speaker), *rows.checksum[rows.speaker == speaker.code]}
    assert all(places_of([mark]) - ONLY_THEIR_SESSION for mark in [*marks, listener.code])

    withdraw_by_link(token)
    work()
    assert speakers_in(corpus) == {other.code}
    assert len(tables.usable_ratings(corpus.version.data)) == 4
    assert places_of(marks) == ONLY_THEIR_SESSION
    withdraw_by_link(listeners_token)
    work()

    assert speakers_in(corpus) == {other.code}
    assert list(tables.usable_ratings(corpus.version.data).rater) == [staying.code] * 2
    assert places_of([*marks, listener.code]) == ONLY_THEIR_SESSION
    assert listening.listening.clips.playable().count() == 2
    for study in (recording, listening):
        study.refresh_from_db()
        draft = handed_over(study)
        assert not draft.has_errors
        assert set(of_draft(draft).rows.speaker) == {other.code}
    assert places_of([*marks, listener.code]) == ONLY_THEIR_SESSION
    assert not Job.objects.filter(state=JobState.FAILED).exists()


def test_a_draft_knows_its_speakers_before_its_first_check(owner):
    study = opened(recording_study(owner))
    speaker, token = recorded(study, 1, consents=NO_AUDIO)
    other, _ = recorded(study, 2)
    marks = {speaker.code, *sounds_of(speaker)}
    press_button(study)
    attempts.run(Job.objects.get(kind=handing_over.JOB).pk)
    draft = study.handovers.get().submission
    assert consent.limiting_codes(draft) == [speaker.code]

    withdraw_by_link(token)
    work()

    draft.refresh_from_db()
    assert set(of_draft(draft).rows.speaker) == {other.code}
    assert places_of(marks) == ONLY_THEIR_SESSION
    drafting.edit(draft, by=owner, audio_access="open")


def test_the_job_deletes_the_takes_that_a_dying_site_left(owner, monkeypatch):
    study = opened(recording_study(owner))
    (speaker, token), (other, _) = (recorded(study, seed) for seed in (1, 2))
    sounds = sounds_of(speaker)
    with monkeypatch.context() as dying:
        dying.setattr(storage, "delete_with_files", lambda rows: rows.delete())
        withdraw_by_link(token)
    assert places_of(sounds)

    work()

    assert not places_of(sounds)
    assert stored("takes") == sorted(take.file.name for take in other.takes.all())
