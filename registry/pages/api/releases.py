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
from registry.releases import changes, citation, headlines, trees
from registry.releases.findings import Findings
from registry.releases.models import Release
from registry.releases.withholding import Withheld

NO_FIGURES = (
    "number published_at simulated pool comparison headlines seed libraries withheld history paper"
    " citation"
).split()


class Records(serializers.ListField):
    child = serializers.DictField()


class ReleaseSummarySerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField(source="release.number")
    published_at = serializers.DateTimeField(source="release.published_at")
    simulated = serializers.BooleanField(source="release.has_simulated")
    pool = serializers.DictField(source="release.pool")
    comparison = serializers.SerializerMethodField()
    headlines = serializers.SerializerMethodField()

    def to_representation(self, instance: Any) -> dict[str, Any]:
        return super().to_representation(Findings(instance, self.context["request"].user))

    def get_comparison(self, findings: Findings) -> list[dict[str, Any]]:
        return [] if findings.withheld.is_pool else findings.release.comparison

    def get_headlines(self, findings: Findings) -> dict[str, Any]:
        return headlines.shown(findings.release, findings.visitor)


class ReleaseSerializer(ReleaseSummarySerializer):
    seed = serializers.IntegerField(source="release.seed")
    libraries = serializers.DictField(source="release.libraries")
    withheld = serializers.SerializerMethodField()
    changes = serializers.SerializerMethodField()
    models = serializers.SerializerMethodField()
    factors = serializers.DictField()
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

    def to_representation(self, instance: Any) -> dict[str, Any]:
        values = super().to_representation(instance)
        if not Withheld(instance, self.context["request"].user).is_everything:
            return values
        return {name: own if name in NO_FIGURES else type(own)() for name, own in values.items()}

    def get_withheld(self, findings: Findings) -> str | None:
        """What this answer lacks, because it would describe a few people of closed corpora."""
        return findings.withheld.notice or None

    def get_models(self, findings: Findings) -> dict[str, Any]:
        twins = findings.release.pool["twins"]
        return {
            name: summary | {"model": name, "same_as": twins.get(name)}
            for name, summary in findings.summaries.items()
        }

    def get_changes(self, findings: Findings) -> dict[str, Any]:
        return changes.shown(findings)

    def get_trees(self, findings: Findings) -> dict[str, Any]:
        return trees.grow(findings)

    def get_history(self, findings: Findings) -> list[dict[str, Any]]:
        return changes.history(findings)

    def get_paper(self, findings: Findings) -> dict[str, str]:
        """The headline figures of van Rijn and Larrouy-Maestri (2023), as they state them."""
        return {name: text for name, text in headlines.PAPER.items() if text}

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
        return Response(self.get_serializer(release).data)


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
