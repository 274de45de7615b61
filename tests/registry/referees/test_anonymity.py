"""Hiding the authors changes names, and no figure."""

import re
from dataclasses import replace

import pandas as pd
import pytest
from django.test import Client

from analysis.corpus.data import RATING_COLUMNS, listeners_frame
from registry.intake.corpus_data import of_draft
from registry.referees import anonymity
from tests.support.analyses import checked_table
from tests.support.corpora import feature_table
from tests.support.pages import words
from tests.support.pipeline import work
from tests.support.referees import FACTS, all_text, linked

pytestmark = pytest.mark.slow

FIGURE = re.compile(r"\d+\.\d+|\d+%")


def reports_on(draft):
    """Return the report that names the authors, and the one that hides them."""
    addresses = [linked(draft, hides_authors=hides)[1] for hides in (False, True)]
    work()
    return [Client().get(f"{address}report/") for address in addresses]


def test_a_corpus_of_the_release_is_not_named_there_and_keeps_its_figures(owner):
    table = feature_table(emotions=("neutral", "anger", "sadness"))
    named, hidden = reports_on(checked_table(owner, table, "RAVDESS"))
    for telling in ("ravdess", "livingstone"):
        assert telling in all_text(named)
        assert telling not in all_text(hidden)
    figures = [FIGURE.findall(words(page).split("Methods")[0]) for page in (named, hidden)]
    assert len(figures[0]) > 30
    assert figures[0] == figures[1]


def test_the_release_keeps_its_credits_beside_a_corpus_that_it_does_not_hold(owner):
    _, hidden = reports_on(checked_table(owner, feature_table()))
    assert "Livingstone" in hidden.text


def test_listeners_labels_and_any_further_column_name_nobody(owner):
    draft = checked_table(owner, feature_table(rows=8))
    corpus = of_draft(draft)
    rows = corpus.rows.assign(
        emotion=["anger", "Zqauthor's glee"] * 4,
        group=["baseline", "zqlab-tts"] * 4,
        room="zqtown studio",
    )
    given = [(0, "zqrater", "Zqlab staff", "emotion", "anger"), (1, "", "", "zqlab index", "3")]
    loaders = replace(
        corpus.load,
        rows=lambda: rows,
        ratings=lambda: pd.DataFrame(given, columns=RATING_COLUMNS),
        listeners=lambda: listeners_frame(pd.DataFrame({"age": [30]}, index=["zqrater"])),
    )
    masked = anonymity.masked(replace(corpus, load=loaders), anonymity.telling_words(draft, FACTS))
    for table in (masked.rows, masked.ratings, masked.listeners):
        assert "zq" not in table.to_csv().lower()
    assert set(masked.rows.emotion) == {"anger", "label 1"}
    assert set(masked.rows.group) == {"baseline", "group 1"}
    assert masked.ratings.rater.tolist() == ["listener 1", ""]
    assert masked.listeners.age.to_dict() == {"listener 1": 30}


@pytest.mark.parametrize(("licence", "is_shown"), [("CC-BY-4.0", True), ("Zqlab's own", False)])
def test_only_numbers_choices_and_common_licences_are_shown(licence, is_shown):
    shown = anonymity.shown_facts(FACTS | {"licence": licence}, {"zqauthor"})
    assert "zq" not in str(shown).lower()
    assert (shown["year"], shown["languages"], shown["elicitation"]) == (2026, ["en"], "acted")
    assert ("licence" in shown) == is_shown
