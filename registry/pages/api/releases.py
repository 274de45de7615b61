"""Releases, and the jobs that make them."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework import permissions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from analysis.mapping.models import MODELS
from registry.catalog.access import is_reviewer
from registry.intake.models import Submission
from registry.jobs.models import Job
from registry.releases.models import Release


class ReleaseSummarySerializer(serializers.ModelSerializer[Release]):
    simulated = serializers.BooleanField(source="has_simulated")

    class Meta:
        model = Release
        fields: tuple[str, ...] = ("number", "published_at", "simulated", "pool", "comparison")


class ReleaseSerializer(ReleaseSummarySerializer):
    models = serializers.SerializerMethodField()

    class Meta(ReleaseSummarySerializer.Meta):
        fields = (*ReleaseSummarySerializer.Meta.fields, "seed", "libraries", "factors", "models")

    def get_models(self, release: Release) -> dict[str, Any]:
        fits, twins = {fit.model: fit.summary for fit in release.fits.all()}, release.pool["twins"]
        return {
            name: fits[twins.get(name, name)] | {"model": name, "same_as": twins.get(name)}
            for name in MODELS
        }

    def to_representation(self, instance: Release) -> dict[str, Any]:
        shown = super().to_representation(instance)
        # Each feature's lowest and highest value is that of a single recording.
        return shown | {"factors": {k: v for k, v in shown["factors"].items() if k != "features"}}


class Releases(viewsets.ReadOnlyModelViewSet[Release]):
    """Aggregates only. Newest first."""

    queryset = Release.objects.published()
    permission_classes = (permissions.AllowAny,)
    lookup_field = "number"
    lookup_value_regex = r"\d{1,9}"

    def get_serializer_class(self) -> type[ReleaseSummarySerializer]:
        return ReleaseSummarySerializer if self.action == "list" else ReleaseSerializer

    @action(detail=False)
    def latest(self, request: Request) -> Response:
        if not (release := self.get_queryset().first()):
            raise Http404("There is no release yet.")
        return Response(ReleaseSerializer(release).data)


class JobSerializer(serializers.ModelSerializer[Job]):
    progress = serializers.FloatField(source="share_done")
    status = serializers.CharField()

    class Meta:
        model = Job
        fields = ("id", "kind", "state", "progress", "status", "error", "created_at", "ended_at")


class Jobs(viewsets.ReadOnlyModelViewSet[Job]):
    """The jobs of your submissions or, for reviewers, all."""

    queryset = Job.objects.none()
    serializer_class = JobSerializer
    lookup_value_regex = r"\d{1,18}"

    def get_queryset(self) -> QuerySet[Job]:
        jobs = Job.objects.filter(parent=None).order_by("-pk")
        own = Submission.objects.visible_to(self.request.user).values("job")
        return jobs if is_reviewer(self.request.user) else jobs.filter(pk__in=own)
