import pytest

from registry.benchmarks import services
from registry.benchmarks.models import Run
from registry.jobs.models import Job
from registry.jobs.services import cancel
from tests.support.corpora import feature_table
from tests.support.pipeline import published, work
from tests.support.predictions import add_audio

pytestmark = pytest.mark.slow


def test_a_cancelled_run_says_so(corpus, client):
    cancel(Run.objects.get(method="emovome").job)
    assert "It was cancelled" in client.get("/corpora/simulated/benchmarks/").text
    work("benchmark")
    assert "has no entry yet" in client.get("/corpora/simulated/leaderboard/").text


def test_new_data_cancels_the_runs_of_the_old_and_a_correction_keeps_them(
    add_table, owner, reviewer
):
    add_table("first", feature_table(0, 8))
    old = list(Run.objects.values_list("job", flat=True))
    holding = add_table("first", feature_table(1, 8)).version.holding
    assert set(Job.objects.filter(pk__in=old).values_list("state", flat=True)) == {"cancelled"}
    work("benchmark")
    assert "It needs 20 usable recordings" in holding.runs.get(method="emovome").reason
    published(owner, reviewer, slug="first", kind="listing", facts={"year": 2001})
    assert [(run.holding, run.state) for run in Run.objects.all()] == [(holding, "skipped")] * 6


def test_only_a_reviewer_starts_a_run_and_two_clicks_start_one(add_table, client, owner, reviewer):
    add_table("first", feature_table(0, 8))
    start = "/corpora/first/benchmarks/start/"
    cancel(Run.objects.get(method="emovome").job)
    client.force_login(owner)
    assert "It was cancelled" in client.get("/corpora/first/").text
    assert {client.post(url).status_code for url in (start, "/benchmarks/grid/")} == {403}
    client.force_login(reviewer)
    for method in ("emovome", "emovome", "text", "text"):
        client.post(start, {"method": method})
    waiting = Job.objects.filter(kind="benchmarks.run").open()
    assert sorted(job.arguments["fine_tune"] for job in waiting) == [False] * 5 + [True]
    assert "is not known" in client.post(start, {"method": "other"}, follow=True).text
    client.post("/benchmarks/grid/")
    work("benchmark")
    assert "No corpus has audio" in client.get("/benchmarks/").text


def test_a_baseline_is_named_on_the_page_of_jobs_and_retried_from_there(
    add_table, client, reviewer
):
    add_table("first", feature_table(rows=48))
    cancel(job := Run.objects.get(method="emovome").job)
    client.force_login(reviewer)
    assert "first: EMOVOME, speech" in client.get("/jobs/").text
    client.post(f"/jobs/{job.pk}/retry/")
    assert Run.objects.get(method="emovome").state == "running"
    assert "cannot be tried again" in client.post(f"/jobs/{job.pk}/retry/", follow=True).text
    work("benchmark")
    assert Run.objects.get(method="emovome").state == "done"


def test_a_start_runs_the_encoder_again_only_where_it_was_lacking(
    owner, reviewer, corpus, monkeypatch
):
    spoken = add_audio(owner, reviewer, "spoken", 0, ["whisper"])
    runs = Run.objects.filter(method="whisper")
    services.renew_outdated()
    assert [run.state for run in runs.all()] == ["skipped"] * 2  # one has no audio
    monkeypatch.setattr(services, "has_encoder", lambda: True)
    services.renew_outdated()
    assert [run.holding for run in runs.all() if run.state == "running"] == [spoken.version.data]
