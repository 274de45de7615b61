import io
import json

import pandas as pd
import pytest
from django.core.management import CommandError, call_command

from tests.support.charts import checked_charts
from tests.support.corpora import feature_table
from tests.support.pipeline import work

pytestmark = pytest.mark.slow

API = "/api/v1/corpora/first"
PUBLIC = (
    *("/benchmarks/", "/corpora/first/", "/corpora/first/benchmarks/", f"{API}/benchmarks/"),
    *("/api/v1/benchmarks/", "/api/v1/benchmarks/transfer/"),
)


def rated_table():
    """Everything that is private has "secret" in it."""
    table = feature_table(rows=48)
    valence = 1 - 2 * (table.emotion == "anger")
    return table.assign(
        file="secret" + table.file,
        speaker="secret" + table.speaker,
        transcript="secret words",
        split=table.speaker.map({"p0": "test"}).fillna("train"),
        valence_secret1=valence,
        valence_secret2=valence.mask(table.index < 4, 0),
    )


def downloaded(client, url):
    return pd.read_csv(io.BytesIO(client.get(url).getvalue()))


def test_a_closed_corpus_shows_its_results_and_only_its_owner_the_rows(add_table, client, owner):
    add_table("first", rated_table(), reading={"constants": {"valence_scale": "-1..1"}})
    assert "It is running" in client.get("/corpora/first/").text
    work("benchmark")

    report = client.get(f"{API}/benchmarks/").json()
    results = {(r["target"], r["system"], r["protocol"]): r for r in report["results"]}
    assert results["emotion", "plain_svm", "speaker_independent"]["uar"] > 0.7
    official = results["valence", "svm", "official"]
    assert (official["speakers"], official["recordings"], official["uar_low"]) == (1, 11, None)
    methods = {method["method"]: method for method in report["methods"]}
    assert methods["ratings"]["details"]["scales"][0]["undecided"] == 4
    assert "needs audio" in methods["emotion-probe"]["reason"]
    assert "text cannot tell them apart" in client.get("/corpora/first/").text
    for reply in map(client.get, PUBLIC):
        assert (reply.status_code, "secret" in reply.text) == (200, False)
    assert [client.get(f"{API}/{rows}/").status_code for rows in ("splits", "ratings")] == [403] * 2

    charts = checked_charts(client.get("/corpora/first/benchmarks/"))
    assert len(charts) >= 2
    assert {chart["usermeta"]["stem"] for chart in charts} == {"first-version-1"}

    client.force_login(owner)
    splits = downloaded(client, f"{API}/splits/").set_index("file")
    assert splits.groupby("speaker").speaker_fold.agg(set).map(len).tolist() == [1] * 4
    assert splits.valence.value_counts().to_dict() == {"low": 24, "high": 20}
    combined = downloaded(client, "/api/v1/combined.csv?corpus=first").set_index("file")
    assert splits.holdout.to_dict() == combined.split.to_dict()
    ratings = downloaded(client, f"{API}/ratings/")
    assert ratings.groupby(["rater", "rater_number"]).value.sum().to_dict() == {
        ("secret1", 1): 0,
        ("secret2", 2): -4,
    }


def test_the_commands_run_their_own_jobs_and_print_only_json(add_table):
    def printed(*arguments):
        call_command(*arguments, stdout=(output := io.StringIO()))
        return output.getvalue()

    add_table("first", feature_table(rows=48))
    first, *_ = json.loads(printed("benchmark_corpus", "first", "--json"))["results"]
    assert [first[key] for key in ("method", "target", "protocol")] == [
        *("emovome", "emotion", "speaker_independent")
    ]
    assert f"UAR {first['uar']:.1%}" in printed("benchmark_corpus", "first", "--method", "emovome")
    assert printed("compare_corpora").startswith("Trained on first, tested on first: UAR")
    with pytest.raises(CommandError, match="We hold no recordings"):
        printed("benchmark_corpus", "ravdess")
