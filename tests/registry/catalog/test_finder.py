import io

import pandas as pd
import pytest
from django.http import QueryDict

from registry.catalog.finder import Finder
from registry.catalog.shipped import TABLE, load_listings
from registry.pages.catalog.coverage import coverage

pytestmark = pytest.mark.slow

SHIPPED = pd.read_csv(TABLE, index_col="slug")
QUESTION = "access=open&elicitation=acted&emotion=fear&min_female=10&language_other_than=en"


@pytest.fixture(autouse=True)
def listings(registry):
    load_listings()


def having(column, value):
    return SHIPPED[column].fillna("").str.split(";").map(lambda values: value in values)


def found(query):
    return [entry["slug"] for entry in Finder(QueryDict(query)).results]


def test_the_page_its_csv_and_the_api_answer_the_same_question_alike(client):
    tests = {
        "access": SHIPPED.access == "open",
        "elicitation": SHIPPED.elicitation == "acted",
        "emotions": having("emotions", "fear"),
        "n_female": SHIPPED.n_female >= 10,
        "languages": SHIPPED.languages.notna() & (SHIPPED.languages != "en"),
    }
    sure = pd.DataFrame(tests).all(axis=1)
    possible = (pd.DataFrame(tests) | SHIPPED[list(tests)].isna()).all(axis=1) & ~(
        SHIPPED.n_speakers < 10
    )
    reply = client.get(f"/api/v1/corpora/?{QUESTION}").json()
    table = pd.read_csv(io.BytesIO(client.get(f"/corpora.csv?{QUESTION}").getvalue()))

    assert sure.any()
    assert sorted(found(QUESTION)) == sorted(SHIPPED.index[sure])
    assert [corpus["slug"] for corpus in reply["results"]] == list(table.slug) == found(QUESTION)
    assert reply["might_match"] == possible.sum() - sure.sum()
    assert sorted(found(f"{QUESTION}&unknown=on")) == sorted(SHIPPED.index[possible])


def test_unknown_is_neither_no_nor_zero(client):
    counts = [len(found(f"validated={value}")) for value in ("yes", "no", "unknown")]
    assert counts == [
        *SHIPPED.validated.value_counts()[["yes", "no"]],
        SHIPPED.validated.isna().sum(),
    ]
    assert len(found("min_female=0")) == SHIPPED.n_female.notna().sum()
    aesdd = client.get("/api/v1/corpora/aesdd/").json()
    assert (aesdd["n_female"], aesdd["validated"], aesdd["dimensions"], aesdd["licence"]) == (
        None,
    ) * 4


def test_a_facets_count_is_what_ticking_it_gives():
    base = "elicitation=acted&language=de&emotion=anger"
    facets = {facet.name: facet.options for facet in Finder(QueryDict(base)).facets}
    for option in facets["licence"][:2] + facets["licence"][-1:]:
        assert option.count == len(found(f"{base}&licence={option.value}"))
    english = next(option for option in facets["language"] if option.value == "en")
    assert english.count == len(found("elicitation=acted&language=en&emotion=anger"))
    fear = next(option for option in facets["emotion"] if option.value == "fear")
    assert fear.count == len(found(f"{base}&emotion=fear"))


def test_search_knows_aliases_papers_and_other_words_for_a_value():
    assert found("q=farsi") == found("q=Persian") == found("language=Farsi") != []
    assert set(found("q=angry")) >= set(SHIPPED.index[having("emotions", "anger")])
    assert found("q=emodb")[0] == found("q=berlin+emodb")[0] == "emo-db"
    assert "ravdess" in found("q=dynamic+multimodal+facial")
    assert found("q=zzzz") == []


def test_corpora_in_a_language_come_before_one_that_only_mentions_it():
    results = found("q=German")
    in_german = SHIPPED.index[having("languages", "de")]
    assert results.index("emouerj") > max(map(results.index, in_german))


def test_sorting_puts_unknown_last():
    for order, ascending in (("year", True), ("-year", False)):
        years = SHIPPED.year[found(f"sort={order}")]
        assert (
            years.fillna(0).tolist()
            == SHIPPED.year.sort_values(ascending=ascending).fillna(0).tolist()
        )


def test_a_faulty_filter_is_named(client):
    assert "It is ignored" in client.get("/corpora/?min_female=many&language=%00<b>").text
    assert "min_female" in client.get("/api/v1/corpora/?min_female=many").json()
    assert client.get("/corpora.csv?min_female=many").status_code == 400


def test_coverage_counts_corpora_by_language_and_emotion():
    table = coverage(Finder(QueryDict()).entries, "languages")
    german = next(row for row in table.rows if row.code == "de")
    fear = next(cell for cell in german.cells if cell.emotion == "fear")
    assert fear.count == (having("languages", "de") & having("emotions", "fear")).sum()
    assert table.unknown == SHIPPED.languages.isna().sum()


def test_a_corpus_is_found_by_its_author_its_doi_as_a_link_and_what_its_licence_allows():
    assert found("q=https://doi.org/10.1371/journal.pone.0196391") == ["ravdess"]
    assert "emo-db" in found("q=burkhardt")
    commercial = found("allows=commercial")
    assert "crema-d" in commercial
    assert not SHIPPED.licence[commercial].str.contains("NC|custom").any()


def test_who_looks_for_happiness_is_offered_joy(client):
    assert set(found("q=happiness")) >= set(SHIPPED.index[having("emotions", "joy")])
    assert "emotion=joy" in client.get("/corpora/?emotion=happiness").text
