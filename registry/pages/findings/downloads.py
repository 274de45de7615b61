"""What can be taken away, and how to cite it."""

from typing import Any

from django.http import HttpRequest

from registry.pages.findings.names import model_labels
from registry.releases import downloads
from registry.releases.findings import Findings
from registry.releases.rows import Rows


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    release = findings.release
    tables, rows = downloads.summaries(findings), Rows(release, request.user)
    kept = set(release.fits.exclude(posterior="").values_list("model", flat=True))
    return {
        "summaries": {
            name: text for name, text in downloads.SUMMARIES.items() if len(tables[name])
        },
        "posteriors": {name: own for name, own in model_labels(release).items() if name in kept},
        "closed": rows.closed,
        "has_rows": bool(rows.versions),
    }
