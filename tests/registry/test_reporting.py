"""The report on a draft's corpus."""

import pytest
from django.test import Client

from analysis.corpus.simulation import simulate_corpus
from registry.intake import drafting
from registry.upkeep import inventory
from tests.support.corpora import feature_table, table_file, wav
from tests.support.pages import words
from tests.support.pipeline import drafted, hand_in, upload, work

pytestmark = pytest.mark.slow


def as_person(person):
    (client := Client()).force_login(person)
    return client


def checked(submission):
    drafting.check(submission, by=submission.owner)
    work()
    submission.refresh_from_db()
    return submission


@pytest.fixture
def draft(owner):
    return checked(drafted(owner, {"t.csv": table_file(feature_table())}, kind="table"))


def address(submission):
    return f"/submissions/{submission.pk}/report/"


def make(submission, person):
    reply = as_person(person).post(address(submission), follow=True)
    work()
    submission.refresh_from_db()
    return reply


def test_one_click_makes_it_and_reviewers_see_it_only_once_it_is_submitted(
    draft, owner, reviewer, stranger
):
    assert "Make the report" in words(as_person(owner).get(draft.get_absolute_url()))
    assert "The report is being made" in words(make(draft, owner))
    page = as_person(owner).get(address(draft))
    assert "beside the reference release" in page.text
    assert "default-src 'none'" in page["Content-Security-Policy"]
    assert as_person(reviewer).get(address(draft)).status_code == 404
    hand_in(draft)
    assert as_person(reviewer).get(address(draft)).text == page.text
    assert as_person(stranger).get(address(draft)).status_code == 404
    assert make(draft, stranger).status_code == 404


def test_audio_is_extracted_and_audited(owner):
    takes = enumerate(simulate_corpus(1, sentences=2, emotions=("neutral", "anger")))
    files = {
        f"{t.speaker}_{t.emotion}_{n}.wav": wav(0.9 * t.samples / abs(t.samples).max())
        for n, t in takes
    }
    draft = checked(drafted(owner, files, reading={"pattern": "{speaker}_{emotion}_{_}"}))
    make(draft, owner)
    text = words(as_person(owner).get(address(draft)))
    assert "16 recordings of 4 speakers" in text
    assert "100% of its clips peak within 1 dB" in text


def test_other_labels_take_the_report_away_and_leave_no_file(draft, owner):
    make(draft, owner)
    make(draft, owner)
    drafting.edit(draft, by=owner, reading={"maps": {"emotion": {"anger": "fear"}}})
    assert "needs a check" in words(as_person(owner).get(address(draft)))
    assert "Make the report" in words(as_person(owner).get(address(checked(draft))))
    assert not list(inventory.orphans())


def test_a_draft_that_is_deleted_meanwhile_leaves_nothing(draft, owner):
    job = drafting.compare(draft, by=owner)
    assert drafting.compare(draft, by=owner) == job
    drafting.discard(draft, by=owner)
    work()
    job.refresh_from_db()
    assert job.error == "The draft has changed since the report was asked for."
    assert not list(inventory.orphans())


def test_facts_that_it_does_not_rest_on_leave_the_report_in_place(draft, owner):
    make(draft, owner)
    report = as_person(owner).get(address(draft)).text
    for facts in ({"year": 2001}, {"licence": "CC0-1.0"}):
        drafting.edit(draft, by=owner, facts=draft.facts | facts)
        assert "Open the report" in words(as_person(owner).get(draft.get_absolute_url()))
        assert as_person(owner).get(address(draft)).text == report
    assert as_person(owner).get(address(checked(draft))).text == report

    drafting.edit(draft, by=owner, facts=draft.facts | {"languages": ["de"]})
    drafting.edit(draft, by=owner, facts=draft.facts | {"year": 2002})
    assert "needs a check" in words(as_person(owner).get(address(draft)))


@pytest.mark.parametrize("change", ["ratings", "synthetic"])
def test_new_ratings_or_the_mark_of_synthetic_speech_take_the_report_away(draft, owner, change):
    make(draft, owner)
    if change == "ratings":
        upload(draft, {"ratings.csv": "file,rater,emotion\n0.wav,a,anger\n0.wav,b,neutral\n"})
    else:
        drafting.edit(draft, by=owner, facts=draft.facts | {"synthetic": True})
    assert "needs a check" in words(as_person(owner).get(address(draft)))
    assert "Make the report" in words(as_person(owner).get(address(checked(draft))))
