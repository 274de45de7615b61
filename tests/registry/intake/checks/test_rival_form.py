"""A sheet that is added after a check, beside one that it may be meant to replace."""

import pytest

from registry.intake import drafting
from registry.intake.checks import rival_form
from tests.support.corpora import SHEET, four_clips
from tests.support.pipeline import drafted, hand_in, upload, work

pytestmark = pytest.mark.slow

IN_A_FOLDER = {f"corpus/{name}": content for name, content in four_clips().items()}


def with_later(owner, first, later):
    draft = drafted(owner, first)
    for files in ({}, later):
        upload(draft, files)
        drafting.check(draft, by=owner)
        work()
        draft.refresh_from_db()
    return draft


@pytest.mark.parametrize(
    ("first", "later", "answer", "emotions"),
    [
        (
            four_clips(),
            {"new.csv": SHEET.replace("d.wav,02,male,neutral\n", "")},
            "Use only new.csv",
            {"anger": 2, "neutral": 1},
        ),
        (
            four_clips(),
            {"fixed/new.csv": SHEET.replace("anger", "fear")},
            "Use only fixed/new.csv",
            {"fear": 2, "neutral": 2},
        ),
        (
            IN_A_FOLDER,
            {"new.csv": "file,speaker,emotion\na,01,fear\n"},
            "Use both. Where they differ, new.csv holds",
            {"fear": 1, "anger": 1, "neutral": 2},
        ),
    ],
    ids=["without a row", "in a folder", "of one row"],
)
def test_the_submitter_is_asked_which_holds(owner, first, later, answer, emotions):
    draft = with_later(owner, first, later)
    assert draft.has_errors
    [question] = rival_form.questions(draft)
    [value] = (value for value, label in question.choices.items() if label == answer)
    reading = rival_form.answered(draft.options, draft, {question.name: value})
    drafting.edit(draft, by=owner, reading=vars(reading))
    assert hand_in(draft).state == "submitted"
    assert draft.report["measured"]["emotions"] == emotions


def test_the_report_names_a_sheet_that_is_set_aside(owner, client):
    files = four_clips() | {"old.csv": SHEET.replace("anger", "fear")}
    draft = hand_in(drafted(owner, files, reading={"skipped_sheets": ["old.csv"]}))
    client.force_login(owner)
    assert "As chosen, old.csv is not used" in client.get(draft.get_absolute_url()).text


def test_another_raters_sheet_is_no_correction(owner):
    first = four_clips() | {"x.csv": "file,rater,emotion\na,x,sad\n"}
    assert not with_later(owner, first, {"y.csv": "file,rater,emotion\na,y,anger\n"}).has_errors


def test_a_whole_sheet_given_by_itself_replaces_the_one_among_the_clips(owner):
    draft = with_later(owner, IN_A_FOLDER, {"new.csv": SHEET.replace("anger", "fear")})
    assert not draft.has_errors
    assert draft.report["measured"]["emotions"] == {"fear": 2, "neutral": 2}
    assert "so it replaces corpus/sheet.csv" in rival_form.questions(draft)[0].cause
