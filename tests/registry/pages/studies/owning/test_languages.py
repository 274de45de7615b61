"""A study's languages, and their words on the page and in a sheet."""

import io

import pandas as pd
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from registry.pages.studies.owning.translation import translations_of
from registry.studies.words import words_of
from tests.support.owning import page_of, save, started_study
from tests.support.pages import words
from tests.support.studies import TEXT, consented, opened

ANGER = "غضب"


def codes_of(study):
    return [language.code for language in study.invitation.languages]


@pytest.mark.slow
def test_a_language_is_added_by_its_name_or_tag_with_its_own_name_and_direction(owner):
    study = started_study(owner)
    for typed in ("Arabic", "pt-BR", "zh-Hant"):
        save(study, "study-languages", {"language": typed})
    assert codes_of(study) == ["en", "ar", "pt-BR", "zh-Hant"]
    assert study.invitation.language("ar").name == "العربية"
    assert [each.direction for each in study.invitation.languages] == ["ltr", "rtl", "ltr", "ltr"]
    assert "Did you mean German?" in words(save(study, "study-languages", {"language": "Germn"}))
    assert "already" in words(save(study, "study-languages", {"language": "ar"}))
    save(study, "study-languages", {"first": "ar"})
    for code in ("en", "pt-BR", "zh-Hant", "ar"):
        page = save(study, "study-languages", {"remove": code})
    assert "at least one language" in words(page)
    assert codes_of(study) == ["ar"]
    assert page_of(study, "study-words", "en").status_code == 404


@pytest.mark.slow
def test_words_are_replaced_beside_the_owners_english_and_their_blanks_are_checked(owner):
    study = started_study(owner)
    save(study, "study-words", {"word:consent.text": TEXT, "word:emotion.anger": "Rage"}, "en")
    save(study, "study-languages", {"language": "Arabic"})
    english, arabic = translations_of(study)
    assert (english.untranslated, arabic.untranslated) == (0, len(arabic.words))
    assert arabic.words["emotion.anger"].original == "Rage"
    assert arabic.words["consent.text"].original == TEXT

    typed = {"word:emotion.anger": ANGER, "word:recruiter.back": "Back to {Recruiter}"}
    page = save(study, "study-words", typed, "ar")
    assert "recruiter.back: Keep {recruiter} exactly as written" in words(page)
    assert f"\n{ANGER}</textarea>" in page.text
    assert study.invitation.language("ar").words == {}
    page = save(study, "study-words", {"word:emotion.anger": "{number}"}, "ar")
    assert "nothing to fill in for {number}" in words(page)

    page = save(study, "study-words", typed | {"word:recruiter.back": "{recruiter} ←"}, "ar")
    assert f"{len(arabic.words) - 2} of {len(arabic.words)} texts are still" in words(page)
    assert words_of(study, "ar")["emotion.anger"] == ANGER
    save(study, "study-words", {"word:emotion.anger": None, "word:recruiter.back": ""}, "ar")
    assert study.invitation.language("ar").words == {"emotion.anger": ANGER}


def test_after_the_first_consent_only_words_that_are_not_asked_can_be_mended(owner):
    study = opened(started_study(owner))
    consented(study)
    page = save(study, "study-words", {"word:emotion.anger": "Joy"}, "en")
    assert "emotion.anger: This is fixed" in words(page)
    save(study, "study-words", {"word:end.heading": "Done"}, "en")
    assert study.invitation.languages[0].words == {"consent.text": TEXT, "end.heading": "Done"}


def test_the_sheet_comes_back_with_exactly_the_texts_that_were_filled_in(owner):
    study = started_study(owner)
    save(study, "study-languages", {"language": "Arabic"})
    kept = {"consent.text": 'One, "two";\n\nthree', "end.heading": "=1+1"}
    save(study, "study-words", {f"word:{key}": text for key, text in kept.items()}, "ar")
    content = page_of(study, "study-words-sheet", "ar").getvalue()
    table = pd.read_csv(io.BytesIO(content), index_col="key", keep_default_na=False)
    assert set(table.index) == set(words_of(study, "ar"))
    assert table.text["end.heading"] == "'=1+1"

    table.loc["emotion.anger", "text"] = ANGER
    sheet = SimpleUploadedFile("words.csv", table.to_csv(sep=";").encode("utf-16"))
    page = save(study, "study-words", {"action": "upload", "sheet": sheet}, "ar")
    assert "has changed 1 text." in words(page)
    assert study.invitation.language("ar").words == kept | {"emotion.anger": ANGER}
