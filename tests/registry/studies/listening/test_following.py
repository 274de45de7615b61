import pytest
from django.core.files.storage import default_storage
from django.test import Client

from registry.catalog.models import Corpus
from registry.intake import drafting, reports
from registry.intake.owners import owner_actions
from registry.studies.listening.models import Trial
from tests.support.corpora import four_clips
from tests.support.listening_studies import listen, listening_study, state_of
from tests.support.pipeline import hand_in, publish, published, submitted
from tests.support.referees import checked, checked_draft
from tests.support.studies import joined

pytestmark = pytest.mark.slow


def described(study):
    return [(c.file, c.emotion, bool(c.audio)) for c in study.listening.clips.all()]


def test_a_study_follows_its_draft_through_a_check_its_publication_and_a_new_version(
    owner, reviewer
):
    draft = checked_draft(owner)
    study = listening_study(owner, draft, votes=3)
    listen(joined(study)[0])
    waiting, token = joined(study)

    drafting.edit(draft, by=owner, reading={"recording_edits": {"a.wav": {"emotion": "fear"}}})
    assert Client().get(state_of(token)["trial"]["audio"]).status_code == 200
    checked(draft)
    assert described(study)[0] == ("a.wav", "fear", True)

    publish(hand_in(draft), reviewer)
    assert Client().get(state_of(token)["trial"]["audio"]).status_code == 200

    old = four_clips()
    files = {"z.wav": old["a.wav"], "b.wav": old["b.wav"], "c.wav": old["c.wav"]}
    files["d.wav"] = four_clips(seed=9)["d.wav"]  # another sound under the same name
    files["sheet.csv"] = old["sheet.csv"].replace("a.wav", "z.wav")
    publish(submitted(owner, files, draft.slug), reviewer)
    assert described(study) == [
        ("z.wav", "anger", True),
        ("b.wav", "neutral", True),
        ("c.wav", "anger", True),
        ("d.wav", "neutral", False),
    ]
    assert Client().get(state_of(token)["trial"]["audio"]).status_code == 200
    assert listen(waiting).trials.count() == 3
    voted = Trial.objects.votes(study).values_list("clip__file", flat=True)
    assert sorted(voted) == ["b.wav", "b.wav", "c.wav", "c.wav", "z.wav", "z.wav"]


def test_a_clip_whose_file_is_gone_is_skipped_and_held_against_nobody(owner):
    study = listening_study(owner)
    person, token = joined(study)
    first = state_of(token)["trial"]
    default_storage.delete(person.trials.first().clip.audio)
    assert Client().get(first["audio"]).status_code == 404
    assert state_of(token)["trial"]["id"] != first["id"]
    listen(person)
    assert Trial.objects.votes(study).count() == 3
    assert joined(study)[0].trials.count() == 3


@pytest.mark.parametrize("event", ["withdrawal", "takeover", "unannounced loss", "discarding"])
def test_the_audio_closes_and_the_study_ends_with_the_owners_right_to_it(
    owner, reviewer, stranger, event
):
    if event == "discarding":
        source = checked_draft(owner)
    else:
        source = reports.last_published(published(owner, reviewer))
    study = listening_study(owner, source)
    listen(joined(study)[0])
    address = state_of(joined(study)[1])["trial"]["audio"]
    assert Client().get(address).status_code == 200

    if event == "withdrawal":
        owner_actions.withdraw(source.corpus, by=owner, reason="A mistake.", remove_audio=True)
    if event == "takeover":
        publish(submitted(stranger, kind="listing", purpose="takeover"), reviewer)
    if event == "unannounced loss":
        Corpus.objects.update(owner=stranger)
        assert Client().get(address).status_code == 404
    if event == "discarding":
        drafting.discard(source, by=owner)
        assert Client().get(address).status_code in {404, 410}

    study.refresh_from_db()
    assert study.state == "ended"
    assert study.end_reason
    assert Client().get(address).status_code == 410
    assert Trial.objects.votes(study).count() == 4
