"""A release's package. Its corpora are simulated, and only alpha is open."""

import pytest

from analysis.release.file import Release
from registry.catalog.models import Corpus, Version
from registry.deposits import dois
from tests.support.analyses import signed_in
from tests.support.packages import datacite, package, zenodo

pytestmark = pytest.mark.slow

ADDRESS = "/releases/1/zenodo.zip"


def test_its_metadata_credits_each_corpus_by_the_best_address_that_it_has(
    release, admin, client, settings
):
    Version.objects.update(authors=["Doe, Jane"], year=2020)
    Version.objects.filter(corpus__slug="beta").update(doi="10.1234/beta-paper")
    dois.enter_for_version(Corpus.objects.get(slug="alpha").version, "10.5072/alpha", by=admin)
    files = package(client, ADDRESS)
    described = datacite(files)
    sources = [
        one["relatedIdentifier"]
        for one in described["relatedIdentifiers"]
        if one["relationType"] == "IsDerivedFrom"
    ]
    assert sources == ["10.5072/alpha", "10.1234/beta-paper", f"{settings.SITE_URL}/corpora/gamma/"]
    titles = [item["titles"][0]["title"] for item in described["relatedItems"]]
    for name, *credits in zip(
        ("ALPHA", "BETA", "GAMMA"), titles, zenodo(files)["references"], strict=True
    ):
        assert all(credit.startswith(f"{name}: Doe, Jane (") for credit in credits)
    assert "simulated" in described["titles"][0]["title"]
    assert Release.from_bytes(files["release.npz"]).contents.title == "Release 1"
    assert files["pool.csv"] == client.get("/releases/1/pool.csv").getvalue()


def test_an_admin_gets_only_the_figures_that_the_public_sees(release, admin, client, settings):
    settings.MIN_PUBLIC_SPEAKERS = 7  # each closed corpus has six
    staff = signed_in(admin)
    public = client.get("/releases/1/profiles.csv").getvalue()
    assert staff.get("/releases/1/profiles.csv").getvalue() != public
    files = package(staff, ADDRESS)
    assert files["profiles.csv"] == public
    assert b"secret" not in b"".join(files.values())
    assert "withheld" in zenodo(files)["description"]

    settings.MIN_PUBLIC_SPEAKERS = 100
    Corpus.objects.update(table_access="never")
    assert staff.get(ADDRESS).status_code == 403


def test_the_reference_release_has_no_package(release, client):
    assert client.get("/releases/reference/zenodo.zip").status_code == 404
