"""A corpus that is stated to be synthetic is marked so, and stays out of all that is pooled.

Its data is simulated here, as is that of the corpora that stand in for people.
"""

import io
import zipfile

import pandas as pd
import pytest
from django.utils import timezone

from analysis.base.errors import InputError
from analysis.baselines import emovome
from analysis.baselines.results import GridDesign
from analysis.corpus.eligibility import SYNTHETIC
from analysis.findings.emotions import profiles
from analysis.models.tables import read_table
from analysis.release.gathering import gather
from registry.analyses import pool
from registry.analyses.apps import REFIT
from registry.benchmarks import reports
from registry.benchmarks.methods import EMOVOME
from registry.benchmarks.models import Grid, Run, pools
from registry.catalog.models import Corpus, Holding, Version
from registry.intake import drafting
from registry.intake.review import decisions
from registry.jobs.models import Job
from registry.own_analyses import sources
from tests.support.analyses import ask, signed_in
from tests.support.corpora import ELIGIBLE, feature_table, table_file
from tests.support.pages import words
from tests.support.pipeline import drafted, hand_in, publish, published, submitted, work
from tests.support.scores import PAPER

pytestmark = pytest.mark.slow

TAG = '<span class="tag warning">synthetic</span>'


def given(slug, seed, **facts):
    """Return the arguments that submit an open table of features."""
    return {
        "files": {"t.csv": table_file(feature_table(seed))},
        "slug": slug,
        "kind": "table",
        "facts": ELIGIBLE | {"name": slug} | facts,
        "table_access": "open",
    }


@pytest.fixture
def people(owner, reviewer):
    return published(owner, reviewer, **given("people", 0))


@pytest.fixture
def voices(people, owner, reviewer):
    return published(owner, reviewer, **given("voices", 1, synthetic=True))


def test_the_form_takes_the_fact_and_no_reviewer_can_override_it(owner, reviewer):
    draft = drafted(owner, **given("voices", 1))
    address = f"/submissions/{draft.pk}/facts/"
    assert "text-to-speech" in words(signed_in(owner).get(address))
    typed = ELIGIBLE | {"languages": "en", "countries": "GB", "slug": "voices", "synthetic": "yes"}
    signed_in(owner).post(address, typed)
    draft.refresh_from_db()
    hand_in(draft)
    page = signed_in(reviewer).get(draft.get_absolute_url())
    assert SYNTHETIC in words(page)
    assert 'name="override_reason"' not in page.text
    with pytest.raises(InputError, match="never enter the models"):
        decisions.approve(draft, by=reviewer, revision=draft.revision, override_reason="Natural.")
    version = publish(draft, reviewer).version
    version.override_reason = "As if an earlier version had been admitted."
    assert (version.in_pool, version.in_atlas) == (False, False)


def test_it_is_marked_in_the_catalog_the_api_and_its_exports(voices, client):
    for address in ("/corpora/{}/", "/corpora/?q={}", "/corpora/{}/benchmarks/"):
        assert TAG in client.get(address.format("voices")).text, address
        assert TAG not in client.get(address.format("people")).text, address
    assert SYNTHETIC in words(client.get("/corpora/voices/"))
    [found] = client.get("/api/v1/corpora/?synthetic=yes").json()["results"]
    assert (found["slug"], found["synthetic"], found["in_models"]) == ("voices", True, False)
    export = io.BytesIO(client.get("/api/v1/corpora/voices/export/csv/").getvalue())
    assert "version 1 (synthetic speech)" in zipfile.ZipFile(export).read("LICENCE.txt").decode()


def test_neither_a_release_nor_an_analysis_of_a_combined_table_takes_it(voices, client):
    combined = client.get("/api/v1/combined.parquet?corpus=people&corpus=voices").getvalue()
    of_table = read_table(pd.read_parquet(io.BytesIO(combined)))
    assert set(of_table.rows.corpus) == {"people", "voices"}
    for collection in (pool.collection_of(pool.held_versions(), with_outsiders=True), of_table):
        taken = gather(PAPER, collection)
        assert set(taken.rows.corpus) == {"people"}
        [left_out] = taken.description.ineligible
        assert (left_out.slug, left_out.obstacles) == ("voices", [SYNTHETIC])
        profiled = profiles.describe(PAPER, collection, taken.description).corpora
        assert [corpus.slug for corpus in profiled] == ["people"]


def test_a_users_analysis_is_offered_neither_it_nor_a_synthetic_draft(voices, owner):
    draft = drafted(owner, **given("more-voices", 2, synthetic=True))
    drafting.check(draft, by=owner)
    work()
    assert list(sources.open_to(owner)) == ["people"]
    ask(owner, start="", corpus=["voices"])
    assert not owner.analyses.exists()


def test_a_correction_takes_it_out_of_the_models_and_of_the_pooled_baselines(
    people, owner, reviewer, monkeypatch
):
    monkeypatch.setattr(emovome, "KERNELS", emovome.KERNELS[:1])
    corpus = published(owner, reviewer, **given("voices", 1))
    wanted = Run.objects.filter(method=EMOVOME).values("job")
    Job.objects.open().exclude(pk__in=wanted).update(state="done")
    work("benchmark")
    assert pools() == {EMOVOME: [people, corpus]}
    assert len(reports.pooled(owner)) == 1
    design = GridDesign(emotions=[], corpora={}, confounded=[])
    Grid.objects.create(design=design, ended_at=timezone.now()).holdings.set(Holding.objects.all())
    Job.objects.open().update(state="done")

    facts = corpus.version.known_facts() | {"synthetic": True}
    correction = {"slug": "voices", "kind": "listing", "purpose": "correction", "facts": facts}
    publish(submitted(owner, **correction), reviewer)
    assert Corpus.objects.pooled_versions() == [people.version]
    assert Job.objects.open().filter(kind=REFIT).exists()
    assert (pools(), reports.pooled(owner), reports.grid(owner)) == ({}, [], None)
    assert Version.objects.get(corpus=corpus, number=1).is_synthetic  # it has the same recordings
