import importlib
import io
from types import SimpleNamespace

import pandas as pd
import pytest
from django.apps import apps
from django.db import connection
from django.template import Context, Template

from registry.benchmarks import data, leaderboard
from registry.benchmarks.models import Score
from registry.intake.owners import owner_actions
from tests.support.corpora import ELIGIBLE, feature_table, rated_corpus, table_file
from tests.support.pipeline import publish, published, submitted
from tests.support.predictions import API, DESCRIPTION, scored, sheet

pytestmark = pytest.mark.slow

TABLE = feature_table(rows=240).assign(
    speaker=[f"p{n % 4 + n // 80 * 4}" for n in range(240)],
    sentence=[f"s{n // 8 % 5}" for n in range(240)],
)
GUESSES = TABLE[["file"]].assign(prediction=TABLE.emotion.mask(TABLE.index % 7 == 0, "anger"))
PROTOCOLS = {"speaker_independent", "holdout", "new_sentences", "theirs"}
SPLITS = ["speaker_fold", "holdout", "sentence_fold", "folds_theirs"]


def as_submission(table):
    return {"files": {"t.csv": table_file(table)}, "kind": "table", "table_access": "open"}


def enter(client, author, reviewer, protocol):
    client.force_login(author)
    score = Score.objects.get(pk=scored(client, GUESSES, protocol=protocol).json()["id"])
    leaderboard.hand_in(score, by=author, **DESCRIPTION)
    if reviewer:
        leaderboard.decide(score, by=reviewer, accept=True)
    return score


@pytest.fixture
def corpus(client, owner, reviewer, stranger):
    corpus = published(owner, reviewer, **as_submission(TABLE))
    client.force_login(owner)
    folds = TABLE[["file"]].assign(fold=TABLE.index // 80)
    client.post("/corpora/simulated/folds/", {"name": "theirs", "table": sheet(folds)})
    for protocol in PROTOCOLS:
        enter(client, stranger, reviewer, protocol)
    return corpus


def entries(client):
    boards = client.get(f"{API}/leaderboard/").json()["boards"]
    return {board["protocol"]: board["entries"][0]["uar"] for board in boards if board["entries"]}


def splits(client):
    return pd.read_csv(io.BytesIO(client.get(f"{API}/splits/").getvalue())).set_index("file")


def warning(submission, may_compare=True):
    template = Template("{% load benchmarks %}{% fate_of_leaderboards submission may_compare %}")
    return template.render(Context({"submission": submission, "may_compare": may_compare}))


def of_part(places, part):
    return TABLE.file.isin(places.index[places.holdout == part])


def renamed():
    files = "new/" + TABLE.file[::-1].to_numpy()
    return TABLE.assign(file=files, speaker="a" + TABLE.speaker, sentence="t" + TABLE.sentence)


def merged_across_folds(places):
    tested = places[places.holdout == "test"].iloc[0]
    other = places[(places.holdout == "train") & (places.speaker_fold != tested.speaker_fold)]
    other = other[other.sex == tested.sex].iloc[0]
    return TABLE.replace({"speaker": {tested.speaker: other.speaker}})


def relabelled(places, part):
    first = of_part(places, part).idxmax()
    other = {"anger": "neutral", "neutral": "anger"}[TABLE.emotion[first]]
    return TABLE.assign(emotion=TABLE.emotion.mask(TABLE.index == first, other))


# Each with the protocols whose leaderboards stay.
CHANGES = {
    "other names in another order": (lambda _: renamed()[::-1], PROTOCOLS),
    "a corrected sex": (
        lambda _: TABLE.assign(sex=TABLE.sex.mask(TABLE.speaker == "p0", "male")),
        PROTOCOLS,
    ),
    "an added copy": (lambda _: pd.concat([TABLE, TABLE[:1].assign(file="copy.wav")]), PROTOCOLS),
    "a training label": (lambda places: relabelled(places, "train"), {"holdout"}),
    "a test label": (lambda places: relabelled(places, "test"), set()),
    "a training recording less": (
        lambda places: TABLE.drop(of_part(places, "train").idxmax()),
        {"holdout"},
    ),
    "two speakers who are one": (merged_across_folds, {"theirs"}),
    "other recordings": (lambda _: feature_table(1, 240), set()),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_leaderboard_stays_exactly_if_its_test_does_and_the_submitter_is_told_so(
    change,
    corpus,
    client,
    owner,
    reviewer,
    stranger,
    mailoutbox,
    django_capture_on_commit_callbacks,
):
    changed, staying = CHANGES[change]
    before = entries(client)
    places = splits(client)
    submission = submitted(owner, **as_submission(changed(places)))
    said = warning(submission)
    assert {name for name in PROTOCOLS if f"leaderboard of {name} stays" in said} == staying
    assert said.count("entries will be told") == len(PROTOCOLS - staying)
    assert "stays" not in warning(submission, may_compare=False)

    with django_capture_on_commit_callbacks(execute=True):
        publish(submission, reviewer)
    assert entries(client) == pytest.approx({name: before[name] for name in staying})
    assert ("“theirs” stay" in said) == ("folds_theirs" in splits(client))
    for score in client.get("/api/v1/scores/").json()["results"]:
        stays = score["protocol"] in staying
        assert (score["standing"], score["version"]) == (("accepted", 2) if stays else ("ended", 1))
        assert score["uar"] == pytest.approx(before[score["protocol"]])
        page = client.get(f"/scores/{score['id']}/").text
        assert ("on the leaderboard" in page, "new data in version 2" in page) == (stays, not stays)
    told = [
        mail.body for mail in mailoutbox if mail.to == [stranger.email] and "new data" in mail.body
    ]
    assert [body.count("new data") for body in told] == (
        [] if staying == PROTOCOLS else [4 - len(staying)]
    )


def test_corrected_speakers_keep_their_places_in_the_splits_and_the_combined_table(
    corpus, client, owner, reviewer
):
    before = splits(client)
    for prefix in ("a", "b"):
        table = TABLE.assign(speaker=prefix + TABLE.speaker, sex="female")[::-1]
        published(owner, reviewer, **as_submission(table))
    pd.testing.assert_frame_equal(splits(client).loc[before.index, SPLITS], before[SPLITS])
    combined = pd.read_csv(
        io.BytesIO(client.get("/api/v1/combined.csv?corpus=simulated").getvalue())
    )
    assert combined.set_index("file").split.to_dict() == before.holdout.to_dict()
    score = Score.objects.get(protocol="speaker_independent")
    assert (score.first_version, score.version.number) == (1, 3)
    assert [group.group for group in score.result.groups] == ["female"]


def test_a_corrected_country_keeps_everything(corpus, client, owner, reviewer):
    before = entries(client)
    submission = submitted(owner, kind="listing", facts=ELIGIBLE | {"countries": ["IE"]})
    assert not warning(submission).strip()
    assert publish(submission, reviewer).version.holding != corpus.version.holding
    assert entries(client) == before


def test_the_sample_of_a_large_corpus_survives_a_new_order(
    client, owner, reviewer, stranger, monkeypatch
):
    monkeypatch.setattr(data, "MOST_RECORDINGS", 100)
    published(owner, reviewer, **as_submission(TABLE))
    enter(client, stranger, reviewer, "speaker_independent")
    before = entries(client)
    renamed = TABLE.assign(file=TABLE.file.to_numpy()[::-1])  # recordings are sorted by name
    published(owner, reviewer, **as_submission(renamed))
    assert entries(client) == pytest.approx(before)


def test_a_waiting_score_cannot_be_accepted_onto_a_leaderboard_that_has_ended(
    corpus, client, owner, reviewer, stranger
):
    page = enter(client, stranger, None, "holdout").get_absolute_url()
    published(owner, reviewer, **as_submission(feature_table(1, 240)))
    client.force_login(reviewer)
    reply = client.post(page, {"action": "accept", "seen": "waiting"})
    assert ("no leaderboard any more" in reply.text, "Accept it" in reply.text) == (True, False)
    assert set(Score.objects.values_list("standing", flat=True)) == {"ended"}


def test_withdrawal_ends_the_scores_and_tells_their_author(
    corpus, client, owner, stranger, mailoutbox, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        owner_actions.withdraw(corpus, by=owner, reason="Simulated.")
    listed = client.get("/api/v1/scores/").json()["results"]
    assert {(one["standing"], one["ending"], one["uar"]) for one in listed} == {
        ("ended", "The corpus was withdrawn.", None)
    }
    assert [mail.to for mail in mailoutbox if "was withdrawn" in mail.body] == [[stranger.email]]


def test_an_upgrade_ends_only_the_scores_whose_data_had_been_replaced(
    corpus, client, owner, reviewer, stranger
):
    published(owner, reviewer, **as_submission(relabelled(splits(client), "test")))
    current = enter(client, stranger, reviewer, "holdout")
    Score.objects.update(standing="accepted", ending="")  # as an earlier release left them
    migration = importlib.import_module("registry.benchmarks.migrations.0006_earlier_scores")
    migration.end_outdated(apps, SimpleNamespace(connection=connection))
    assert Score.objects.get(standing="accepted") == current
    ended = Score.objects.filter(standing="ended").values_list("ending", flat=True)
    assert list(ended) == ["The corpus has new data in version 2."] * 4


def test_the_same_audio_with_its_ratings_keeps_the_leaderboard(client, owner, reviewer):
    files = {"c.zip": rated_corpus(speakers=3)}
    corpus = published(owner, reviewer, files)
    client.force_login(owner)
    guesses = data.recordings(corpus)[["file"]].assign(prediction="anger")
    score = Score.objects.get(pk=scored(client, guesses).json()["id"])
    leaderboard.hand_in(score, by=owner, **DESCRIPTION)
    submission = submitted(owner, files, facts=ELIGIBLE | {"year": 2020})
    assert "leaderboard of speaker_independent stays" in warning(submission)
    publish(submission, reviewer)
    assert [(one.standing, one.version.number) for one in leaderboard.waiting()] == [("waiting", 2)]
