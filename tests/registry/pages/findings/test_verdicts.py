"""The verdicts and controls, wherever the site shows them."""

import re

import pytest

from analysis.release.results import FurtherResults
from registry.analyses.models import Release
from registry.catalog.models import Corpus
from registry.pages.findings.views import PAGES
from tests.support.pages import words
from tests.support.pipeline import follow_with_copy

pytestmark = pytest.mark.slow


def test_the_api_home_page_overview_and_feed_lead_with_the_same_five_verdicts(release, client):
    latest = client.get("/api/v1/releases/latest/").json()
    verdicts = {one["question"]: one["verdict"] for one in latest["findings"]}
    assert verdicts == {
        "mapping_transfers": "yes",
        "speakers_differ": "no_evidence",
        "sexes_differ": "no_evidence",
        "corpora_differ": "no_evidence",
        "cultures_differ": "cannot_tell",
    }
    assert latest["shared_gain"] is latest["headlines"]["shared_gain"] is None
    assert not any("correlate" in one["sentence"] for one in latest["findings"])
    for path in ("/", "/releases/1/", "/feed.xml"):
        assert all(one["sentence"] in words(client.get(path)) for one in latest["findings"])
    recalls = [row["recall"] for row in latest["recall_by_corpus"]]
    assert sum(recalls) / 3 == pytest.approx(latest["findings"][0]["effect"]["mean"])
    page = words(client.get("/releases/1/recognition/"))
    assert all(
        f"{recall:.0%}" in page.partition("The paper’s models, beside")[0] for recall in recalls
    )
    assert "speakers" not in latest["held_out_uar"]["base"]["folds"][0]
    assert "not computed" not in words(client.get("/releases/1/"))


def test_no_corpus_has_a_recall_of_its_own_where_one_is_withheld(release, client, settings):
    assert "beta" in client.get("/releases/1/transfer.csv").getvalue().decode()
    settings.MIN_PUBLIC_SPEAKERS = 7
    assert "beta" not in client.get("/releases/1/transfer.csv").getvalue().decode()
    assert client.get("/").context["evidence"].recall_by_corpus == []
    assert "Each corpus’s recall is withheld" in words(client.get("/releases/1/recognition/"))


def test_an_earlier_release_keeps_its_shared_gain_and_its_transfer_is_not_compared(release, client):
    follow_with_copy(release)
    stored = release.evidence.model_dump(include={"findings", "speakers", "recordings"})
    gain = {"mean": 0.25, "low": 0.125, "high": 0.5}
    earlier = FurtherResults(evidence=stored | {"shared_gain": gain})
    release.parts.filter(name="evidence").update(result=earlier)
    headlines = release.headlines | {"shared_gain": 0.25}
    del headlines["transfer_chance"]
    Release.objects.filter(number=1).update(headlines=headlines)
    answer = client.get("/api/v1/releases/1/").json()
    assert (answer["shared_gain"], answer["headlines"]["shared_gain"]) == (gain, 0.25)
    assert answer["recall_by_corpus"] is None
    for name in ("findings", "headlines"):
        table = client.get(f"/releases/1/{name}.csv").getvalue().decode()
        assert re.search(r"shared_gain,.*0\.25", table)
    assert "In this earlier release" in words(client.get("/releases/1/"))
    assert words(client.get("/releases/2/changes/")).count("not comparable") == 2


def test_the_overview_names_a_listing_that_could_settle_culture(release, client):
    beta = Corpus.objects.get(slug="beta").version
    for slug, population in {"second": "", "young": "children"}.items():
        beta.pk = None
        beta.holding = None
        beta.name = slug
        beta.population = population
        beta.corpus = Corpus.objects.create(slug=slug)
        beta.save()
        Corpus.objects.filter(slug=slug).update(current=beta)
    assert "Polish (Poland): second " in (page := words(client.get("/releases/1/")))
    assert "young" not in page


def test_a_release_without_controls_draws_no_conclusion(release, client):
    later = follow_with_copy(release)
    release.parts.all().delete()
    old = {name: value for name, value in release.headlines.items() if name != "shared_gain"}
    Release.objects.filter(number=1).update(headlines=old)
    pages = {page: words(client.get(f"/releases/1/{page}/")) for page in PAGES}
    for page in ("overview", "reliability", "specificity", "generalisability", "recognition"):
        assert "draw no conclusion" in pages[page]
    assert not re.search("disagree|predicts better|From most to least", " ".join(pages.values()))
    assert "cannot be compared" in pages["specificity"]
    assert client.get("/api/v1/releases/1/").json()["findings"] is None
    assert words(client.get("/releases/2/changes/")).count("not comparable") == 2

    later.parts.all().delete()
    assert "slopes differ" not in words(client.get("/corpora/beta/"))


def test_a_published_check_says_which_verdicts_held_and_that_chance_changed(release, client, admin):
    def without_sadness(totals):
        return totals.model_copy(update={"emotions": {"neutral": 36, "anger": 36}})

    corpora = list(map(without_sadness, release.pool.corpora))
    pool = without_sadness(release.pool).model_copy(update={"corpora": corpora})
    check = follow_with_copy(release, pool=pool)
    Release.objects.filter(pk=check.pk).update(number=None)
    first, second, *others = release.evidence.findings
    moved = [
        first.model_copy(update={"no_effect": 0.5}),
        second.model_copy(update={"verdict": "yes"}),
    ]
    evidence = release.evidence.model_copy(update={"findings": moved + others})
    check.parts.filter(name="evidence").update(result=FurtherResults(evidence=evidence))
    address = f"/releases/check-{check.pk}/"

    def is_seen():
        client.logout()
        is_listed = address in client.get("/releases/1/checks/").text
        assert is_listed == (client.get(address).status_code == 200)
        return is_listed

    assert not is_seen()
    client.force_login(admin)
    client.post(f"{address}publish/", {"public": ""})
    assert is_seen()
    page = words(client.get(address))
    assert (
        "Four of the five verdicts held. “Do speakers differ?” went from no evidence to yes" in page
    )
    assert "It lacks sadness, so chance over the whole pool goes from 33.3% to 50.0%" in page
    assert "Chance in a new corpus goes from 33.3% to 50.0%" in page
    client.force_login(admin)
    client.post(f"{address}publish/")
    assert not is_seen()


def test_the_site_shows_its_priors(release, client):
    assert "half-Normal(0, 1)" in client.get("/manual/explanation/fitting/").text
    assert "half-Normal(0, 1)" in client.get("/releases/1/checks/").text
