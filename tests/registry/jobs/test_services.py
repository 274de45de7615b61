import uuid
from contextlib import suppress
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group
from django.db import OperationalError, transaction
from django.utils import timezone

from analysis.base.errors import InputError
from registry.celery import app
from registry.jobs import attempts, services
from registry.jobs.kinds import KINDS, JobKind
from registry.jobs.models import Job
from registry.jobs.waiting import wait_for
from tests.support.pipeline import work
from tests.support.threads import in_threads

HERE = __name__


def note(attempt, name="once"):
    if name == "bad":
        raise InputError("It is bad.")
    if name == "deadlock":
        raise OperationalError("deadlock detected\nDETAIL: private")
    if name == "bug":
        raise KeyError("private/file.wav")
    with attempt.finishing():
        Group.objects.create(name=f"{name} {uuid.uuid4()}")


def fan_out(attempt, names):
    with attempt.finishing():
        attempt.split("test.note", [{"name": name} for name in names], "Parts")


def gather(attempt, names):
    note(attempt, "last")


@pytest.fixture(autouse=True)
def kinds(registry, monkeypatch):
    monkeypatch.setitem(KINDS, "test.note", JobKind("Note", "extract", (f"{HERE}.note",)))
    monkeypatch.setitem(
        KINDS, "test.line", JobKind("Line", "extract", (f"{HERE}.note",), one_at_a_time=True)
    )
    monkeypatch.setitem(
        KINDS, "test.parts", JobKind("Parts", "extract", (f"{HERE}.fan_out", f"{HERE}.gather"))
    )


def notes():
    return [group.name.split()[0] for group in Group.objects.order_by("pk")]


def state(job):
    job.refresh_from_db()
    return job.state


def stall(job):
    Job.objects.filter(pk=job.pk).update(heartbeat=timezone.now() - timedelta(hours=2))
    services.sweep()


def drain():
    """The ids on the real queue."""
    found = []
    with (
        app.connection() as broker,
        broker.SimpleQueue("extract", no_ack=True) as queue,
        suppress(queue.Empty),
    ):
        while True:
            found.append(queue.get_nowait().payload[0][0])
    return found


def test_a_job_is_sent_only_after_its_row_is_committed():
    drain()
    with transaction.atomic():
        job = services.enqueue("test.note")
        assert drain() == []
    assert drain() == [job.pk]


def test_a_task_that_is_delivered_many_times_runs_once():
    job = services.enqueue("test.note")
    in_threads(lambda _: attempts.run(job.pk), 8)
    assert (notes(), state(job), job.attempt) == (["once"], "done", 1)


def test_the_sweep_sends_again_what_the_queue_lost():
    job = services.enqueue("test.note")
    drain()
    services.sweep()
    assert drain() == []
    Job.objects.update(sent_at=timezone.now() - timedelta(hours=1))
    services.sweep()
    assert drain() == [job.pk]


def test_a_stalled_worker_that_wakes_can_write_nothing():
    job = services.enqueue("test.note")
    sleeper = attempts.Attempt(services.claim(job.pk, "sleeper"))
    stall(job)
    successor = attempts.Attempt(services.claim(job.pk, "successor"))
    with pytest.raises(attempts.JobLostError):
        note(sleeper, "late")
    note(successor)
    assert (notes(), state(job)) == (["once"], "done")


def test_a_job_that_keeps_killing_its_worker_fails_but_a_clean_stop_costs_nothing():
    job = services.enqueue("test.note")
    for _ in range(5):
        services.claim(job.pk, "stopped")
        services.retire("stopped")
    for expected in ("queued", "queued", "failed"):
        services.claim(job.pk, "killed")
        stall(job)
        assert state(job) == expected
    assert "stopped 3 times" in job.error


def test_the_next_stage_starts_once_after_all_parts_even_with_no_worker():
    job = wait_for(services.enqueue("test.parts", names=["part"] * 9))
    assert (job.state, notes()) == ("done", ["part"] * 9 + ["last"])


def test_a_failing_part_fails_the_whole_with_its_cause():
    job = services.enqueue("test.parts", names=["good", "bad", "never"])
    work()
    assert (state(job), job.error, notes()) == ("failed", "It is bad.", ["good"])


def test_the_text_of_an_unexpected_error_goes_to_the_log_only(caplog):
    job = wait_for(services.enqueue("test.note", name="bug"))
    assert job.error.startswith("KeyError")
    assert "private" not in job.error
    assert "private" in caplog.text


def test_a_cancelled_job_writes_nothing():
    job = services.enqueue("test.note")
    attempt = attempts.Attempt(services.claim(job.pk, "worker"))
    services.cancel(job)
    with pytest.raises(attempts.JobLostError):
        note(attempt)
    assert (notes(), state(job)) == ([], "cancelled")


@pytest.mark.slow
def test_eighty_requests_during_a_run_lead_to_exactly_one_more():
    first = services.enqueue("test.line")
    assert services.enqueue("test.line") == first
    running = attempts.Attempt(services.claim(first.pk, "worker"))
    [following] = set(in_threads(lambda _: services.enqueue("test.line"), 80))
    assert services.claim(following.pk, "eager") is None
    note(running)
    work()
    assert (notes(), Job.objects.count()) == (["once", "once"], 2)


def test_the_time_left_follows_the_pace_of_the_parts_by_their_effort():
    job = services.enqueue("test.parts", names=["long", "short"])
    assert job.time_left is None
    attempts.run(job.pk)
    long = job.children.filter(arguments__name="long")
    long.update(effort=3, progress=1 / 3, started_at=timezone.now() - timedelta(hours=1))
    job.refresh_from_db()
    assert job.share_done == pytest.approx(0.25)
    assert job.time_left / timedelta(hours=1) == pytest.approx(3, abs=0.1)


def test_a_database_fault_that_passes_costs_one_attempt_and_a_lasting_one_is_named():
    job = services.enqueue("test.note", name="deadlock")
    attempts.run(job.pk)
    assert state(job) == "queued"
    work()
    assert (state(job), job.attempt) == ("failed", 3)
    assert "The database failed (deadlock detected) 3 times" in job.error
