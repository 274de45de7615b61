"""Releases, and the jobs that make them."""

from typing import Any

from django.db.models import QuerySet
from django.http import Http404
from rest_framework import permissions, serializers, viewsets
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from registry.catalog.access import is_reviewer
from registry.intake.models import Submission
from registry.jobs.models import Job
from registry.releases import changes, citation, trees
from registry.releases.findings import Findings
from registry.releases.headlines import PAPER
from registry.releases.models import Release


class Records(serializers.ListField):
    child = serializers.DictField()


class ReleaseSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="release.number")
    published_at = serializers.DateTimeField(source="release.published_at")
    simulated = serializers.BooleanField(source="release.has_simulated")
    pool = serializers.DictField(source="release.pool")
    comparison = Records(source="release.comparison")
    headlines = serializers.DictField(source="release.headlines")

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(Findings(instance))


class ReleaseSerializer(ReleaseSummarySerializer):
    seed = serializers.IntegerField(source="release.seed")
    libraries = serializers.DictField(source="release.libraries")
    changes = serializers.DictField(source="release.changes")
    models = serializers.SerializerMethodField()
    factors = serializers.SerializerMethodField()
    global_mapping = Records()
    corpus_mappings = Records(source="reliability.corpus_mappings")
    corpus_deviations = Records(source="reliability.corpus_deviations")
    heterogeneity = Records(source="reliability.heterogeneity")
    held_out_uar = serializers.DictField(source="held_out")
    contribution = Records(source="generalisability.contribution")
    variability = Records(source="generalisability.variability")
    correlation = Records(source="generalisability.correlation")
    culture_distances = Records(source="generalisability.culture_distances")
    trees = serializers.SerializerMethodField()
    history = serializers.SerializerMethodField()
    paper = serializers.SerializerMethodField()
    citation = serializers.SerializerMethodField()

    def get_models(self, findings: Findings) -> dict[str, Any]:
        twins = findings.release.pool["twins"]
        return {
            name: summary | {"model": name, "same_as": twins.get(name)}
            for name, summary in findings.summaries.items()
        }

    def get_factors(self, findings: Findings) -> dict[str, Any]:
        """Without each feature's lowest and highest value, which are those of single recordings."""
        return {name: own for name, own in findings.release.factors.items() if name != "features"}

    def get_trees(self, findings: Findings) -> dict[str, Any]:
        return trees.grow(findings)

    def get_history(self, findings: Findings) -> list[dict[str, Any]]:
        return changes.history(findings.release)

    def get_paper(self, findings: Findings) -> dict[str, str]:
        """The headline figures of van Rijn and Larrouy-Maestri (2023), as they state them."""
        return {name: text for name, text in PAPER.items() if text}

    def get_citation(self, findings: Findings) -> str:
        return citation.reference(findings.release)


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
