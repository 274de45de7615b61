"""A release's downloads."""

from collections.abc import Iterable

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import get_object_or_404
from django.views.decorators.http import require_safe

from registry.catalog.exports.streams import as_csv, as_zip
from registry.pages.streaming import download
from registry.pages.views.releases import find
from registry.releases import citation, downloads
from registry.releases.findings import Findings
from registry.releases.models import Release
from registry.releases.rows import Rows


def _send(release: Release, name: str, content: Iterable[bytes]) -> HttpResponseBase:
    return download(f"{'simulated-' * release.has_simulated}release-{release.key}-{name}", content)


@require_safe
def summary(request: HttpRequest, key: str, name: str) -> HttpResponseBase:
    release = find(request, key)
    table = downloads.summaries(Findings(release)).get(name)
    if table is None or table.empty:
        raise Http404
    return _send(release, f"{name}.csv", as_csv([table]))


@require_safe
def scores(request: HttpRequest, key: str) -> HttpResponseBase:
    release = find(request, key)
    if not (rows := Rows(release, request.user)).versions:
        raise PermissionDenied("The rows of none of this release’s corpora are open to you.")
    return _send(release, "scores.zip", as_zip(downloads.score_files(Findings(release), rows)))


@require_safe
def posterior(request: HttpRequest, key: str, model: str) -> HttpResponseBase:
    release = find(request, key)
    fit = get_object_or_404(release.fits.exclude(posterior=""), model=release.original(model))
    return _send(release, f"{model}.nc", downloads.posterior(fit, Rows(release, request.user)))


@require_safe
def bibtex(request: HttpRequest, key: str) -> HttpResponseBase:
    release = find(request, key)
    return _send(release, "citation.bib", [citation.bibtex(release).encode()])
