"""A user's predictions against the votes of simulated listeners."""

import io

import pandas as pd
import pytest
from django.core.management import call_command

from registry.benchmarks.models import Score
from tests.support.pipeline import published
from tests.support.predictions import TABLE, TRUTH, scored, sheet
from tests.support.rated_tables import rated_files, rating_sheet

pytestmark = pytest.mark.slow

VOTES = pd.read_csv(io.StringIO(rating_sheet(TABLE))).filter(like="emotion_")
ANGER = VOTES.eq("anger").mean(axis=1)
STATED = TRUTH.assign(p_anger=ANGER.round(6), p_neutral=(1 - ANGER).round(6))


@pytest.fixture(autouse=True)
def rated(owner, reviewer, stranger, client, settings, tmp_path):
    settings.ATLAS_HOME = tmp_path
    published(owner, reviewer, rated_files(TABLE), kind="table", table_access="open")
    client.force_login(stranger)


def against_votes(reply):
    return reply.json()["results"][0]["listeners"]["against_votes"]


def test_the_labels_agree_with_the_votes_as_often_as_listeners_hit(client):
    found = against_votes(scored(client, TRUTH))
    hit_rate = VOTES.eq(TABLE.emotion, axis=0).to_numpy().mean()
    assert (found["agreement"]["mean"], found["brier"]) == (pytest.approx(hit_rate), None)


def test_the_votes_own_shares_get_the_best_brier_score_in_any_order(client, tmp_path, capsys):
    given = [{"anger": share, "neutral": 1 - share} for share in ANGER]
    found = against_votes(scored(client, TRUTH.assign(probabilities=given)[::-1]))
    assert found["brier"]["mean"] == pytest.approx(found["brier_floor"])

    said = f"a Brier score of {found['brier_floor']:.3f}"
    page = client.post("/corpora/simulated/scores/", {"table": sheet(STATED)}, follow=True)
    assert said in page.text
    STATED.to_csv(path := tmp_path / "p.csv", sep=";", decimal=",", index=False)
    call_command("score_predictions", "simulated", str(path))
    assert said in capsys.readouterr().out


def test_probabilities_follow_their_recordings_into_another_protocol(client):
    client.post("/corpora/simulated/scores/", {"table": sheet(STATED)})
    address = Score.objects.get().get_absolute_url()
    client.post(address, {"action": "protocol", "protocol": "holdout"})
    assert Score.objects.get().protocol == "holdout"
    found = against_votes(client.get(f"/api/v1{address}"))
    assert found["brier"]["mean"] == pytest.approx(found["brier_floor"])


def test_columns_that_are_no_probabilities_are_refused(client):
    faults = {
        "Apply a softmax": STATED.assign(p_anger=3.2),
        "exactly one column each for": STATED.drop(columns="p_neutral"),
        "No row has a prediction": STATED.assign(prediction=""),
        "p_anger is missing": STATED.assign(p_anger=ANGER.shift()),
    }
    for said, table in faults.items():
        reply = client.post("/corpora/simulated/scores/", {"table": sheet(table)}, follow=True)
        assert said in reply.text
    assert not Score.objects.exists()
