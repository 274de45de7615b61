"""A closed corpus's own figures need five speakers behind them."""

import io

import pandas as pd
import pytest

from registry.intake.owners import owner_actions
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, feature_table, table_file
from tests.support.pipeline import published, work

pytestmark = pytest.mark.slow


@pytest.fixture
def add(owner, reviewer):
    def add_speakers(sexes, slug="simulated", **facts):
        table = feature_table(len(sexes), 16 * len(sexes))
        speaker = table.index // 16
        table = table.assign(speaker=speaker, sex=[sexes[n] for n in speaker])
        files = {"t.csv": table_file(table.assign(age=25 + 7 * speaker, duration=1 + speaker))}
        return published(owner, reviewer, files, slug, "table", facts=ELIGIBLE | facts)

    return add_speakers


def charts(client):
    drawn = client.get("/corpora/simulated/").context["charts"]
    return {name for name, own in drawn.items() if own}


def test_one_speakers_profile_sex_and_age_stay_closed_until_the_owner_shows_them(
    client, add, owner
):
    corpus = add("f")
    page = client.get("/corpora/simulated/").text
    assert (charts(client), "20 to 29" in page, '"female"' in page) == ({"emotions"}, False, False)
    assert client.get("/api/v1/corpora/?min_female=1").json()["count"] == 0

    everything = {"emotions", "speakers", "durations", "acoustics"}
    client.force_login(owner)
    assert charts(client) == everything
    client.logout()
    owner_actions.set_access(corpus, by=owner, show_few_speakers=True)
    assert charts(client) == everything
    assert client.get("/api/v1/corpora/?min_female=1").json()["count"] == 1


@pytest.mark.parametrize("slug", ["simulated", "under-another-name"])
def test_a_version_that_lacks_one_speaker_has_no_public_figures(client, owner, reviewer, slug):
    table = feature_table(rows=160).assign(
        speaker=lambda rows: rows.index // 16, sex="f", duration=1
    )

    def publish(rows, slug):
        return published(owner, reviewer, {"t.csv": table_file(rows)}, slug, "table")

    def shown(slug):
        work("benchmark")
        results = client.get(f"/api/v1/corpora/{slug}/benchmarks/").json()["results"]
        acoustics = client.get(f"/corpora/{slug}/").context["charts"]["acoustics"]
        women = client.get("/api/v1/corpora/?min_female=9").json()["count"]
        return bool(acoustics), bool(results), bool(women)

    first = publish(table, "simulated")
    assert shown("simulated") == (True, True, True)
    if slug != first.slug:
        owner_actions.withdraw(first, by=owner, reason="One speaker withdrew her consent.")
    renumbered = table[table.speaker > 0].assign(speaker=lambda rows: rows.speaker - 1)
    second = publish(renumbered, slug)
    assert shown(slug) == (False, False, False)
    assert "another version" in client.get(f"/corpora/{slug}/benchmarks/").text
    assert "only if they agree" in signed_in(owner).get(f"/corpora/{slug}/manage/").text
    owner_actions.set_access(second, by=owner, show_few_speakers=True)
    assert shown(slug) == (True, True, True)


def test_each_group_needs_its_own_five(client, add):
    add("fffffm")
    page = client.get("/corpora/simulated/").text
    assert ('"female"' in page, '"male"' in page, "20 to 29" in page) == (True, False, False)


def test_what_we_hold_is_never_given_as_the_corpuss_size(client, add):
    add("ffm", n_recordings=7356, n_speakers=24)
    add("fm", "undeclared", name="Undeclared")
    table = pd.read_csv(io.BytesIO(client.get("/corpora.csv").getvalue()), index_col="slug")
    for slug, row in table.astype(object).where(table.notna(), None).iterrows():
        answer = client.get(f"/api/v1/corpora/{slug}/").json()
        sizes = ["n_recordings", "n_speakers", "n_female", "hours"]
        assert [answer[name] for name in sizes] == row[sizes].tolist()
        assert (row.hours, row.held_hours) == (
            None,
            pytest.approx(answer["held"]["seconds"] / 3600),
        )
    assert table.held_recordings.tolist() == [48, 32]
    assert "48 held" in client.get("/corpora/").text
    answer = client.get("/api/v1/corpora/?min_speakers=2&min_recordings=40").json()
    assert (answer["count"], answer["might_match"]) == (1, 1)
