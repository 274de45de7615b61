import shutil
from types import SimpleNamespace

import pandas as pd
import pytest

from analysis.base.errors import InputError
from analysis.base.progress import ignore
from analysis.models.specification import Specification
from analysis.release.gathering import gather
from analysis.release.parts.listeners import ListenersPart
from analysis.release.reference import SOURCES, read_sources
from analysis.release.reference_ratings import SHEETS
from registry.catalog.shipped import TABLE
from tests.support.reference_tables import copy_reference_tables, shared_table


@pytest.fixture
def folder(shared, tmp_path):
    """Return the ten tables, with one recording of each speaker in each emotion."""
    for slug in SOURCES:
        table = pd.read_csv(shared_table(shared, slug), dtype=str)
        table.drop_duplicates(["speaker", "emotion"]).to_csv(tmp_path / f"{slug}.csv", index=False)
    return tmp_path


def change(path, how):
    how(pd.read_csv(path, dtype=str)).to_csv(path, index=False)


def with_a_child(table):
    child = table[:1].assign(file="DK_014_A_1.wav", speaker="014", mfcc1_sma3_amean="1")
    return pd.concat([table, child])


@pytest.mark.slow
def test_the_tables_give_266_adults_whose_labels_are_mended(folder):
    change(folder / "emotale.csv", with_a_child)
    change(folder / "tess.csv", lambda table: table.replace("surprise", "pleasant surprise"))
    assert pd.read_csv(folder / "ased.csv").speaker.nunique() == 70
    pool = gather(Specification(), read_sources(folder)).description
    assert (len(pool.corpora), pool.speakers) == (10, 266)
    corpora = {corpus.slug: corpus for corpus in pool.corpora}
    assert corpora["ased"].speakers == 65
    assert corpora["tess"].emotions["surprise"] == 2


def test_a_table_without_the_sex_of_its_speakers_is_refused(folder):
    change(folder / "crema-d.csv", lambda table: table.assign(sex="unknown"))
    with pytest.raises(InputError, match=r"crema-d\.csv has 0 speakers .* should have 91"):
        read_sources(folder)


def test_a_missing_table_and_a_missing_column_are_named(folder):
    change(folder / "ased.csv", lambda table: table.drop(columns="file"))
    with pytest.raises(InputError, match=r"ased\.csv: It has no column file"):
        read_sources(folder)
    (folder / "nemo.csv").unlink()
    with pytest.raises(InputError, match=r"lacks nemo\.csv"):
        read_sources(folder)


def test_each_corpus_is_named_and_credited_as_in_the_catalog():
    listings = pd.read_csv(TABLE, dtype=str, index_col="slug")
    for slug, source in SOURCES.items():
        listing = listings.loc[slug]
        title = listing.paper_title.split(" (")[0]
        assert source.name == listing["name"]
        assert source.credit.startswith(listing.authors.split(",")[0])
        assert f"({listing.year}). {title}".lower() in source.credit.lower()
        assert source.address in {listing.url, f"https://doi.org/{listing.doi}"}


@pytest.mark.slow
def test_the_listeners_are_those_of_the_sheets_beside_the_tables(shared, tmp_path):
    copy_reference_tables(shared, tmp_path)
    change(tmp_path / "emotale.csv", lambda table: with_a_child(table)[::-1])
    for sheet in SHEETS.values():
        shutil.copy(shared / "listeners" / sheet, tmp_path)
    collection = read_sources(tmp_path)
    pool = gather(Specification(), collection).description
    inputs = SimpleNamespace(specification=Specification(), collection=collection, pool=pool)
    crema, emotale = (one.figures for one in ListenersPart().run(inputs, ignore).listeners)
    # The table lacks eight of the clips, which have 76 votes.
    assert (crema.ratings, round(crema.fleiss_kappa.mean, 3)) == (68_568 - 76, 0.278)
    assert (emotale.speakers, emotale.listeners, len(emotale.scales)) == (15, 3, 3)

    sheet = pd.read_csv(tmp_path / SHEETS["emotale"])
    adults = sheet[~sheet.file.str.contains("_008_|_009_|_014_")]
    hits = adults.filter(like="_cat").eq(adults.gt_emotion, axis=0).mean(axis=1)
    assert emotale.overall.hit_rate.mean == pytest.approx(
        hits.groupby(adults.gt_emotion).mean().mean()
    )
