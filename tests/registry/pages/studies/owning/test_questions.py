"""The questions about the person."""

import pytest

from analysis.corpus.questions import Question
from tests.support.owning import page_of, save, started_study
from tests.support.pages import words
from tests.support.studies import consented, opened


def test_questions_are_added_changed_and_removed_until_someone_has_come(owner):
    study = started_study(owner)
    usual = study.invitation.questions
    save(study, "study-questions")
    assert study.invitation.questions == usual

    added = {"q-4-text": "Do you hear well?", "q-4-choices": "Yes"}
    page = save(study, "study-questions", added)
    assert "Give at least two answers" in words(page)
    assert "Do you hear well?" in page.text
    added["q-4-choices"] = " Yes \r\n\r\nNo\r\nYes"
    assert "Two questions" in words(save(study, "study-questions", added | {"q-4-name": "Age"}))
    assert study.invitation.questions == usual

    save(study, "study-questions", added | {"q-1-DELETE": "on", "q-3-is_required": "on"})
    language, sex, age, own = study.invitation.questions
    assert (language.name, sex.name, age.is_required) == ("language", "sex", True)
    assert own == Question(
        name="question_1", kind="choice", text="Do you hear well?", choices=("Yes", "No")
    )

    consented(opened(study))
    assert "This is fixed" in words(page_of(study, "study-questions"))
    removal = {"q-0-DELETE": "on", "q-TOTAL_FORMS": "4"}
    assert "cannot change" in words(save(study, "study-questions", removal))
    assert len(study.invitation.questions) == 4


@pytest.mark.slow
def test_changing_a_question_that_is_translated_gives_a_warning(owner):
    study = started_study(owner)
    save(study, "study-languages", {"language": "German"})
    save(study, "study-words", {"word:question.age": "Wie alt sind Sie?"}, "de")
    assert "wording" not in words(save(study, "study-questions", {"q-0-text": "Your language?"}))
    page = save(study, "study-questions", {"q-3-text": "When were you born?"})
    assert "a wording of their own in Deutsch" in words(page)
