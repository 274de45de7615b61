"""A corpus's listeners on its pages and in the API. The corpus and its listeners are simulated."""

import io

import pandas as pd
import pytest

from analysis.baselines import emovome, protocol
from tests.support.charts import checked_charts
from tests.support.corpora import feature_table
from tests.support.pipeline import published
from tests.support.rated_tables import rated_files, rating_sheet, run_only

pytestmark = pytest.mark.slow

TABLE = feature_table(rows=216, emotions=("neutral", "anger", "sadness"))
TABLE["speaker"] = [f"s{number // 36}" for number in TABLE.index]
TABLE["sex"] = "female"
API = "/api/v1/corpora/simulated"
PAGES = ("/corpora/simulated/", "/corpora/simulated/benchmarks/", "/benchmarks/")


@pytest.fixture
def publish(owner, reviewer, monkeypatch):
    monkeypatch.setattr(emovome, "KERNELS", emovome.KERNELS[:1])
    monkeypatch.setattr(protocol, "FOLDS", 2)
    monkeypatch.setattr(protocol, "RANDOM_FOLDS", 2)

    def publish(listeners, *methods):
        published(owner, reviewer, rated_files(TABLE, listeners=listeners), kind="table")
        run_only("ratings", *methods)

    return publish


def test_a_guest_sees_the_listeners_beside_the_baselines_and_no_code(publish, client):
    publish(6, "emovome")
    report = client.get(f"{API}/listeners/").json()
    votes = pd.read_csv(io.StringIO(rating_sheet(TABLE))).filter(like="emotion_")
    hit_rate = votes.eq(TABLE.emotion, axis=0).to_numpy().mean()
    assert report["figures"]["overall"]["hit_rate"]["mean"] == pytest.approx(hit_rate)
    assert [scale["scale"] for scale in report["figures"]["scales"]] == ["arousal"]
    assert len(report["figures"]["lens"]) == 3

    results = client.get(f"{API}/benchmarks/").json()["results"]
    compared = [result for result in results if "listeners" in result]
    assert {result["protocol"] for result in compared} == {"speaker_independent"}
    assert len(compared) == len(report["baselines"])
    for result in compared:
        labels = result["listeners"]["against_labels"]
        if result["target"] == "emotion":
            assert labels["system"]["mean"] == pytest.approx(result["uar"])
            assert labels["listener"]["mean"] == pytest.approx(hit_rate)
        else:
            assert labels is None

    page = client.get(PAGES[0])
    assert "Listeners hear the intended emotion more often than by chance" in page.text
    assert any("as it was meant and heard" in str(chart) for chart in checked_charts(page))
    assert all("One listener" in client.get(address).text for address in PAGES[:2])
    for address in (*PAGES, f"{API}/listeners/", f"{API}/benchmarks/"):
        assert "rater90" not in client.get(address).text
    scales = client.get(f"{API}/benchmarks/").json()["methods"][0]["details"]["scales"]
    assert [scale["pairs"] for scale in scales if "pairs" in scale] == [[]]


def test_four_listeners_of_a_closed_corpus_are_shown_only_to_its_owner(publish, client, owner):
    def shown():
        report = client.get(f"{API}/listeners/").json()
        details = client.get(f"{API}/benchmarks/").json()["methods"][0]["details"]
        texts = [client.get(address).text for address in PAGES[:2]]
        found = [report["figures"], report["baselines"], details["scales"], "listeners" in details]
        return [*map(bool, found), *("One listener" in text for text in texts)], texts[0]

    publish(4, "emovome")
    seen, page = shown()
    assert not any(seen)
    assert "listeners’ figures are withheld" in page
    client.force_login(owner)
    seen, page = shown()
    assert all(seen)
    assert "figures are withheld" not in page


def test_a_version_that_lacks_one_listener_does_not_give_their_votes_away(publish, client):
    publish(7)
    assert client.get(f"{API}/listeners/").json()["figures"]["confusion"]
    publish(6, "emovome")
    report = client.get(f"{API}/listeners/").json()
    assert report["withheld"]
    assert (report["figures"]["overall"], report["figures"]["confusion"]) == (None, [])
    assert report["baselines"] == []


def test_a_corpus_without_ratings_has_no_section(owner, reviewer, client):
    published(owner, reviewer, {"t.csv": rated_files(TABLE)["t.csv"]}, kind="table")
    run_only("ratings")
    report = client.get(f"{API}/listeners/").json()
    assert (report["state"], report["figures"], report["withheld"]) == ("skipped", None, False)
    assert "What listeners hear" not in client.get(PAGES[0]).text
