"""The steps of a listening design, and the forecast beside them."""

import pytest

from registry.studies.listening.design import Exclusion, Scale
from tests.support.corpora import clips
from tests.support.owning import page_of, save, started_study
from tests.support.pages import words
from tests.support.referees import checked_draft
from tests.support.studies import consented, opened

pytestmark = pytest.mark.slow

STEPS = ("listening-clips", "listening-questions", "listening-sessions")
LIVE = {"HX-Request": "true"}
SHEET = (
    "file,speaker,sex,emotion,language\na.wav,01,female,anger,da\nb.wav,01,female,neutral,en\n"
    "c.wav,02,male,anger,da\nd.wav,02,male,neutral,da\n"
)


def files_of(study):
    return sorted(study.listening.clips.values_list("file", flat=True))


def test_going_through_the_steps_changes_nothing_and_they_are_fixed_once_someone_has_come(owner):
    study = started_study(owner)
    usual = study.listening.design
    reached = [save(study, step).resolver_match.url_name for step in STEPS]
    assert reached == [*STEPS[1:], "study-consent"]
    assert study.listening.design == usual
    assert not usual.equal_loudness

    consented(opened(study))
    for step in STEPS:
        page = page_of(study, step)
        assert "This is fixed" in words(page)
        assert "<fieldset disabled>" in page.text
    page = save(study, "listening-sessions", {"most_failed_catches": "0"})
    assert "its design cannot change" in words(page)
    assert study.listening.design == usual


def test_clips_are_chosen_by_their_annotations_or_their_names(owner):
    files = clips("a.wav", "b.wav", "c.wav", "d.wav") | {"sheet.csv": SHEET}
    study = started_study(owner, checked_draft(owner, files))
    assert "Danish (3)English (1)" in words(page_of(study, STEPS[0]))
    save(study, STEPS[0], {"language": ["da"], "emotion": ["anger"]})
    assert files_of(study) == ["a.wav", "c.wav"]
    assert "No clip fits" in words(save(study, STEPS[0], {"min_duration": "30"}))
    assert 'has the name "e.wav"' in words(save(study, STEPS[0], {"file": "a.wav\ne.wav"}))
    assert files_of(study) == ["a.wav", "c.wav"]
    save(study, STEPS[0], {"language": None, "emotion": None, "file": "b.wav\r\n d.wav \r\n"})
    assert files_of(study) == ["b.wav", "d.wav"]


def test_the_questions_are_a_list_of_emotions_standard_scales_and_the_owners_own(owner):
    study = started_study(owner)
    assert "at least one question" in words(save(study, STEPS[1], {"asks_emotion": None}))
    assert "twice" in words(save(study, STEPS[1], {"emotions": "angry, anger"}))
    warmth = {"text": "How warm?", "low": "Cold", "high": "Warm", "points": 7, "name": "warmth"}
    own = {f"scale-0-{name}": value for name, value in warmth.items()}
    asked = {"emotions": "Angry,\r\nneutral; Smug", "none_of_these": None, "scales": ["valence"]}
    save(study, STEPS[1], asked | own)
    design = study.listening.design
    assert (design.emotions, design.none_of_these) == (("anger", "neutral", "smug"), False)
    assert (design.scales, design.own_scales) == (("valence",), (Scale(**warmth),))
    save(study, STEPS[1], {"scale-0-DELETE": "on", "asks_emotion": None})
    assert list(study.listening.design.options) == ["valence"]


def test_the_forecast_follows_the_screen_without_saving_and_the_rules_are_put_in_words(owner):
    study = started_study(owner)
    typed = {"votes": "7", "session_clips": "2"}
    page = save(study, STEPS[2], typed, headers=LIVE)
    assert "28 votes on 4 clips take 14 people" in words(page)
    assert study.listening.design.votes == 10
    page = save(study, STEPS[2], {"votes": "0"}, headers=LIVE)
    assert "Votes for each clip: Ensure this value is greater" in words(page)
    page = save(study, STEPS[2], {"needs_headphones": "on"})
    assert "switch the headphone check on" in words(page)

    rules = {"most_failed_catches": "", "most_unheard_share": "0", "least_repeat_agreement": "29"}
    save(study, STEPS[2], typed | rules)
    save(study, STEPS[2])
    assert study.listening.design.exclusion == Exclusion(
        most_failed_catches=None, most_unheard_share=0, least_repeat_agreement=0.29
    )
    overview = words(page_of(study))
    assert "more than 0% of the clips;answers alike in less than 29% of the repeats." in overview
    assert "catch trial" not in overview
