import io
import json

import numpy as np
import pandas as pd
import pytest

from analysis.models.specification import Specification
from prosody_atlas import Report, analyse, read_table
from registry.analyses import downloads
from tests.support.downloads import content
from tests.support.pages import words

pytestmark = pytest.mark.slow


def test_the_api_the_overview_and_the_tables_give_the_same_figures(release, client):
    latest = client.get("/api/v1/releases/latest/").json()
    held_out = latest["held_out_uar"]["base"]
    assert np.sum(held_out["confusion"], axis=1).tolist() == [
        release.pool.emotions[name] for name in ("neutral", "anger", "sadness")
    ]
    assert latest["models"]["null"]["uar"] < 0.5 < held_out["uar"]
    overview = words(client.get("/releases/latest/"))
    assert f"Held-out UAR, base model{held_out['uar']:.1%}33.3%22.7%" in overview
    assert "/releases/1/ BibTeX" in overview
    for name in ("heterogeneity", "contribution", "variability", "correlation", "corpus_mappings"):
        table = pd.read_csv(io.BytesIO(content(client, f"{name}.csv")))
        assert table.pop("simulated").all()
        table = table.filter(regex="^(?!of_model|with_speakers_)")  # they say which fit it is of
        pd.testing.assert_frame_equal(table, pd.DataFrame(latest[name]), check_like=True)
    assert len(latest["heterogeneity"]) == 2 * 7
    assert "features" not in latest["factors"]
    assert not any(b"secret" in content(client, f"{name}.csv") for name in downloads.SUMMARIES)
    assert b"model,parameter,mean,sd,low,high,r_hat,ess_bulk" in content(client, "parameters.csv")


def test_analysing_the_combined_table_gives_the_releases_numbers(release, client, admin, tmp_path):
    client.force_login(admin)
    table = client.get("/api/v1/combined.csv?corpus=alpha&corpus=beta&corpus=gamma").getvalue()
    (tmp_path / "t.csv").write_bytes(table)
    published = client.get("/api/v1/releases/1/").json()
    specification = Specification.from_json(json.dumps(published["specification"]))
    again = Report.of(analyse(specification, read_table(tmp_path / "t.csv"))).model_dump(
        mode="json"
    )
    for name in (
        "headlines",
        "factors",
        "comparison",
        "global_mapping",
        "held_out_uar",
        "contribution",
        "findings",
        "own_baseline",
        "recognition",
    ):
        assert again[name] == published[name], name
