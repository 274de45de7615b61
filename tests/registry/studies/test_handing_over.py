import pytest
from django.core.exceptions import PermissionDenied

from analysis.base.errors import InputError
from analysis.findings.listening import listener_figures
from registry.catalog import tables
from registry.core import storage
from registry.features.corpus_data import of_version
from registry.features.models import Entry
from registry.intake import drafting, mending, reports
from registry.intake.corpus_data import of_draft
from registry.intake.models import StoredFile
from registry.intake.owners import owner_actions
from registry.studies import handing_over, services
from tests.support.analyses import signed_in
from tests.support.corpora import clips, four_clips
from tests.support.handing_over import handed_over
from tests.support.listening_studies import listen, listening_study
from tests.support.pages import words
from tests.support.pipeline import DECLARED, hand_in, publish, published, upload, work
from tests.support.studies import joined

pytestmark = pytest.mark.slow

OWN_VOTES = {"votes.csv": "listener,file,response\nL1,a.wav,anger\n"}


def listener(study):
    return listen(joined(study)[0])


def released(draft, reviewer):
    drafting.edit(draft, by=draft.owner, **DECLARED)
    return publish(hand_in(draft), reviewer)


@pytest.fixture
def corpus(owner, reviewer):
    return published(owner, reviewer, four_clips() | OWN_VOTES)


@pytest.fixture
def study(corpus, owner):
    study = listening_study(owner, reports.last_published(corpus))
    listener(study)
    return study


def test_a_draft_gets_the_answers_once_however_often_they_are_handed_over(owner, stranger):
    study = listening_study(owner)
    with pytest.raises(InputError, match="no answers to use yet"):
        handing_over.queue(study, by=owner)
    first = listener(study)
    with pytest.raises(PermissionDenied):
        handing_over.queue(study, by=stranger)
    handed_over(study)
    second = listener(study)
    draft = handed_over(study)

    assert (draft, draft.is_checked, draft.has_errors) == (study.submission, True, False)
    assert of_draft(draft).ratings.rater.value_counts().to_dict() == {first.code: 4, second.code: 4}
    assert draft.report["facts"]["validated"] is True


def test_a_clip_that_is_replaced_after_the_handover_loses_its_votes(owner):
    study = listening_study(owner)
    listener(study)
    draft = handed_over(study)
    replaced = of_draft(draft).rows.file[0]
    upload(draft, clips(replaced, seed=70))
    drafting.check(draft, by=owner)
    work()
    draft.refresh_from_db()

    corpus = of_draft(draft)
    assert set(corpus.rows.file[corpus.ratings.position]) == set(corpus.rows.file) - {replaced}


def test_a_corpus_gets_a_version_whose_method_outlasts_the_study(study, corpus, owner, reviewer):
    extracted = list(Entry.objects.values())
    copies = {file.name: file.clips for file in StoredFile.objects.all() if file.clips}
    draft = handed_over(study)
    assert handed_over(study) == draft
    corpus = released(draft, reviewer)

    raters = tables.usable_ratings(corpus.version.data).rater
    assert (corpus.version.number, len(raters), "L1" in set(raters)) == (2, 5, True)
    assert list(Entry.objects.values()) == extracted
    files = StoredFile.objects.filter(upload__submission=draft)
    assert {file.name: file.clips for file in files if file.clips} == copies

    services.end(study, by=owner)
    services.delete(study, by=owner)
    corpus = released_again(corpus, owner, reviewer)
    last = reports.last_published(corpus)
    drafting.compare(last, by=owner)
    work()
    last.refresh_from_db()
    page = storage.read(reports.stored_page(last)).decode()
    assert "we recruited 1 listener" in page
    assert "pooled with the corpus’s other ratings" in page


def test_a_published_version_knows_what_its_listeners_had_on_offer(corpus, owner, reviewer):
    study = listening_study(owner, reports.last_published(corpus))
    listen(joined(study)[0], lambda trial: trial.expected or {"emotion": "anger"})
    draft = handed_over(study)
    assert "ratings: 1 before, and 5 now." in words(signed_in(owner).get(draft.get_absolute_url()))
    data = of_version(released(draft, reviewer).version)

    rates = {row.emotion: row.hit_rate.mean for row in listener_figures(data).by_emotion}
    assert rates == {"anger": 1, "neutral": 0}


def released_again(corpus, owner, reviewer):
    later = mending.start_from_last(corpus, by=owner, facts={"year": 2026})
    work()
    return released(later, reviewer)


def test_two_studies_share_one_version_but_none_takes_an_outdated_one(
    study, corpus, owner, reviewer
):
    other = listening_study(owner, reports.last_published(corpus))
    listener(other)
    draft = handed_over(study)
    assert handed_over(other) == draft
    draft.refresh_from_db()
    assert len(of_draft(draft).listening_studies) == 2

    released_again(corpus, owner, reviewer)
    study.refresh_from_db()
    assert handing_over.target_of(study) == corpus


def test_a_draft_under_review_and_a_withdrawn_corpus_are_left_alone(study, corpus, owner):
    draft = handed_over(study)
    drafting.edit(draft, by=owner, **DECLARED)
    hand_in(draft)
    with pytest.raises(InputError, match="with the reviewers"):
        handing_over.queue(study, by=owner)

    owner_actions.withdraw(corpus, by=owner, reason="A mistake.")
    with pytest.raises(InputError, match="has been withdrawn"):
        handing_over.queue(study, by=owner)
