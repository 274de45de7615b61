import io
import json
import re
from xml.etree import ElementTree

import bibtexparser
import pandas as pd
import pytest
import rispy

from registry.catalog import citations
from registry.catalog.models import Corpus, Version
from registry.catalog.shipped import load_listings
from tests.support.pipeline import published

HOSTILE = "=1+1 </script> } \\input{x} 50% @book{y,\x0b\nER  - "


@pytest.mark.parametrize("own_words", ["", "Cite it like this."])
@pytest.mark.parametrize("compiled", [True, False])
def test_every_form_of_a_citation_says_whether_it_is_unconfirmed(compiled, own_words):
    version = Version(
        corpus=Corpus(slug="a"), number=1, name="A", compiled=compiled, citation=own_words
    )
    writers = [citations.bibtex, citations.ris, citations.reference, citations.credit]
    for text in [
        *(write(version) for write in writers),
        citations.dataset(version, "")["citation"],
    ]:
        assert own_words in text
        assert ("unconfirmed" in text) == compiled


@pytest.mark.slow
def test_a_citation_names_its_authors_and_venue(registry):
    load_listings()
    version = Corpus.objects.get(slug="ravdess").version
    assert citations.reference(version).startswith("Livingstone, S. R.; Russo, F. A. (2018).")
    assert "author = {Livingstone, S. R. and Russo, F. A.}" in citations.bibtex(version)
    described = citations.dataset(version, "")
    assert described["creator"][1] == {"@type": "Person", "name": "F. A. Russo"}
    assert described["license"] == "https://creativecommons.org/licenses/by-nc-sa/4.0/"


def test_users_text_stays_text_in_citations_markup_feeds_and_spreadsheets(client, owner, reviewer):
    facts = {
        "name": HOSTILE,
        "citation": HOSTILE,
        "description": HOSTILE,
        "url": "https://example.org/a}b",
        "year": 2020,
    }
    corpus = published(owner, reviewer, kind="listing", facts=facts)

    def get(path):
        return client.get(path).getvalue().decode()

    library = bibtexparser.parse_string(get("/corpora/simulated/citation.bib"))
    [entry] = library.blocks
    assert (entry["year"], entry["url"]) == ("2020", "https://example.org/a%7Db")
    assert "\\input" not in entry["title"]
    [record] = rispy.loads(get("/corpora/simulated/citation.ris"))
    assert (record["title"], record["year"]) == (" ".join(HOSTILE.split()), "2020")
    markup = json.loads(
        re.search(r'(?s)ld\+json">(.*?)</script>', get(corpus.get_absolute_url()))[1]
    )
    assert (markup["@type"], markup["name"]) == ("Dataset", HOSTILE)
    assert (
        "&lt;/script&gt;"
        in ElementTree.fromstring(get("/feed.xml")).find("{*}entry/{*}summary").text
    )
    assert pd.read_csv(io.StringIO(get("/corpora.csv"))).name[0].startswith("'=1+1")
    assert "/corpora/simulated/" in get("/sitemap.xml")
