"""Background work, for the admins."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST, require_safe

from registry.catalog.access import require_reviewer
from registry.jobs import services
from registry.jobs.models import Job, Worker, stall_line
from registry.pages.views.common import SignedIn
from registry.releases.services import request_refit


@login_required
@require_safe
def jobs(request: SignedIn) -> HttpResponse:
    require_reviewer(request.user)
    whole = Job.objects.filter(parent=None).order_by("-pk")
    context = {
        "jobs": [*whole.open()[:50], *whole.exclude(ended_at=None)[:50]],
        "workers": Worker.objects.filter(seen_at__gte=stall_line()).order_by("queue"),
    }
    return render(request, "jobs.html", context)


@login_required
@require_POST
def refit(request: SignedIn) -> HttpResponse:
    request_refit(by=request.user)
    messages.success(request, "A refit is on its way.")
    return redirect("jobs")


@login_required
@require_POST
def cancel(request: SignedIn, pk: int) -> HttpResponse:
    require_reviewer(request.user)
    services.cancel(get_object_or_404(Job, pk=pk))
    return redirect("jobs")
