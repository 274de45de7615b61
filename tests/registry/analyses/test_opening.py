"""A site with no release of its own shows the one that ships with the package."""

import re

import pytest
from rest_framework.authtoken.models import Token

import prosody_atlas
from analysis.base.errors import InputError
from registry.analyses.models import Release
from registry.jobs.models import Job
from registry.pages.findings.views import PAGES
from tests.support.corpora import feature_table, table_file
from tests.support.pages import words
from tests.support.pipeline import published


def test_the_home_page_has_findings_and_says_whose_they_are(registry, client):
    text = words(client.get("/"))
    assert "These findings are those of the reference release" in text
    assert "Anger raises pitch by about 7 semitones" in text
    assert "the site will compute its own once a suitable corpus is approved" in text
    assert "no release" not in text
    assert client.get("/api/v1/releases/latest/").status_code == 404
    assert not Release.objects.exists()


@pytest.mark.parametrize("page", [*PAGES, "emotions/anger"])
def test_every_page_is_marked_and_withholds_nothing(registry, client, page):
    text = words(client.get(f"/releases/latest/{page}/"))
    assert "This release comes with Prosody Atlas" in text
    assert not re.search(r"withheld|not open to you|version None|sensitivity check,", text)


def test_what_needs_its_rows_is_refused(reviewer, client):
    client.force_login(reviewer)
    assert client.get("/releases/reference/scores.zip").status_code == 403
    assert client.get("/releases/reference/big.nc").status_code == 404
    for action in ("hold-out", "publish"):
        assert client.post(f"/releases/reference/{action}/", {"model": "big"}).status_code == 302
    assert Job.objects.count() == Release.objects.count() == 0


@pytest.mark.slow
def test_python_loads_its_release_and_only_the_tables_that_are_open(owner, reviewer, live_server):
    published(owner, reviewer, {"t.csv": table_file(feature_table())}, "mine", "table")
    for address in (live_server.url, f"{live_server.url}/releases/reference/emotions/"):
        assert prosody_atlas.load_release(address).contents.title == "The reference release"
    with pytest.raises(InputError, match="answered 403"):
        prosody_atlas.load_table(live_server.url, ["mine"])
    token = Token.objects.create(user=owner).key
    table = prosody_atlas.load_table(live_server.url, ["mine"], token)
    assert len(table) == 120
    assert set(prosody_atlas.report(table).tables["profiles"].emotion) == {"anger"}


@pytest.mark.parametrize(
    ("page", "sentence"),
    [
        ("overview", "That gap of +2.7 (+1.2 to +4.2) semitones is the largest clear one"),
        ("generalisability", "For example, anger changes pitch by"),
        ("overview", "266 speakers in all, but two of them have only one emotion"),
        ("audit", "limiting turns down only the moments"),
        ("emotions/anger", "limiting turns down only the moments"),
        ("emotions/anger", "Intensity is how strongly the speaker was asked"),
        ("recognition", "largest for EMO-DB, which has 43% above and 20% with the base model"),
        ("recognition", "the mapping is the same for all speakers and corpora"),
        ("pairs", "EMO-DB is left out for the tempo in sadness."),
    ],
)
def test_a_page_explains_its_figures_and_words(registry, client, page, sentence):
    assert sentence in words(client.get(f"/releases/reference/{page}/"))


def test_the_overview_explains_the_models_before_its_table_names_them(registry, client):
    text = words(client.get("/releases/reference/"))
    assert text.index("lets each sex, culture and speaker") < text.index("UAR, big model")
    assert text.index("support vector machine") < text.index("UAR, linear SVM")


def test_the_home_page_charts_each_measure_that_a_card_leads_with(registry, client):
    page = client.get("/")
    assert "Sadness lowers the tempo" in words(page)
    assert "Tempo" in [measure.title for measure, _ in page.context["summary"]["comparisons"]]
