"""Listeners and the norms of clips, from a draft to the exports and filters of a version."""

import io
import json
import zipfile

import audformat
import pandas as pd
import pytest

from registry.catalog.models import Holding, Rating, Recording
from registry.features.corpus_data import of_version
from registry.intake import drafting
from registry.intake.corpus_data import of_draft
from registry.jobs import attempts
from registry.jobs.models import Job
from tests.support.corpora import ELIGIBLE, feature_table, four_clips, table_file
from tests.support.migrations import migrate
from tests.support.pipeline import drafted, hand_in, publish, published, submitted

pytestmark = pytest.mark.slow

API = "/api/v1/corpora/simulated"
# The table's first four clips are neutral, and the next four angry.
VOTES = """file,rater,response,Wärme
0.wav,ann,neutral,-1
0.wav,bob,neutral,-2
1.wav,ann,neutral,0
1.wav,bob,none of these,1
4.wav,ann,fear,2
4.wav,bob,fear,2
"""
PEOPLE = "listener,language,country,sex,age\nann,de,AT,f,31\nbob,ja,,,\n"
KNOWN = {"ann": ["de", "AT", "female", 31], "bob": ["ja", "", "", -1]}
NORMS = {
    "votes": [2, 2, 0, 0, 2, 0, 0, 0],
    "votes_neutral": [2, 1, 0, 0, 0, 0, 0, 0],
    "votes_fear": [0, 0, 0, 0, 2, 0, 0, 0],
    "votes_none_of_these": [0, 1, 0, 0, 0, 0, 0, 0],
    "hit_rate": [1, 0.5, "", "", 0, "", "", ""],
    "heard": ["neutral", "", "", "", "fear", "", "", ""],
    "mean_warme": [-1.5, 0.5, "", "", 2, "", "", ""],
}


def rated(people=PEOPLE, **values):
    files = {"t.csv": table_file(feature_table(rows=8)), "votes.csv": VOTES, "people.csv": people}
    reading = {"columns": {"Wärme": "warme_ratings"}}
    return {"files": files, "kind": "table", "reading": reading, "table_access": "open"} | values


def listeners(corpus):
    table = corpus.listeners.fillna(-1)
    return dict(zip(table.index, table.to_numpy().tolist(), strict=True))


def norms_in(table):
    return table[list(NORMS)].astype(object).fillna("").to_dict("list")


def unzipped(client, address):
    return zipfile.ZipFile(io.BytesIO(client.get(address).getvalue()))


def test_a_draft_and_each_later_version_keep_the_ratings_and_the_listeners(owner, reviewer, client):
    submission = submitted(owner, **rated())
    draft = of_draft(submission)
    ratings = draft.ratings
    assert listeners(draft) == KNOWN
    client.force_login(owner)
    assert "2 listeners gave 6 votes on 3" in client.get(submission.get_absolute_url()).text
    first = publish(submission, reviewer).version
    pd.testing.assert_frame_equal(of_version(first).ratings, ratings)
    again = hand_in(drafted(owner, **rated()))
    assert again.report["changes_nothing"]
    again.delete()
    second = published(owner, reviewer, **rated(PEOPLE.replace("31", "32"))).version
    assert listeners(of_version(first)) == KNOWN
    assert listeners(of_version(second))["ann"][-1] == 32


def test_a_correction_that_copies_the_rows_keeps_listeners_and_norms(owner, reviewer, client):
    first = published(owner, reviewer, **rated(facts=ELIGIBLE | {"languages": []})).version
    draft = drafting.start(owner, "simulated", "listing", "correction", facts={"languages": ["de"]})
    second = publish(hand_in(draft), reviewer).version
    assert (second.holding != first.holding, listeners(of_version(second))) == (True, KNOWN)
    table = pd.read_parquet(io.BytesIO(client.get(f"{API}/export/parquet/").getvalue()))
    assert norms_in(table) == NORMS


def test_every_export_has_the_norms_as_columns(owner, reviewer, client, tmp_path):
    published(owner, reviewer, **rated())
    table = {"t.csv": table_file(feature_table(1, 8))}
    published(owner, reviewer, table, "unrated", "table", table_access="open")
    croissant = unzipped(client, f"{API}/export/croissant/")
    assert norms_in(pd.read_csv(croissant.open("simulated.csv"))) == NORMS
    assert norms_in(pd.read_parquet(croissant.open("simulated.parquet"))) == NORMS
    fields = json.load(croissant.open("croissant.json"))["recordSet"][0]["field"]
    assert [field["name"] for field in fields][-len(NORMS) :] == list(NORMS)
    unzipped(client, f"{API}/export/audformat/").extractall(tmp_path / "db")
    assert norms_in(audformat.Database.load(str(tmp_path / "db"))["norms"].get()) == NORMS
    both = client.get("/api/v1/combined.parquet?corpus=unrated&corpus=simulated").getvalue()
    combined = pd.read_parquet(io.BytesIO(both))
    assert norms_in(combined[combined.corpus == "simulated"]) == NORMS
    assert norms_in(combined[combined.corpus == "unrated"]) == {name: [""] * 8 for name in NORMS}
    given = pd.read_csv(io.BytesIO(client.get(f"{API}/ratings/").getvalue()))
    warmth = given[given.scale == "warme"].iloc[0]
    assert warmth[["value", "listener_country", "listener_age"]].tolist() == ["-1", "AT", 31]


def test_the_export_with_audio_has_them_too(owner, reviewer, client):
    files = four_clips() | {"votes.csv": "file,anger,fear\na.wav,3,1\n"}
    published(owner, reviewer, files, audio_access="open", table_access="open")
    export = unzipped(client, f"{API}/export/huggingface/")
    parts = (export.open(name) for name in export.namelist() if name.startswith("data/"))
    rows = pd.concat(map(pd.read_parquet, parts)).set_index("file")
    assert rows.loc["a.wav", ["votes", "votes_fear", "heard"]].tolist() == [4, 1, "anger"]


def test_the_page_the_api_and_the_download_filter_by_norms_alike(owner, reviewer, client):
    published(owner, reviewer, **rated())
    for query, files in {
        "min_hit_rate=0.5": ["0.wav", "1.wav"],
        "max_hit_rate=0": ["4.wav"],
        "max_votes=0&emotion=neutral": ["2.wav", "3.wav"],
        "heard=Fearful": ["4.wav"],
        "min_mean_warme=-1.5&max_mean_warme=0&heard=&min_votes=": ["0.wav"],
    }.items():
        found = client.get(f"{API}/recordings/?{query}").json()["results"]
        page = client.get(f"/corpora/simulated/recordings/?{query}")
        table = pd.read_parquet(io.BytesIO(client.get(f"{API}/export/parquet/?{query}").getvalue()))
        assert [row["file"] for row in found] == table.file.tolist() == files, query
        assert [row.file for row in page.context["page"]] == files, query
    assert found[0]["norms"] == {name: values[0] for name, values in NORMS.items()}
    assert '<td class="n">−1.50</td>' in page.text
    for query, message in {
        "min_mean_arousal=1": "This corpus has no norm",
        "heard=joy": "Use neutral, fear or none of these.",
        "min_hit_rate=75": "a share from 0 to 1",
    }.items():
        reply = client.get(f"{API}/recordings/?{query}")
        assert (reply.status_code, message in reply.text) == (400, True), query


def test_norms_and_listeners_are_as_closed_as_the_rows(owner, reviewer, client):
    files = four_clips() | {"votes.csv": "file,rater,response,listener_age\na.wav,Zelda,fear,97\n"}
    published(owner, reviewer, files, audio_access="open", table_access="never")
    for route in ("recordings/?heard=fear", "ratings/", "export/csv/"):
        assert client.get(f"{API}/{route}").status_code in {401, 403}
    page = client.get("/corpora/simulated/recordings/?heard=fear")
    assert (page.context["page"].paginator.count, "Hit rate" in page.text) == (4, False)


@pytest.mark.parametrize("rater", ["ann", "majority of the listeners"])
def test_an_upgrade_gives_stored_ratings_their_norms(owner, reviewer, client, rater):
    published(owner, reviewer, **rated())
    Holding.objects.update(norm_columns=[])
    Recording.objects.update(norms={})
    Rating.objects.exclude(rater="ann").delete()
    Rating.objects.update(rater=rater)
    first = Recording.objects.get(position=0)
    Rating.objects.create(recording=first, rater="ann", scale="comment", value="too quiet")
    migrate("upkeep", "0005_norms")
    attempts.run(Job.objects.get(kind="upgrades.store_norms").pk)
    found = client.get(f"{API}/recordings/?heard=fear").json()["results"]
    votes = (
        {"votes": 1, "votes_neutral": 0, "votes_fear": 1, "hit_rate": 0} if rater == "ann" else {}
    )
    assert [row["norms"] for row in found] == [votes | {"heard": "fear", "mean_warme": 2}]
