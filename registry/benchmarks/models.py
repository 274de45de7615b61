"""Results are aggregates, which `reports` shows for as long as their holdings are current."""

from typing import Any, Self

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.db.models import QuerySet

from registry.benchmarks.methods import FEELS, METHODS
from registry.catalog.access import readable_versions
from registry.catalog.models import Corpus, Holding
from registry.jobs.models import Job, JobState


def current_holdings() -> QuerySet[Holding]:
    return Holding.objects.filter(pk__in=Corpus.objects.held().values("current__holding"))


def trainable_corpora() -> QuerySet[Corpus]:
    """A forest remembers single recordings, so the explorer's learns only from what is public."""
    measured = Run.objects.filter(method=FEELS).exclude(results=[]).values("holding")
    return (
        Corpus.objects.held()
        .filter(current__in=readable_versions(AnonymousUser(), "audio"))
        .filter(current__in=readable_versions(AnonymousUser(), "table"))
        .filter(current__holding__in=measured)
    )


class Run(models.Model):
    """One method on one holding. While it runs again, its last outcome stays."""

    holding = models.ForeignKey(Holding, models.CASCADE, related_name="runs")
    method = models.CharField(max_length=30)
    job = models.ForeignKey(Job, models.SET_NULL, null=True, related_name="+")
    results = models.JSONField(default=list)
    details = models.JSONField(default=dict)
    reason = models.TextField(blank=True)  # why the method, or a target, does not fit
    left_out = models.JSONField(default=list)  # the positions of clips that gave it no features
    ended_at = models.DateTimeField(null=True)

    is_withheld = False  # in part or whole, from the visitor for whom it was loaded

    class Meta:
        ordering = ("pk",)
        constraints = (models.UniqueConstraint("holding", "method", name="one_run_per_method"),)

    def __str__(self) -> str:
        return f"{self.method} on {self.holding}"

    @property
    def title(self) -> str:
        return METHODS[self.method].title

    @property
    def state(self) -> str:
        if self.job and self.job.is_open:
            return "running"
        if self.results or self.details or self.is_withheld:
            return "done"
        return "skipped" if self.ended_at and not self.has_failed else "failed"

    @property
    def has_failed(self) -> bool:
        return bool(self.job and self.job.state in {JobState.FAILED, JobState.CANCELLED})

    @property
    def named_results(self) -> list[dict[str, Any]]:
        return [{"method": self.method} | result for result in self.results]


class Transfer(models.Model):
    """Trained on one holding and tested on another or, in speaker folds, on itself."""

    source = models.ForeignKey(Holding, models.CASCADE, related_name="+")
    target = models.ForeignKey(Holding, models.CASCADE, related_name="+")
    result = models.JSONField(null=True)
    reason = models.TextField(blank=True)

    class Meta:
        constraints = (models.UniqueConstraint("source", "target", name="one_per_direction"),)

    def __str__(self) -> str:
        return f"{self.source} to {self.target}"


class PooledQuerySet(models.QuerySet[Any]):
    def within(self, holdings: QuerySet[Any]) -> Self:
        """Those that rest on no other holding."""
        return self.exclude(holdings__in=Holding.objects.exclude(pk__in=holdings))


class Grid(models.Model):
    """The Emotion Probe's tasks across corpora. It is shown once it has ended."""

    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    holdings = models.ManyToManyField(Holding, related_name="+")
    design = models.JSONField()
    tests = models.JSONField(default=dict)  # by protocol
    ended_at = models.DateTimeField(null=True)

    objects = PooledQuerySet.as_manager()

    def __str__(self) -> str:
        return f"grid {self.pk}"


class Task(models.Model):
    grid = models.ForeignKey(Grid, models.CASCADE, related_name="tasks")
    languages = models.JSONField()
    sex = models.CharField(max_length=10)
    results = models.JSONField(default=list)
    details = models.JSONField(default=dict)
    reason = models.TextField(blank=True)

    class Meta:
        ordering = ("pk",)

    def __str__(self) -> str:
        return f"task {self.pk}"


class Recogniser(models.Model):
    """The explorer's Catching Feels pipeline. Without a file, its holdings could not carry one."""

    holdings = models.ManyToManyField(Holding, related_name="+")
    file = models.FileField(max_length=200, blank=True)
    summary = models.JSONField(default=dict)

    objects = PooledQuerySet.as_manager()

    def __str__(self) -> str:
        return f"recogniser {self.pk}"
