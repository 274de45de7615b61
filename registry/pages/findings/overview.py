"""The first page: the five answers, and the paper's figures beside their controls."""

from typing import Any

from django.http import HttpRequest

from analysis.mapping.headlines import PAPERS_WAY
from registry.analyses.findings import Findings
from registry.pages.findings import checks, reliability, specificity, verdicts


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    release, results = findings.release, findings.whole
    own = results.own_baseline
    return verdicts.context(findings) | {
        "own_transfer": own and own.finding("mapping_transfers"),
        "candidates": verdicts.candidates(release),
        "held": checks.verdicts_held(findings),
        "caveats": specificity.caveats(findings),
        "coverage": reliability.coverage(findings),
        "headlines": [
            (h, h.among(release.headlines), h.without_effect(results)) for h in PAPERS_WAY
        ],
    }
