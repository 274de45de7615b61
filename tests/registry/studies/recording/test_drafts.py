import pytest

from analysis.base.errors import InputError
from analysis.corpus.protocols.files import standard_protocol
from analysis.corpus.questions import Question
from registry.core import storage
from registry.intake import drafting
from registry.intake.corpus_data import of_draft
from registry.intake.models import StoredFile
from registry.studies import handing_over, participation, services
from registry.studies.delivery import delivery_of
from registry.studies.models import Consent
from registry.studies.recording import drafts, planning
from registry.studies.recording.capture import Device, Granted
from registry.studies.recording.planning import Circumstances
from tests.support.handing_over import handed_over, speaker
from tests.support.pipeline import DECLARED, hand_in, publish
from tests.support.protocols import mock_translation, small_protocol
from tests.support.recording_studies import UNPROCESSED
from tests.support.studies import opened

QUESTIONS = (*standard_protocol().questions, Question(name="note", kind="text", text="Anything?"))
PROTOCOL = small_protocol(questions=QUESTIONS, sentences=["=Die Tür, sagt sie, ist „offen“."])


@pytest.fixture
def study(owner):
    protocol = PROTOCOL.with_translations([mock_translation(PROTOCOL, "pt-BR")])
    plan = Circumstances(laboratory="Voice lab")
    return opened(planning.create(owner, "Doors", protocol, ["en", "pt-BR"], plan))


def test_the_draft_has_every_annotation_and_fact_and_needs_no_mapping(study):
    granted = UNPROCESSED.model_copy(update={"automatic_gain": True})
    sitting = {"granted": granted, "device": Device(browser="Firefox", system="Linux")}
    ann = speaker(study, sitting=sitting, answers={"acting": "Never", "note": "I am Ann"})
    answers = {"sex": "male", "country": "BR", "age": 60}
    ben = speaker(study, language="pt-BR", answers=answers, sitting={"granted": Granted()})
    draft = handed_over(study)

    corpus = of_draft(draft)
    assert (draft.reading, draft.report["problems"]) == ({}, [])
    rows = corpus.rows.set_index(["speaker", "emotion"])
    described = ["sex", "age", "language", "country", "sentence", "repetition", "transcript"]
    said = PROTOCOL.sentences[0]
    assert rows.loc[(ann.code, "anger"), described].tolist() == [
        *("female", 31, "en", "AT", "s1", "1", said)
    ]
    assert rows.loc[(ben.code, "neutral"), described].tolist() == [
        *("male", 60, "pt", "BR", "s1", "1", f"[pt-BR] {said}")
    ]
    assert corpus.speaker_extras[ann.code] == {
        "first_language": "de",
        "about_acting": "Never",
        "noise_suppression": "off",
        "automatic_gain": "on",
        "echo_cancellation": "off",
        "sittings": "1",
        "devices": "1",
        "browser": "Firefox",
        "system": "Linux",
    }
    assert corpus.speaker_extras[ben.code]["automatic_gain"] == "unreported"
    assert corpus.facts.items() >= {
        "name": "Doors",
        "protocol": PROTOCOL.identity,
        "laboratory": "Voice lab",
        "induction": "scenario",
        "own_devices": True,
        "fully_crossed": True,
        "languages": ["en", "pt"],
    }.items()  # fmt: skip
    assert draft.report["eligibility"]["eligible"]
    assert (draft.audio_access, draft.table_access) == ("never", "never")

    take = ann.takes.get(emotion="anger")
    copy = StoredFile.objects.get(path=rows.file[ann.code, "anger"])
    assert storage.read(copy.name) == storage.read(take.file.name)
    speech = take.speech_end - take.speech_start
    expected = pytest.approx(speech + 2 * drafts.MARGIN_SECONDS, abs=0.01)
    assert rows.duration[ann.code, "anger"] == expected


def test_only_those_enter_who_finished_allow_it_and_are_not_left_out(study, owner):
    speaker(study, consents=[Consent.TAKING_PART, Consent.AUDIO])
    speaker(study, finishes=False)
    speaker(study, is_preview=True)
    participation.withdraw(speaker(study))
    left_out = speaker(study)
    takes = set(left_out.takes.values_list("pk", flat=True))
    planning.leave_out(left_out, takes, takes, by=owner)
    with pytest.raises(InputError, match="needs someone who has finished"):
        handing_over.queue(study, by=owner)

    without_audio = speaker(study, consents=[Consent.TAKING_PART, Consent.FEATURES])
    contents = delivery_of(study).contents()
    assert contents.participants == [without_audio]
    assert {path.partition("/")[0] for path in contents.audio} == {without_audio.code}


@pytest.mark.slow
def test_pressing_again_updates_the_draft_and_then_makes_a_new_version(study, owner, reviewer):
    first = speaker(study)
    draft = handed_over(study)
    drafting.edit(draft, by=owner, facts=draft.facts | {"laboratory": "Mended"}, **DECLARED)
    kept = StoredFile.objects.get(path__contains=f"{first.code}_neutral")
    anger = {first.takes.get(emotion="anger").pk}
    planning.leave_out(first, anger, anger, by=owner)
    speaker(study)

    assert handed_over(study) == draft
    draft.refresh_from_db()
    assert (len(of_draft(draft).rows), draft.report["problems"]) == (3, [])
    assert StoredFile.objects.get(pk=kept.pk).clips == kept.clips
    corpus = publish(hand_in(draft), reviewer)

    speaker(study, answers={"age": 16})
    later = handed_over(study)
    services.end(study, by=owner)
    services.delete(study, by=owner)
    drafting.edit(later, by=owner, **DECLARED)
    assert publish(hand_in(later), reviewer) == corpus
    version = later.version
    assert (version.number, version.data.n_recordings) == (2, 5)
    assert (version.laboratory, version.fully_crossed) == ("Mended", False)
    assert version.population == "mixed"


def test_no_population_is_stated_without_ages(owner):
    study = opened(planning.create(owner, "Doors", small_protocol(sentences=["Yes."])))
    speaker(study)
    assert "population" not in delivery_of(study).facts({})


def test_a_draft_that_would_pass_the_quota_is_not_begun(study, owner, settings):
    speaker(study)
    settings.MAX_UNPUBLISHED_BYTES = 1000
    with pytest.raises(AssertionError, match="would pass the limit"):
        handed_over(study)
    assert not owner.submissions.exists()
