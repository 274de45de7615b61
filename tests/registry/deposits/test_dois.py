"""Once a DOI is entered, every citation has it. The corpora are simulated."""

import io
import json
import re

import bibtexparser
import pyarrow.parquet
import pytest
import rispy
import xarray

from analysis.base.errors import InputError
from analysis.comparison.methods import bibliography
from analysis.release.file import Release
from registry.catalog import citations
from registry.catalog.models import Corpus, Version
from registry.core.models import Event
from registry.deposits import dois
from registry.features import corpus_data
from tests.support.analyses import signed_in
from tests.support.corpora import ELIGIBLE, four_clips
from tests.support.packages import datacite, package, unzipped
from tests.support.pages import words
from tests.support.pipeline import follow_with_copy, published

pytestmark = pytest.mark.slow

DOI = "10.5072/zenodo.42"
LINK = f"https://doi.org/{DOI}"
FORM = "/corpora/simulated/versions/1/doi/"
PAPER = {"authors": ["Doe, Jane"], "year": 2020, "paper_title": "A paper", "doi": "10.1234/paper"}


@pytest.fixture
def corpus(owner, reviewer):
    terms = {"audio_access": "open", "table_access": "open"}
    return published(owner, reviewer, facts=ELIGIBLE | PAPER, **terms)


def test_every_citation_of_a_corpus_has_its_doi_version_and_year(corpus, owner, client):
    def get(path):
        return client.get(path).getvalue()

    signed_in(owner).post(FORM, {"doi": f" {LINK} "})
    year = corpus.version.published_at.year
    cited = (
        "Doe, Jane (2020). A paper. https://doi.org/10.1234/paper The data: "
        f"Doe, Jane ({year}). Simulated. Prosody Atlas. Simulated, version 1. {LINK}"
    )
    page = client.get("/corpora/simulated/")
    assert cited in words(page)
    assert (
        json.loads(re.search(r'(?s)ld\+json">(.*?)</script>', page.text)[1])["identifier"] == LINK
    )
    assert page.context["chart_source"].credit.endswith(f"version 1, {year}, {LINK}")
    for answer in (
        client.get("/api/v1/corpora/simulated/").json(),
        client.get("/api/v1/corpora/").json()["results"][0],
    ):
        assert answer["deposit"] == {"doi": DOI, "version": 1, "year": year}
        assert (answer["cite_as"], answer["doi"]) == (cited, "10.1234/paper")

    bibtex = get("/corpora/simulated/citation.bib")
    data, paper = bibtexparser.parse_string(bibtex.decode()).entries
    assert (data.key, data["doi"], data["version"], data["year"]) == (
        corpus.slug,
        DOI,
        "1",
        str(year),
    )
    assert (paper.key, paper["doi"], paper["year"]) == ("simulated-paper", "10.1234/paper", "2020")
    data, paper = rispy.loads(get("/corpora/simulated/citation.ris").decode())
    assert (data["doi"], data["edition"], data["year"]) == (DOI, "1", str(year))

    export = "/api/v1/corpora/simulated/export"
    archives = [f"{export}/{kind}/" for kind in ("csv", "audformat", "croissant", "huggingface")]
    for address in (*archives, "/api/v1/combined.zip?corpus=simulated"):
        files = unzipped(get(address))
        assert (cited in files["LICENCE.txt"].decode(), files["citations.bib"]) == (True, bibtex)
    assert cited in str(pyarrow.parquet.read_schema(io.BytesIO(get(f"{export}/parquet/"))).metadata)
    files = package(client, "/corpora/simulated/versions/1/zenodo.zip")
    assert (datacite(files)["doi"], datacite(files)["publicationYear"]) == (DOI, str(year))
    assert cited in files["README.txt"].decode()


def test_the_owners_wording_stays_and_a_corpus_without_a_paper_is_one_work(corpus, owner):
    dois.enter_for_version(corpus.version, DOI, by=owner)
    Version.objects.update(citation="Cite us so.")
    reference = citations.reference(Version.objects.get())
    assert (reference.startswith("Cite us so. The data: "), reference.endswith(LINK)) == (
        True,
        True,
    )
    Version.objects.update(citation="", paper_title="", doi="")
    assert citations.bibtex(Version.objects.get()).count("@misc") == 1


def test_a_correction_keeps_the_doi_and_new_data_does_not(corpus, owner, reviewer):
    dois.enter_for_version(corpus.version, DOI, by=owner)
    corrected = published(owner, reviewer, kind="listing", facts={"venue": "A journal"}).version
    assert corrected.number == 2
    assert citations.reference(corrected).endswith(f"version 1. {LINK}")
    later = published(owner, reviewer, four_clips(10)).version
    assert DOI not in citations.reference(later)
    with pytest.raises(InputError, match="the DOI of version 1"):
        dois.enter_for_version(later, DOI.upper(), by=owner)


def test_what_is_no_doi_is_refused_and_a_doi_can_be_removed(corpus, owner):
    client = signed_in(owner)
    client.post(FORM, {"doi": f"doi:{DOI}"})
    for wrong in ("https://zenodo.org/records/42", f"{DOI}.", "10.5072/a}b", f"{DOI}{'0' * 200}"):
        assert "That is not a DOI" in words(client.post(FORM, {"doi": wrong}))
    assert Version.objects.get().version_doi == DOI
    client.post(FORM, {"doi": ""})
    assert Version.objects.get().deposit is None
    logged = Event.objects.filter(action="doi_entered").values_list("text", flat=True)
    assert list(logged) == [f"Version 1 has the DOI {DOI}", "Version 1 no longer has a DOI"]


def test_every_citation_of_a_release_has_its_doi_number_and_year(release, admin, client, tmp_path):
    def get(path):
        return client.get(f"/releases/1/{path}").getvalue()

    signed_in(admin).post("/releases/1/doi/", {"doi": DOI})
    dois.enter_for_version(Corpus.objects.get(slug="beta").version, "10.5072/beta", by=admin)
    year = release.published_at.year
    cited = (
        f"Prosody Atlas ({year}). The mapping from speech prosody to emotion, release 1 "
        f"(simulated data). {LINK}"
    )
    for page in ("", "downloads/", "emotions/anger/"):
        assert cited in words(client.get(f"/releases/1/{page}")), page
    assert f"Release 1 (simulated data), {year}, {LINK}" in get("emotions/anger/").decode()
    answer = client.get("/api/v1/releases/1/").json()
    assert (answer["doi"], answer["citation"]) == (DOI, cited)
    [entry] = bibtexparser.parse_string(get("citation.bib").decode()).entries
    assert (entry["doi"], entry["version"], entry["year"]) == (DOI, "1", str(year))
    corpus = corpus_data.of_version(Corpus.objects.get(slug="beta").version)
    references = bibliography(corpus, Release.from_bytes(get("release.npz")), None)
    assert cited in references
    assert sum(line.endswith("version 1. https://doi.org/10.5072/beta") for line in references) == 1
    assert cited in unzipped(get("scores.zip"))["README.txt"].decode()
    (tmp_path / "base.nc").write_bytes(get("base.nc"))
    assert xarray.load_dataset(tmp_path / "base.nc", group="posterior").citation == cited
    assert datacite(package(client, "/releases/1/zenodo.zip"))["doi"] == DOI


def test_a_later_release_neither_inherits_nor_takes_that_doi(release, admin, client):
    follow_with_copy(release)
    dois.enter_for_release(1, DOI, by=admin)
    with pytest.raises(InputError, match="the DOI of release 1"):
        dois.enter_for_release(2, DOI, by=admin)
    assert [one["doi"] for one in client.get("/api/v1/releases/").json()["results"]] == [None, DOI]
