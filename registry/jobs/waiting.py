"""Wait for a job from the command line, and do its work here if no worker is alive."""

import time
from collections.abc import Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager

from django.conf import settings
from django.db import connection
from django.db.models import Q

from analysis.base.progress_bar import showing_progress
from registry.jobs import attempts, services
from registry.jobs.models import Job, JobState, Worker

POLL_SECONDS = 0.1
BUSY_POLL_SECONDS = 0.5  # while this process does the work itself, which looking would slow down
# A running job holds two connections: its own and its heartbeat's. With this many jobs in each
# worker, a whole site stays within the 100 connections that PostgreSQL allows by default.
MOST_THREADS_ON_POSTGRESQL = 12


def threads_for(queue: str) -> int:
    """Return how many jobs one worker runs at once. A fit uses several cores by itself."""
    if queue in {"fit", "analysis"}:
        return 1
    if connection.vendor == "postgresql":
        return min(settings.CORES, MOST_THREADS_ON_POSTGRESQL)
    return settings.CORES


def wait_for(job: Job, *others: Job) -> Job:
    """Return the job once it, and the others, have ended, well or not."""
    jobs = [job, *others]
    stand_in = _StandIn(jobs)
    with (
        showing_progress(job.title) as progress,
        attempts.repeating(services.sweep, services.SWEEP_SECONDS),
        stand_in.working(),
    ):
        while waiting := [job for job in jobs if job.is_open]:
            stand_in.take_work()
            stand_in.pause()
            for unfinished in waiting:
                unfinished.refresh_from_db()
            progress(sum(job.share_done for job in jobs) / len(jobs), waiting[0].status)
    return job


class _StandIn:
    """A substitute for absent workers. It runs these jobs, their parts and those ahead in line."""

    def __init__(self, jobs: list[Job]) -> None:
        lines = [job.kind for job in jobs if job.one_at_a_time]
        roots = Job.objects.filter(Q(kind__in=lines) | Q(pk__in=[job.pk for job in jobs])).open()
        self.jobs = Job.objects.filter(
            Q(pk__in=roots) | Q(parent__in=roots) | Q(parent__parent__in=roots)
        )
        self.pool = ThreadPoolExecutor(settings.CORES + 2)
        self.running: dict[Future[None], Job] = {}

    @contextmanager
    def working(self) -> Iterator[None]:
        try:
            yield
        except KeyboardInterrupt:
            self.pool.shutdown(wait=False, cancel_futures=True)
            services.retire(attempts.worker_name())  # the threads stop at their next report
            raise
        self.pool.shutdown()

    def pause(self) -> None:
        """Wait until there may be news of the jobs."""
        if self.running:
            wait(self.running, BUSY_POLL_SECONDS, FIRST_COMPLETED)
        else:
            time.sleep(POLL_SECONDS)

    def take_work(self) -> None:
        for future in [future for future in self.running if future.done()]:
            del self.running[future]
            future.result()
        served = Worker.objects.alive().values("queue")
        waiting = self.jobs.filter(state=JobState.QUEUED).exclude(queue__in=served)
        for job in waiting.exclude(pk__in=[job.pk for job in self.running.values()])[:50]:
            busy = sum(other.queue == job.queue for other in self.running.values())
            if busy < threads_for(job.queue):
                self.running[self.pool.submit(_run, job.pk)] = job


def _run(job_id: int) -> None:
    try:
        attempts.run(job_id)
    finally:
        connection.close()
