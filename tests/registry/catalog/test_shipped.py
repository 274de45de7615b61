import pandas as pd
import pytest

from analysis.release.loading import reference
from registry.analyses.services import REFIT
from registry.catalog import citations, shipped
from registry.catalog.models import Corpus
from registry.catalog.services import publish_version
from registry.catalog.shipped import TABLE, load_listings
from registry.jobs.models import Job
from tests.support.pipeline import published

pytestmark = pytest.mark.slow


def test_listings_load_with_unknown_as_unknown_and_never_overwrite_an_edit(registry):
    load_listings()
    corpus = Corpus.objects.get(slug="aesdd")
    assert Corpus.objects.listed().count() == len(pd.read_csv(TABLE))
    assert (corpus.version.n_speakers, corpus.version.n_female, corpus.version.validated) == (
        5,
        None,
        None,
    )
    assert (corpus.version.access, corpus.audio_access, corpus.table_access) == (
        "open",
        "never",
        "never",
    )

    publish_version(corpus, corpus.version.known_facts() | {"n_female": 3}, None)
    load_listings()
    assert Corpus.objects.get(slug="aesdd").version.n_female == 3


def test_an_upgrade_improves_the_listings_that_nobody_has_edited(
    owner, reviewer, monkeypatch, tmp_path
):
    table = pd.read_csv(TABLE, dtype=str).set_index("slug").loc[["cafe", "savee", "tess"]]
    monkeypatch.setattr(shipped, "TABLE", tmp_path / "listings.csv")
    table.drop(columns="authors").assign(n_speakers="99").to_csv(shipped.TABLE)
    load_listings()
    cafe = Corpus.objects.get(slug="cafe")
    publish_version(cafe, cafe.version.known_facts() | {"year": 2001}, None)
    facts = Corpus.objects.get(slug="savee").version.known_facts()
    holding = published(reviewer, reviewer, slug="savee", facts=facts).version.holding
    table.to_csv(shipped.TABLE)
    for _ in range(2):
        load_listings()

    cafe, savee, tess = (corpus.version for corpus in Corpus.objects.order_by("slug"))
    assert (cafe.number, cafe.year, cafe.authors) == (2, 2001, [])
    assert (savee.number, savee.holding, savee.n_speakers) == (3, holding, 99)
    assert (tess.number, tess.n_speakers) == (2, 2)
    assert savee.authors != [] != tess.authors


def test_an_upgrade_mends_the_credits_and_the_population_of_a_corpus_with_data(
    reviewer, monkeypatch, tmp_path
):
    table = pd.read_csv(TABLE, dtype=str).set_index("slug").loc[["emouerj"]]
    monkeypatch.setattr(shipped, "TABLE", tmp_path / "listings.csv")
    table.assign(population="", venue="A wrong venue", year="1999").to_csv(shipped.TABLE)
    load_listings()
    before = published(reviewer, reviewer, slug="emouerj", facts={}).version
    table.assign(venue="").to_csv(shipped.TABLE)
    load_listings()

    after = Corpus.objects.get().version
    assert (after.holding, after.year, after.venue) == (before.holding, 2021, "")
    assert (before.in_pool, after.in_pool) == (False, True)
    assert Job.objects.filter(kind=REFIT).open().count() == 1


def test_tess_and_savee_are_cited_as_their_dois_are(registry):
    load_listings()
    tess, savee = (Corpus.objects.get(slug=slug).version for slug in ("tess", "savee"))
    assert "(2020). Toronto emotional speech set (TESS)." in citations.reference(tess)
    assert "(2011). Multimodal Emotion Recognition." in citations.reference(savee)


def test_the_reference_release_credits_its_corpora_as_the_catalog_does():
    table = pd.read_csv(TABLE, dtype=str).set_index("slug")
    credits = reference().contents.credits
    assert len(credits) == 10
    for credit in credits:
        listing = table.loc[credit.slug]
        title = listing.paper_title.split(" (")[0]
        assert f"({listing.year}). {title}".lower() in credit.text.lower()
        assert "unconfirmed" in credit.text
