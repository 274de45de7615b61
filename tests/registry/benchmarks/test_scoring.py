import json

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from registry.benchmarks import data
from registry.benchmarks.models import Baseline, Run, Score
from tests.support.pipeline import work
from tests.support.predictions import TABLE, TRUTH, scored, sheet

pytestmark = pytest.mark.slow


@pytest.fixture
def held_out(corpus, client, stranger):
    client.force_login(stranger)
    rows = data.all_recordings(corpus)
    return TRUTH[TRUTH.file.isin(rows.file[rows.holdout == "test"])]


def on_the_page(client, table, **form):
    return client.post("/corpora/simulated/scores/", {"table": sheet(table)} | form, follow=True)


def test_a_baseline_s_own_predictions_get_its_own_score(corpus, tmp_path, capsys):
    work("benchmark")
    said = Baseline.objects.get(system="svm", protocol="speaker_independent").said
    files = dict(corpus.version.data.recordings.values_list("position", "file"))
    table = pd.DataFrame({"File": "clips/" + said.index.map(files), "Predicted": said.str.upper()})
    table.replace("ANGER", "Angry").to_csv(path := tmp_path / "p.csv", sep=";", index=False)
    call_command("score_predictions", "simulated", str(path), "--json")

    report = json.loads(capsys.readouterr().out)
    ours = Run.objects.get(method="emovome").results[0].model_dump()
    for key in ("uar", "uar_low", "confusion", "groups"):
        assert report["results"][0][key] == ours[key]
    assert (report["differences"][0]["system"], report["differences"][0]["mean"]) == ("svm", 0)
    assert not Score.objects.exists()


def test_a_fault_of_the_table_is_named(corpus, client, stranger):
    client.force_login(stranger)
    faults = {
        'No prediction: "0.wav"': TRUTH[1:],
        'Not in this corpus: "x.wav"': TRUTH.replace("5.wav", "x.wav"),
        'which are neutral, anger: "joy"': TRUTH.replace("anger", "joy"),
        'different values: "0.wav"': pd.concat([TRUTH, TRUTH[:1].assign(prediction="anger")]),
    }
    for said, table in faults.items():
        assert said in scored(client, table).json()["detail"]
    assert 'no protocol "mine"' in scored(client, TRUTH, protocol="mine").json()["detail"]
    labels = sheet(TABLE[["file", "emotion"]])
    form = {"protocol": "speaker_independent", "table": labels}
    assert "prediction" in client.post("/corpora/simulated/scores/", form, follow=True).text
    assert not Score.objects.exists()


def test_a_test_part_is_recognised_on_the_page_in_the_api_and_by_the_command(
    client, held_out, tmp_path, capsys
):
    note = "exactly the test recordings of holdout"
    assert note in on_the_page(client, held_out, protocol="").text
    assert note in scored(client, held_out).json()["protocol_note"]
    assert [score.protocol for score in Score.objects.all()] == ["holdout"] * 2
    held_out.to_csv(path := tmp_path / "p.csv", index=False)
    call_command("score_predictions", "simulated", str(path))
    assert note in capsys.readouterr().out
    with pytest.raises(CommandError, match="The table fits holdout"):
        call_command("score_predictions", "simulated", str(path), protocol="speaker_independent")


def test_a_table_that_fits_no_protocol_exactly_is_not_scored_under_a_guess(client, held_out):
    trained = TRUTH.drop(held_out.index)
    lacking_one = scored(client, TRUTH.drop(trained.index[0])).json()["detail"]
    assert "1 of the 96 test recordings of speaker_independent" in lacking_one
    with_one_more = pd.concat([held_out, trained[:1]])
    assert (
        "of holdout, and 1 more. Name the protocol"
        in scored(client, with_one_more).json()["detail"]
    )
    assert not Score.objects.exists()
    named = scored(client, with_one_more, protocol="holdout").json()
    assert "1 recording that holdout does not test" in named["protocol_note"]


def test_a_table_of_all_recordings_says_what_was_assumed_and_can_be_put_right(client, held_out):
    reply = on_the_page(client, TRUTH)
    assert "The table has " in reply.text
    page = reply.request["PATH_INFO"]
    client.post(page, {"action": "protocol", "protocol": "holdout"})
    score = Score.objects.get()
    assert (score.protocol, score.result.recordings) == ("holdout", len(held_out))
    refused = client.post(page, {"action": "protocol", "protocol": "speaker_independent"})
    assert ("No prediction" in refused.text, Score.objects.get().protocol) == (True, "holdout")
    assert scored(client, TRUTH, protocol="speaker_independent").json()["protocol_note"] is None


def test_the_splits_are_explained_where_they_are_offered(client, held_out):
    header = client.get("/api/v1/corpora/simulated/splits/").getvalue().decode().split()[0]
    splits = set(header.split(",")) - {"speaker", "sex", *data.TARGETS}
    for page in ("benchmarks", "leaderboard"):
        text = client.get(f"/corpora/simulated/{page}/").text
        assert [column for column in splits if f"<code>{column}</code>" not in text] == []
        assert '<code>random_fold</code> <span class="tag warning">leaky' in text
