import io
import zipfile

import bibtexparser
import numpy as np
import pandas as pd
import pytest

from analysis.features import egemaps
from analysis.models.specification import Specification
from analysis.models.tables import read_table
from analysis.release.gathering import gather
from registry.analyses import pool
from registry.analyses.services import current_refit
from registry.intake.owners import owner_actions
from registry.jobs.models import Job
from tests.support.corpora import (
    ELIGIBLE,
    feature_table,
    table_file,
)
from tests.support.pipeline import published

pytestmark = pytest.mark.slow


@pytest.fixture
def add(owner, reviewer):
    def add_table(slug, seed, access="open"):
        table = feature_table(seed, rows=40).assign(speaker=lambda rows: rows.index % 10)
        files = {"t.csv": table_file(table)}
        return published(owner, reviewer, files, slug=slug, kind="table", table_access=access)

    return add_table


def load(client, query):
    return pd.read_csv(io.BytesIO(client.get(f"/api/v1/combined.csv?{query}").getvalue()))


def test_a_laboratory_reaches_the_api_the_pool_and_a_table_that_is_read_again(
    client, owner, reviewer, add, tmp_path
):
    add("one", 1)
    files = {"t.csv": table_file(feature_table(2))}
    facts = ELIGIBLE | {"laboratory": "TU Berlin"}
    published(owner, reviewer, files, slug="two", kind="table", table_access="open", facts=facts)
    assert client.get("/api/v1/corpora/two/").json()["laboratory"] == "TU Berlin"
    table = tmp_path / "both.csv"
    table.write_bytes(client.get("/api/v1/combined.csv?corpus=one&corpus=two").getvalue())
    for collection in (read_table(table), pool.collection_of(pool.held_versions())):
        described = gather(Specification(), collection).description
        assert described.laboratories == {"one": "", "two": "TU Berlin"}

    Job.objects.open().update(state="done")
    correction = {"laboratory": "TU Berlin"}
    published(owner, reviewer, slug="one", kind="listing", facts=correction)
    assert current_refit().is_open


def test_the_table_is_filtered_harmonised_and_split_by_speaker(client, add):
    add("one", 1)
    add("two", 2)
    query = "corpus=one&corpus=two&emotion=angry&seed=3"
    table = load(client, query)
    speakers = table.groupby("speaker").agg({"split": "nunique", "sex": "first"})
    overview = client.get(f"/combine/?{query}", follow=True).context["overview"]
    assert (len(table), set(table.emotion), set(speakers.split), len(speakers)) == (
        40,
        {"anger"},
        {1},
        20,
    )
    assert table.drop_duplicates("speaker").groupby(["split", "sex"]).size().tolist() == [
        2,
        2,
        6,
        6,
        2,
        2,
    ]
    assert {
        name: own["recordings"] for name, own in overview.splits.items()
    } == table.split.value_counts().to_dict()

    parquet = pd.read_parquet(
        io.BytesIO(client.get(f"/api/v1/combined.parquet?{query}").getvalue())
    )
    np.testing.assert_allclose(parquet[egemaps.names()], table[egemaps.names()], rtol=1e-6)
    bundle = zipfile.ZipFile(io.BytesIO(client.get(f"/api/v1/combined.zip?{query}").getvalue()))
    assert [
        entry.key
        for entry in bibtexparser.parse_string(bundle.read("citations.bib").decode()).entries
    ] == ["one", "two"]


def test_an_address_gives_the_same_rows_until_an_owner_closes_them(client, add, owner):
    add("one", 1)
    second = add("two", 2)
    query = client.get("/combine/?corpus=one&corpus=two").url.split("?")[1]
    before = load(client, query)
    add("one", 3)
    pd.testing.assert_frame_equal(load(client, query), before)

    owner_actions.set_access(
        second, by=owner, audio_access="never", table_access="never", agreement=""
    )
    refusal = client.get(f"/api/v1/combined.csv?{query}")
    assert (refusal.status_code, "not open to you: two.1" in refusal.text) == (403, True)
    rest = load(client, f"{query}&only_available=true")
    pd.testing.assert_frame_equal(rest, before[before.corpus == "one"])
    page = client.get(f"/combine/?{query}")
    assert "not open to you: two.1" in page.text
    pd.testing.assert_frame_equal(load(client, page.context["address"]), rest)


@pytest.mark.parametrize("suffix", ["csv", "parquet", "zip"])
def test_a_slip_of_the_pen_is_refused_and_gives_no_smaller_table(client, add, suffix):
    add("one", 1)
    slips = {"corpus=twoo": 403, "corpus=one.7": 403, "emotion=angr": 400, "sex=wmn": 400}
    for slip, status in slips.items():
        reply = client.get(f"/api/v1/combined.{suffix}?corpus=one&emotion=neutral&{slip}")
        assert (reply.status_code, slip.split("=")[1] in reply.text) == (status, True)


def test_unknown_sex_includes_recordings_without_a_speaker(client, owner, reviewer):
    table = feature_table(rows=8)
    table.loc[table.speaker == "p0", "sex"] = ""
    table.loc[1, ["speaker", "sex"]] = ""
    published(owner, reviewer, {"t.csv": table_file(table)}, kind="table", table_access="open")
    rows = client.get("/api/v1/corpora/simulated/recordings/?sex=unknown").json()["results"]
    combined = load(client, "corpus=simulated&sex=unknown")
    assert [row["file"] for row in rows] == list(combined.file) == ["0.wav", "1.wav", "4.wav"]


def test_opening_a_new_version_opens_no_closed_or_withdrawn_one(client, add, owner):
    add("one", 1, access="never")
    owner_actions.withdraw(add("one", 2), by=owner, reason="Consent was revoked.")
    add("one", 3)
    statuses = [client.get(f"/api/v1/combined.csv?corpus=one.{n}").status_code for n in (1, 2, 3)]
    assert statuses == [403, 403, 200]
