"""A release's section on listeners, who are simulated."""

import io

import pandas as pd
import pytest

from analysis.base.progress import ignore
from analysis.release.file import Release as ReleaseFile
from analysis.release.parts.listeners import ListenersPart
from registry.analyses import pool
from registry.analyses.running import StoredInputs
from registry.catalog import tables
from registry.catalog.models import Corpus, Rating
from registry.pages.findings.views import PAGES
from tests.support.charts import checked_charts
from tests.support.rated_tables import rating_sheet
from tests.support.reachable import Secrets, context_of

pytestmark = pytest.mark.slow

LISTENERS = {"alpha": 3, "beta": 4, "gamma": 6}  # only alpha is open
PAGE = "/releases/1/listeners/"


@pytest.fixture
def rated(release):
    """Give the shared release's corpora ratings, and run its part on listeners again."""
    for seed, (slug, count) in enumerate(LISTENERS.items()):
        rows = tables.recordings(Corpus.objects.get(slug=slug).version.data)
        sheet = pd.read_csv(io.StringIO(rating_sheet(rows, count, seed=seed)))
        Rating.objects.bulk_create(
            Rating(recording_id=pk, rater=f"secret-{rater}", scale="emotion", value=value)
            for rater, answers in sheet.filter(like="emotion_").items()
            for pk, value in zip(rows.id, answers, strict=True)
        )
    inputs = StoredInputs(release, [version.pk for version in pool.held_versions()])
    assert release.parts.filter(name="listeners").update(result=ListenersPart().run(inputs, ignore))
    return release


def test_a_release_without_ratings_says_so(release, client):
    assert "None of its corpora came with listeners’ ratings" in client.get(PAGE).text
    assert client.get("/api/v1/releases/1/").json()["listeners"] == []


def test_a_closed_corpus_needs_five_listeners_wherever_the_release_is_read(rated, client, admin):
    answer = client.get("/api/v1/releases/1/").json()
    assert [bool(one["figures"]) for one in answer["listeners"]] == [True, False, True]
    file = ReleaseFile.from_bytes(client.get("/releases/1/release.npz").getvalue())
    assert [bool(one.figures) for one in file.results.listeners] == [True, False, True]
    table = client.get("/releases/1/listeners_hit_rates.csv").getvalue()
    table = pd.read_csv(io.BytesIO(table), comment="#")
    # Each sex of gamma has three speakers.
    assert table.groupby("corpus").by.agg(set).to_dict() == {
        "alpha": {"all", "sex"},
        "gamma": {"all"},
    }
    page = client.get(PAGE)
    assert "The listeners’ figures are withheld" in page.text
    assert "secret" not in page.text + str(answer)
    assert len(checked_charts(page)) == 6

    secrets = Secrets(rated, ["beta"])
    assert "listeners" not in secrets.found_in(answer, file)
    for name in PAGES:
        assert "listeners" not in secrets.found_in(context_of(client.get(f"/releases/1/{name}/")))
    client.force_login(admin)
    page = client.get(PAGE)
    assert "listeners" in secrets.found_in(context_of(page))
    assert "the public does not" in page.text


def test_no_listener_is_shown_of_too_few_speakers(rated, client, settings):
    settings.MIN_PUBLIC_SPEAKERS = 7
    secrets = Secrets(rated, ["beta", "gamma"])
    assert secrets.found_in(context_of(client.get(PAGE))) == set()
