"""The catalog and each corpus's page."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.db.models import Q
from django.db.models.functions import Lower
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from registry.catalog.access import manages, require_manager
from registry.catalog.display import grouped_facts
from registry.catalog.models import Corpus
from registry.intake import stewardship
from registry.intake.forms import AccessForm, WithdrawalForm
from registry.intake.models import Event
from registry.pages.views.common import SignedIn, explaining


@require_safe
def catalog(request: HttpRequest) -> HttpResponse:
    words = request.GET.get("q", "").replace("\0", "").strip()
    named = Q(current__name__icontains=words) | Q(current__full_name__icontains=words)
    corpora = Corpus.objects.listed().filter(named).order_by(Lower("current__name"))
    page = Paginator(corpora, 250).get_page(request.GET.get("page"))
    return render(request, "catalog/list.html", {"page": page, "words": words})


@require_safe
def corpus(request: HttpRequest, slug: str) -> HttpResponse:
    found = get_object_or_404(Corpus.objects.published(), slug=slug)
    context = {"corpus": found, "version": found.version, "manages": manages(request.user, found)}
    if found.withdrawn_at:
        return render(request, "catalog/tombstone.html", context, status=410)
    context |= {
        "groups": grouped_facts(found.version.known_facts()),
        "versions": found.versions.select_related("holding"),
    }
    return render(request, "catalog/corpus.html", context)


@login_required
def manage(request: SignedIn, slug: str) -> HttpResponse:
    found = get_object_or_404(Corpus.objects.published(), slug=slug)
    require_manager(request.user, found)
    action = request.POST.get("action")
    access = AccessForm(request.POST if action == "access" else None, initial=vars(found))
    withdrawal = WithdrawalForm(request.POST if action == "withdraw" else None)
    with explaining(request):
        if access.is_valid():
            stewardship.set_access(found, by=request.user, **access.cleaned_data)
            messages.success(request, "Access is changed, in past releases and exports too.")
            return redirect(found)
        if withdrawal.is_valid():
            stewardship.withdraw(found, by=request.user, **withdrawal.cleaned_data)
            return redirect(found)
    events = Event.objects.filter(slug=slug, action__in=["access_changed", "withdrawn"])
    context = {"corpus": found, "access": access, "withdrawal": withdrawal, "events": events}
    return render(request, "catalog/manage.html", context)
