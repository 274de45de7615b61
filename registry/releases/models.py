from typing import Self

from django.db import models
from django.urls import reverse

from registry.catalog.models import Version
from registry.jobs.models import Job


class ReleaseQuerySet(models.QuerySet["Release"]):
    def published(self) -> Self:
        """Newest first. A release has no number until all of it is there."""
        return self.filter(number__isnull=False).order_by("-number")


class Release(models.Model):
    number = models.PositiveIntegerField(null=True, unique=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="release")
    versions = models.ManyToManyField(Version, related_name="releases")
    seed = models.PositiveIntegerField()
    libraries = models.JSONField()
    pool = models.JSONField()  # who is in it, and what was left out and why
    factors = models.JSONField()
    comparison = models.JSONField(default=list)
    folder = models.CharField(max_length=100)
    scores = models.FileField(max_length=200)  # a row per recording, so never public as it is
    published_at = models.DateTimeField(null=True)

    objects = ReleaseQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Release {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("release", args=[self.number])

    @property
    def has_simulated(self) -> bool:
        return any(corpus["simulated"] for corpus in self.pool["corpora"])


class ModelFit(models.Model):
    """A converged fit. Models that the pool makes identical share the first one's."""

    release = models.ForeignKey(Release, models.CASCADE, related_name="fits")
    model = models.CharField(max_length=20)
    summary = models.JSONField()
    pointwise = models.FileField(max_length=200)
    posterior = models.FileField(max_length=200)

    class Meta:
        constraints = (models.UniqueConstraint("release", "model", name="one_fit_per_model"),)

    def __str__(self) -> str:
        return f"{self.model} model"
