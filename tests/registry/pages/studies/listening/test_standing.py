"""The progress of a listening study, on its owner's page."""

import pytest

from registry.pages.studies.listening import standing
from tests.support.listening_studies import careless, listen, listening_study
from tests.support.owning import page_of, save
from tests.support.pages import words
from tests.support.studies import joined

pytestmark = pytest.mark.slow


def test_only_used_votes_count_by_clip_emotion_and_language_and_exclusions_are_explained(owner):
    study = listening_study(owner, catch_trials=2, headphone_check=True)
    save(study, "study-languages", {"language": "German"})
    save(study, "study-consent", {"de:consent.text": "Willkommen."})
    listen(joined(study, is_preview=True)[0])
    excluded = listen(joined(study)[0], careless)
    for language in ("en", "en", "de"):
        listen(joined(study, language=language)[0])
    listen(joined(study, language="de")[0], most=8)

    votes = standing.votes(study)
    assert list(votes.totals) == ["English", "Deutsch"]
    assert [(row.name, row.votes, row.wanted) for row in votes.by_emotion] == [
        ("neutral", [4, 2], 4),
        ("anger", [4, 2], 4),
    ]
    assert [row.votes for row in votes.by_clip] == [[2, 1]] * 4
    text = words(page_of(study))
    assert "3 are used and 1 is excluded" in text
    assert "English: 2; Deutsch: 1." in text
    assert "passed by 3 of 4" in text
    assert f"{excluded.code}They failed 2 of 2 catch trials." in text
    assert "Deutsch: 0 of 4 clips have all their votes, and 4 more votes are under way" in text
    assert "Every clip has all its votes" not in text

    listen(study.participants.real().get(state="working"))
    assert "Every clip has all its votes" in words(page_of(study))


def test_a_rule_on_catch_trials_is_listed_only_if_someone_could_break_it(owner):
    study = listening_study(owner, catch_trials=2)
    assert "fails more than 1 of 2 catch trials" in words(page_of(study))
    assert "fails more than" not in words(page_of(listening_study(owner, catch_trials=1)))
