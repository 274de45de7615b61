"""The home page, releases, and the live state of the next one."""

from typing import Any

from django.db.models import Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from registry.catalog.models import Corpus
from registry.intake.models import PUBLISHING, Submission
from registry.pages.results import Results
from registry.pages.views.common import reload_page
from registry.releases.models import Release
from registry.releases.services import current_refit


def _activity() -> dict[str, Any]:
    numbers = Release.objects.published().values_list("number", flat=True)
    publishing = Submission.objects.filter(state__in=PUBLISHING).select_related("job")
    return {
        "newest": numbers.first() or 0,
        "refit": current_refit(),
        "publishing": [submission.job for submission in publishing],
    }


@require_safe
def activity(request: HttpRequest) -> HttpResponse:
    state = _activity()
    if request.GET.get("newest") == "0" and state["newest"]:
        return reload_page()
    return render(request, "releases/activity.html", state | {"seen": request.GET.get("newest")})


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    release = Release.objects.published().first()
    held = Corpus.objects.held()
    context = {
        "listed": Corpus.objects.listed().count(),
        "held": held.count(),
        "recordings": held.aggregate(n=Sum("current__holding__n_recordings", default=0))["n"],
        "release": release,
        "results": release and Results(release),
    }
    return render(request, "home.html", context | _activity())


@require_safe
def latest(request: HttpRequest) -> HttpResponse:
    if release := Release.objects.published().first():
        return _release_page(request, release)
    return render(request, "releases/none.html", _activity())


@require_safe
def release(request: HttpRequest, number: int) -> HttpResponse:
    return _release_page(request, get_object_or_404(Release.objects.published(), number=number))


def _release_page(request: HttpRequest, release: Release) -> HttpResponse:
    results = Results(release)
    # The paper takes its global mapping from the corpus model.
    model = asked if (asked := request.GET.get("model", "")) in results.with_slopes else "corpus"
    context = {
        "release": release,
        "results": results,
        "model": model,
        "model_label": results.label(model),
        "mapping": results.mapping(model),
        "withdrawn": release.versions.filter(corpus__withdrawn_at__isnull=False),
        "others": Release.objects.published().values("number", "published_at")[:50],
    }
    return render(request, "releases/release.html", context | _activity())
