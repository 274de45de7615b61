from pathlib import Path
from unittest.mock import Mock

import pytest
from django.core.files.storage import default_storage

from analysis.features import sets
from analysis.models.sampling.runs import Budget
from registry.analyses import pool
from registry.analyses.models import ModelFit, Release
from registry.analyses.services import current_refit, request_refit
from registry.core import storage
from registry.intake.owners import owner_actions
from registry.jobs import attempts
from registry.jobs.models import Job
from tests.support.corpora import feature_table, table_file
from tests.support.pipeline import published, stored, work

pytestmark = pytest.mark.slow


def test_a_refit_that_fails_because_of_one_corpus_names_it(add):
    table = feature_table()
    add(
        "copied",
        table.assign(F2bandwidth_sma3nz_amean=table.F1bandwidth_sma3nz_amean),
        name="Copied",
    )
    work("fit")
    assert "is a copy or a sum of others. New in the pool: Copied." in current_refit().error
    lost = add("lost", feature_table(1), name="Lost")
    default_storage.delete(lost.version.data.feature_tables.get().file.name)
    work("fit")
    assert "The stored features of Lost are missing" in current_refit().error


def test_a_release_appears_whole_and_a_later_refit_that_fails_leaves_it_up(
    add, owner, reviewer, client, monkeypatch, mailoutbox, settings
):
    corpus = add("first", feature_table())
    while job := Job.objects.filter(state="queued").first():
        assert not Release.objects.published().exists()
        attempts.run(job.pk)
    release = Release.objects.published().get()
    assert {row.model for row in release.comparison} == {
        "null",
        "base",
        "country",
        "corpus",
        "big",
    }
    assert release.pool.twins == {"language": "country", "culture": "country"}
    assert len(storage.read_table(release.scores.name)) == 120
    page = client.get("/releases/latest/").text
    assert "The country, language and culture models are identical" in page
    explorer = "/releases/1/explorer/?sex=female&culture=GB-en"  # it lists the open speakers
    assert "Simulated p0" not in client.get(explorer).text
    client.force_login(owner)
    assert "Simulated p0" in client.get(explorer).text
    client.logout()
    latest = client.get("/api/v1/releases/latest/").json()
    assert (latest["number"], len(latest["models"]), latest["models"]["culture"]["same_as"]) == (
        1,
        7,
        "country",
    )
    assert client.get("/api/v1/releases/").json()["results"][0]["pool"]["recordings"] == 120
    assert "Release 1" in client.get("/feed.xml").text

    before = stored("releases")
    settings.FIT_DRAWS = None
    starved = Budget.of(10)
    monkeypatch.setattr(Budget, "of", lambda draws: starved)
    request_refit(by=reviewer)
    work("fit")
    assert "The big model did not converge" in current_refit().error
    assert (Release.objects.get(), ModelFit.objects.count(), stored("releases")) == (
        release,
        5,
        before,
    )
    assert mailoutbox[-1].to == [reviewer.email]
    assert "did not converge" in mailoutbox[-1].body
    assert "did not converge" not in client.get("/").text
    client.force_login(reviewer)
    assert "did not converge" in client.get("/").text

    owner_actions.withdraw(corpus, by=owner, reason="Consent was revoked.")
    assert "has since been withdrawn" in client.get(release.get_absolute_url()).text


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (feature_table(emotions=("anger", "fear")), "no neutral recording"),
        (feature_table(rows=16), "at least 100 recordings"),
    ],
)
def test_with_too_little_data_the_site_says_what_is_missing(add, client, table, cause):
    add("first", table)
    work("fit")
    assert cause in client.get("/releases/latest/").text
    assert not Release.objects.exists()


def test_a_refit_extracts_nothing_again(owner, reviewer, monkeypatch):
    extract = Mock(wraps=sets.extract)
    monkeypatch.setattr(sets, "extract", extract)
    published(owner, reviewer)
    published(owner, reviewer, {"t.csv": table_file(feature_table())}, "table", "table")
    work("fit")
    work()
    assert Release.objects.published().get().pool.recordings == 124
    names = [call.args[0] for call in extract.call_args_list]
    assert (names.count(sets.EGEMAPS), names.count(sets.SIGNAL)) == (4, 4)  # each clip once


def test_a_corpus_outside_the_models_renews_the_atlas_unless_it_is_damaged(add):
    add("children", feature_table(1), population="children")
    assert not current_refit()
    add("first", feature_table())
    Job.objects.open().update(state="done")
    add("angry", feature_table(2, emotions=("anger",)), population="children")
    assert not current_refit().is_open
    young = add("young", feature_table(3), population="children")
    assert current_refit().is_open
    Path(young.version.data.feature_tables.get().file.path).write_bytes(b"damaged")
    held = pool.collection_of(pool.held_versions(), with_outsiders=True)
    assert set(held.rows.corpus) == {"children", "first"}
