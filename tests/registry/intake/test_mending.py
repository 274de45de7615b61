import pytest
from django.core.exceptions import PermissionDenied

from registry.features.models import Entry
from registry.intake import drafting, mending
from tests.support.corpora import clips
from tests.support.pipeline import DECLARED, hand_in, publish, published, stored, work

pytestmark = pytest.mark.slow


@pytest.fixture
def corpus(owner, reviewer):
    return published(owner, reviewer)


def test_a_sex_and_a_label_are_mended_on_the_page_and_nothing_is_extracted_again(
    corpus, owner, reviewer, client
):
    extracted = list(Entry.objects.values())
    audio = stored("audio")
    client.force_login(owner)
    client.post("/corpora/simulated/version/", {"kind": "keep"})
    draft = owner.submissions.latest("pk")
    work()
    page = f"/submissions/{draft.pk}/edits/"
    client.post(page, {"sex:02": "F", "emotion:a.wav": "Sad"})
    work()
    drafting.edit(draft, by=owner, **DECLARED)
    corpus = publish(hand_in(draft), reviewer)

    rows = corpus.version.holding.recordings.order_by("file").values_list("speaker__sex", "emotion")
    assert corpus.version.number == 2
    assert list(rows) == [("female", e) for e in ("sadness", "neutral", "anger", "neutral")]
    assert (list(Entry.objects.values()), stored("audio")) == (extracted, audio)


def test_an_edit_is_taken_back_and_a_wrong_one_blocks(corpus, owner):
    draft = mending.start_from_last(corpus, by=owner)
    work()
    mending.edit(draft, by=owner, changes={"speaker": {"02": {"sex": "perhaps"}}}, undone={})
    work()
    draft.refresh_from_db()
    assert draft.has_errors
    mending.edit(draft, by=owner, changes={}, undone={"speaker": ["02"]})
    work()
    draft.refresh_from_db()
    assert (draft.has_errors, draft.options.speaker_edits) == (False, {})


def test_discarding_such_a_draft_leaves_the_published_files(corpus, owner, client):
    before = stored()
    draft = mending.start_from_last(corpus, by=owner)
    work()
    client.force_login(owner)
    client.post(f"/submissions/{draft.pk}/act/", {"action": "discard"})
    work()
    assert owner.submissions.count() == 1
    assert set(stored()) >= set(before)


def test_a_stranger_cannot_start_from_someone_s_files(corpus, stranger):
    with pytest.raises(PermissionDenied):
        mending.start_from_last(corpus, by=stranger)


def test_mending_keeps_the_facts_that_the_owner_set_against_the_layout(owner, reviewer):
    facts = {"name": "Borrowed names", "population": "children"}
    files = clips("03a01Fa.wav", "08a01Wa.wav")
    corpus = published(owner, reviewer, files, facts=facts, reading={"layout": "emo-db"})
    draft = mending.start_from_last(corpus, by=owner)
    work()
    draft.refresh_from_db()
    assert draft.report["facts"]["population"] == "children"
