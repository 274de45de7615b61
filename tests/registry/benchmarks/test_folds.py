import io

import pandas as pd
import pytest

from tests.support.pipeline import work
from tests.support.predictions import API, TABLE, TRUTH, scored, sheet

pytestmark = pytest.mark.slow


def test_added_folds_are_fixed_run_and_leaky_if_they_share_speakers(corpus, client, owner):
    def add(name, table):
        form = {"name": name, "table": sheet(table)}
        return client.post("/corpora/simulated/folds/", form, follow=True).text

    client.force_login(owner)
    speakers = pd.DataFrame({"Speaker": range(8), "Fold": [1, 1, 1, 1, 2, 2, 2, 2]})
    assert "are added" in add("Theirs", speakers)
    assert "is taken" in add("theirs", speakers[::-1])
    assert "Not in this corpus" in add("other", speakers.replace(7, 70))
    assert "are added" in add("mixed", TABLE[["file"]].assign(fold=TABLE.index // 40)[:80])
    work("benchmark")

    results = {r["protocol"]: r for r in client.get(f"{API}/benchmarks/").json()["results"]}
    found = [(results[name]["leaky"], results[name]["recordings"]) for name in ("theirs", "mixed")]
    assert found == [(False, 96), (True, 80)]
    splits = pd.read_csv(io.BytesIO(client.get(f"{API}/splits/").getvalue()))
    assert splits.groupby("speaker").folds_theirs.mean().tolist() == speakers.Fold.tolist()
    report = scored(client, TRUTH, protocol="theirs").json()
    assert report["differences"][0]["mean"] == pytest.approx(1 - results["theirs"]["uar"])
