import json

import pytest
from django.db import connection

from registry.jobs import services
from registry.jobs.kinds import KINDS
from registry.jobs.models import Job
from registry.jobs.worker import run_job
from tests.support import limited
from tests.support.threads import in_threads

pytestmark = pytest.mark.slow


@pytest.fixture
def worked(registry, settings, monkeypatch):
    """Run a job as its worker does, with three seconds of work, and return it when it has ended."""
    settings.MAX_ANALYSIS_MINUTES = 0.05
    monkeypatch.setitem(KINDS, "test.limited", limited.KIND)
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", limited.__name__)
    monkeypatch.setenv("LIMITED_DATABASE", json.dumps(connection.settings_dict, default=str))

    def serve(_):
        while waiting := Job.objects.filter(state="queued").first():
            run_job(waiting.pk)

    def run(*requests):
        jobs = [services.enqueue("test.limited", **request) for request in requests]
        in_threads(serve, 1)  # a new thread gets a new child, which has these settings
        return [Job.objects.get(pk=job.pk) for job in jobs]

    return run


def doing(action, amount):
    return {"action": action, "amount": amount}


def test_a_stretch_without_any_report_is_stopped_and_the_next_analysis_runs(worked):
    endless, following = worked(doing("add", 10**11), doing("spin", 0))
    assert endless.state == "failed"
    assert "stopped at the limit of 0.05 minutes of work" in endless.error
    assert following.state == "done"


def test_the_time_of_all_parts_is_summed(worked):
    [job] = worked(doing("split", [doing("spin", 1.1)] * 4))
    assert "limit of 0.05 minutes" in job.error
    states = list(job.children.values_list("state", flat=True))
    assert states == ["done", "done", "failed", "cancelled"]


def test_decoders_count_and_waiting_does_not(worked):
    decoding, sleeping = worked(doing("decode", 1), doing("sleep", 3.5))
    assert decoding.worked_seconds >= 1
    assert sleeping.state == "done"
    assert sleeping.worked_seconds < 1


def test_memory_beyond_the_limit_is_refused(worked, settings):
    settings.MAX_ANALYSIS_BYTES = 3 * 10**9
    greedy, modest = worked(doing("allocate", 3 * 10**9), doing("allocate", 10**7))
    assert "stopped at the limit of 3 GB of memory" in greedy.error
    assert modest.state == "done"


def test_a_fault_in_the_child_is_logged_with_its_place(worked, caplog):
    [job] = worked(doing("spin", "text"))
    assert job.error.startswith("TypeError: the server's log has more")
    assert "in spin" in caplog.text
