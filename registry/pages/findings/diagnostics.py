"""Whether the sampler did its job."""

from typing import Any

from django.http import HttpRequest

from registry.pages.findings.names import model_labels
from registry.releases.findings import Findings, Records


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    labels = model_labels(findings.release)
    fits: Records = [findings.summaries[name] | {"label": label} for name, label in labels.items()]
    checks = [check for fit in fits for check in fit["checks"]]
    return {
        "fits": fits,
        "r_hat": max(check["r_hat"] for check in checks),
        "ess": min(check["ess_bulk"] for check in checks),
        "doubtful": max(fits, key=lambda fit: fit["unreliable_loo"]),
        **{name: sum(fit[name] for fit in fits) for name in ("draws", "divergences", "seconds")},
    }
