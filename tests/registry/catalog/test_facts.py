import pytest

from analysis.errors import InputError
from registry.catalog.forms import read_facts
from registry.catalog.models import Corpus
from registry.catalog.services import publish_version
from registry.catalog.shipped import TABLE, load_listings


def test_facts_are_read_as_people_type_them():
    given = {
        "languages": "English, German; Farsi / Mandarin",
        "countries": "UK, Niger, NA",
        "emotions": "Angry, happy and joy",
        "population": "Healthy adults",
        "validated": "No",
        "fully_crossed": "unknown",
        "doi": "https://doi.org/10.1371/journal.pone.0196391",
        "n_male": "0",
    }
    assert read_facts(given) == {
        "languages": ["en", "de", "fa", "zh"],
        "countries": ["GB", "NE", "NA"],
        "emotions": ["anger", "happiness", "joy"],
        "population": "healthy_adults",
        "validated": False,
        "fully_crossed": None,
        "doi": "10.1371/journal.pone.0196391",
        "n_male": 0,
    }


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("countries", "Korea"),
        ("url", "javascript:alert(1)"),
        ("url", "ftp://example.org"),
        ("hours", "nan"),
        ("year", "20"),
        ("n_male", "-1"),
        ("validated", "perhaps"),
    ],
)
def test_a_fact_that_cannot_be_right_is_refused(name, value):
    with pytest.raises(InputError, match=f"^{name}: "):
        read_facts({name: value})


def test_the_shipped_table_is_the_reference_one(shared):
    assert TABLE.read_bytes() == (shared / "catalog/corpora.csv").read_bytes()


def test_listings_load_with_unknown_as_unknown_and_never_overwrite_an_edit(registry):
    load_listings()
    corpus = Corpus.objects.get(slug="aesdd")
    assert Corpus.objects.listed().count() == 200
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
