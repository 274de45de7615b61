"""Each test stores data as an earlier version did, and then runs the migration and its jobs."""

import json

import pytest
from django.core.files.storage import default_storage
from django.utils import timezone
from pandas.testing import assert_frame_equal

from analysis.baselines import emovome, protocol
from analysis.corpus.eligibility import reasons_left_out
from analysis.release.loading import reference
from analysis.release.results import EVIDENCE, FurtherResults
from registry.analyses.apps import REFIT
from registry.analyses.models import Release
from registry.benchmarks.methods import EMOVOME, FEELS, RATINGS, WHISPER
from registry.benchmarks.models import Run
from registry.catalog import tables
from registry.catalog.models import Corpus
from registry.core import storage
from registry.features.models import Batch
from registry.intake import drafting
from registry.intake.owners import owner_actions
from registry.jobs import attempts
from registry.jobs.kinds import START
from registry.jobs.models import Job
from registry.jobs.services import enqueue
from registry.upkeep import inventory
from tests.support.analyses import analysed, checked_table
from tests.support.corpora import feature_table, table_file
from tests.support.migrations import migrate
from tests.support.pipeline import drafted, published, stored, work
from tests.support.rated_tables import rated_files, run_only

pytestmark = pytest.mark.slow


def upgrade():
    """Return the jobs, other than the steps themselves, that the upgrade has queued."""
    earlier = list(Job.objects.values_list("pk", flat=True))
    migrate("upkeep", "0002_steps_that_run_once")
    for job in Job.objects.filter(kind__startswith="upgrades.", state="queued"):
        attempts.run(job.pk)
    return Job.objects.exclude(pk__in=earlier).exclude(kind__startswith="upgrades.")


@pytest.fixture
def corpus(owner, reviewer):
    """A published table of features, for which no job waits."""
    corpus = published(owner, reviewer, {"t.csv": table_file(feature_table())}, kind="table")
    Job.objects.open().update(state="done")
    return corpus


def store_features(corpus, change):
    """Replace its features, as 0.1.0 may have stored them, since it tested no values."""
    holding = corpus.version.data
    name = storage.save_table("holdings/0", change(tables.features(holding)).astype("float32"))
    holding.feature_tables.update(file=name)
    return name


def test_an_empty_database_gets_no_job(registry):
    upgrade()
    assert not Job.objects.exists()


@pytest.mark.parametrize("value", [9999, -999, 1e12])
def test_a_stored_row_that_is_impossible_stays_out_of_the_pool(corpus, value):
    store_features(corpus, lambda table: table.mask(table.index.to_series() == 7, value, axis=0))
    upgrade()
    reasons = reasons_left_out(tables.recordings(corpus.version.data))
    assert reasons[reasons != ""].to_dict() == {7: "impossible feature value"}
    assert corpus.version.data.recordings.get(flags="impossible").position == 7


def test_a_stored_table_in_other_units_stays_out_and_its_page_says_why(corpus, client):
    store_features(corpus, lambda table: table * 1000)
    upgrade()
    assert Corpus.objects.pooled_versions() == []
    assert "other units" in Corpus.objects.get().version.obstacles[0]
    page = client.get(corpus.get_absolute_url())
    assert "It is not in the models. In its feature table" in page.text
    assert page.context["charts"]["acoustics"] == {}


def refit():
    """Return the error of a refit, which no worker of another queue has run before."""
    job = enqueue(REFIT)
    attempts.run(job.pk)
    job.refresh_from_db()
    return job.error


def test_a_refit_does_not_wait_for_a_worker_to_screen_what_it_pools(corpus):
    store_features(corpus, lambda table: table * 1000)
    migrate("upkeep", "0002_steps_that_run_once")
    assert "other units" in refit()


def test_a_step_is_tried_before_each_refit_until_it_is_done_and_then_never_again(corpus):
    name = store_features(corpus, lambda table: table * 1000)
    with default_storage.open(name) as file:
        default_storage.save("aside", file)
    default_storage.delete(name)
    upgrade()
    step = Job.objects.filter(kind="upgrades.screen_holding")
    assert "are missing or damaged" in step.get(state="failed").error
    with default_storage.open("aside") as file:
        default_storage.save(name, file)
    refit()
    refit()
    assert step.values_list("state", "attempt").get() == ("done", 2)
    assert Corpus.objects.pooled_versions() == []


def test_the_step_for_a_lost_table_ends_when_its_corpus_is_withdrawn(corpus, owner):
    default_storage.delete(corpus.version.data.feature_tables.get().file.name)
    upgrade()
    owner_actions.withdraw(corpus, by=owner, reason="Its features are lost.")
    refit()
    assert Job.objects.get(kind="upgrades.screen_holding").state == "done"


def test_an_analysis_gets_the_checksums_that_it_would_have_kept_today(corpus, owner):
    draft = checked_table(owner, feature_table(1))
    release = analysed(owner, corpus=[corpus.slug, f"Draft-{draft.pk}"], emotions=["anger"]).release
    kept = storage.read_table(release.table.name)
    default_storage.delete(release.table.name)
    release.table = storage.save_table(release.folder, kept.drop(columns="checksum"))
    release.save()
    migrate("upkeep", "0002_steps_that_run_once")
    attempts.finish_before(START)
    release.refresh_from_db()
    assert kept.checksum.nunique() == 240
    assert_frame_equal(storage.read_table(release.table.name), kept, check_like=True)
    assert set(stored(release.folder)) <= inventory.referenced()


def test_only_a_release_without_verdicts_is_followed_by_a_refit(corpus):
    assert not upgrade().filter(kind=REFIT)
    results = reference().results
    release = Release.objects.create(
        number=1,
        published_at=timezone.now(),
        specification=results.specification,
        libraries={},
        pool=results.pool,
        factors=results.factors,
    )
    verdicts = release.parts.create(name=EVIDENCE, result=FurtherResults(evidence=results.evidence))
    assert not upgrade().filter(kind=REFIT)
    verdicts.delete()
    upgrade()
    upgrade()
    assert Job.objects.open().filter(kind=REFIT).count() == 1


def test_a_first_refit_that_is_under_way_is_followed_by_another(corpus):
    Job.objects.filter(kind=REFIT).update(state="split", attempt=1)
    assert upgrade().get(kind=REFIT).state == "held"


def test_an_old_batch_no_longer_lists_a_clip_that_it_lacks(owner, reviewer):
    checksums = tables.recordings(published(owner, reviewer).version.data).checksum
    batch = Batch.objects.get(feature_set="eGeMAPSv02")
    with batch.file.open() as file:
        batch.file = storage.save("benchmarks/descriptors", file, ".npz")
    batch.save()
    batch.entries.create(checksum="gave nothing")
    Batch.objects.create(file="benchmarks/descriptors/lost.npz")
    upgrade()
    assert Job.objects.get(kind="upgrades.mend_batches").state == "done"
    assert sorted(batch.entries.values_list("checksum", flat=True)) == sorted(checksums)


def test_the_encoder_and_the_baselines_that_kept_no_predictions_are_started(corpus):
    def finish(*methods):
        for method in methods:
            attempts.run(runs.get(method=method).job_id)  # it has no features to extract
            attempts.run(runs.get(method=method).job_id)

    runs = corpus.version.data.runs
    Job.objects.filter(kind="benchmarks.run").update(state="queued")
    finish(EMOVOME, FEELS, RATINGS)
    Job.objects.open().update(state="done")
    assert runs.get(method=EMOVOME).predictions.exists()
    assert not upgrade().exists()
    runs.get(method=EMOVOME).predictions.all().delete()
    runs.get(method=WHISPER).delete()
    started = Run.objects.filter(job__in=upgrade())
    assert {run.method for run in started} == {EMOVOME, WHISPER}


def test_a_rated_corpus_gets_its_listeners_without_training_again(
    corpus, owner, reviewer, monkeypatch
):
    monkeypatch.setattr(emovome, "KERNELS", emovome.KERNELS[:1])
    monkeypatch.setattr(protocol, "FOLDS", 2)
    monkeypatch.setattr(protocol, "RANDOM_FOLDS", 2)
    rated = published(owner, reviewer, rated_files(feature_table(1)), "rated", kind="table")
    runs = rated.version.data.runs
    run_only(RATINGS, EMOVOME)
    before = {run.method: run for run in runs.all()}
    assert before[EMOVOME].results[0].listeners
    gone = {"listeners": None}
    runs.filter(method=RATINGS).update(details=before[RATINGS].details.model_copy(update=gone))
    runs.filter(method=EMOVOME).update(
        results=[result.model_copy(update=gone) for result in before[EMOVOME].results]
    )
    migrate("upkeep", "0004_listeners")
    work()
    work("benchmark")
    assert Job.objects.get(kind="upgrades.add_listeners").state == "done"
    assert runs.get(method=RATINGS).details == before[RATINGS].details
    again = runs.get(method=EMOVOME)
    assert (again.results, again.job) == (before[EMOVOME].results, before[EMOVOME].job)


def test_clips_that_waited_to_be_decoded_without_channels_are_decoded(owner):
    draft = drafted(owner)
    attempts.run(drafting.check(draft, by=owner).pk)
    part = Job.objects.get(kind="intake.decode")
    old = json.dumps({"spans": [], "at_silence": False})
    part.arguments = {"cuts": dict.fromkeys(part.arguments["cuts"], old)}
    part.save()
    migrate("upkeep", "0001_channels_in_waiting_cuts")
    part.refresh_from_db()
    assert all(json.loads(cut)["channels"] == [] for cut in part.arguments["cuts"].values())
    work()
    draft.refresh_from_db()
    assert len(storage.read_table(draft.tables["recordings"])) == 4
