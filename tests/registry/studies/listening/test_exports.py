import io
import warnings

import pandas as pd
import pytest

import prosody_atlas
from analysis.corpus.questions import Question
from registry.catalog.exports.streams import as_csv
from registry.intake import drafting
from registry.intake.corpus_data import of_draft
from registry.studies import services
from registry.studies.listening import exports
from registry.studies.listening.design import Exclusion, Scale
from registry.studies.listening.models import Trial
from registry.studies.recruiters import Arrival
from tests.support.listening_studies import attentive, careless, listen, listening_study
from tests.support.pipeline import upload, work
from tests.support.studies import joined

PROLIFIC_ID = "5f" * 12
QUESTIONS = (
    Question(name="age", kind="age", text="Age?"),
    Question(name="speaker", kind="text", text="Which loudspeaker do you use?"),
)
START = Scale(name="start", text="How soft is its start?", low="Hard", high="Soft", points=9)


def download(study):
    return b"".join(as_csv(exports.trial_tables(study))).decode()


@pytest.fixture
def study(owner):
    """One listener is used, one is excluded, one has not finished, and one is a preview."""
    design = {"practice": 1, "catch_trials": 1, "repeats": 1, "headphone_check": True}
    rules = Exclusion(most_failed_catches=0)
    study = listening_study(owner, votes=5, own_scales=(START,), exclusion=rules, **design)
    invitation = study.invitation.model_copy(update={"questions": QUESTIONS})
    services.edit(study, by=owner, invitation=invitation)
    answers = {"age": 40, "speaker": "=1+1"}
    used, _ = joined(study, answers=answers, arrival=Arrival("prolific", PROLIFIC_ID))
    first = used.trials.filter(kind="rating").first()
    listen(used, lambda trial: None if trial == first else attentive(trial))
    listen(joined(study)[0], careless)
    listen(joined(study)[0], most=-1)
    listen(joined(study, is_preview=True)[0])
    return study


def test_each_trial_has_a_row_that_says_whether_it_is_used(study, monkeypatch):
    monkeypatch.setattr(exports, "PEOPLE_AT_ONCE", 2)
    text = download(study)
    table = pd.read_csv(io.StringIO(text), dtype=str, keep_default_na=False)
    used, excluded, _ = study.participants.real()

    assert len(table) == study.listening.trials.answered().count()
    assert table.listener[table.used == "yes"].tolist() == [used.code] * 3
    assert set(table.why_not_used[table.trial_kind == "rating"]) == {
        "",
        "They heard nothing.",
        "They failed 1 of 1 catch trials.",
        "They have not finished.",
    }
    assert ((table.used == "no") == (table.why_not_used != "")).all()
    checks = table[table.trial_kind == "catch"].set_index("listener").check_passed
    assert (checks[used.code], checks[excluded.code]) == ("yes", "no")
    assert table.loc[0, ["listener_age", "about_speaker", "trial"]].tolist() == ["40", "'=1+1", "1"]
    assert PROLIFIC_ID not in text
    assert used.receipt not in text


@pytest.mark.slow
def test_the_download_is_read_as_exactly_the_used_answers(study, owner, tmp_path):
    expected = {
        (trial.participant.code, trial.clip.file, scale, str(value))
        for trial in Trial.objects.votes(study)
        for scale, value in trial.answers.items()
    }
    draft = study.submission
    warned = draft.report["problems"]
    upload(draft, {"trials.csv": download(study)})
    drafting.check(draft, by=owner)
    work()
    draft.refresh_from_db()

    corpus = of_draft(draft)
    ratings = corpus.ratings.assign(file=corpus.rows.file[corpus.ratings.position].to_numpy())
    columns = ["rater", "file", "scale", "value"]
    assert set(ratings[columns].itertuples(index=False, name=None)) == expected
    assert (len(ratings), corpus.listeners.age.tolist()) == (6, [40])
    assert draft.report["problems"] == warned
    assert "that it marks as not used" in draft.report["ratings_read"][0]

    (path := tmp_path / "trials.csv").write_text(download(study))
    with warnings.catch_warnings(action="error"):
        read = prosody_atlas.read_ratings(path)
    assert set(read[columns].itertuples(index=False, name=None)) == expected


def test_a_study_without_answers_gives_only_the_headers(owner):
    [headers] = download(listening_study(owner)).splitlines()
    assert headers.startswith("listener,study_language,")
