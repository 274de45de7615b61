"""The first page: the three findings in a sentence each, and the headline figures."""

from typing import Any

from django.http import HttpRequest

from analysis.mapping.headlines import HEADLINES
from registry.analyses.findings import Findings
from registry.pages.findings import generalisability, reliability, specificity


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    values = findings.release.headlines
    return {
        "agreement": reliability.agreement(findings),
        "ranking": specificity.ranking(findings),
        "culture_effect": specificity.culture_effect(findings),
        "new_speakers": specificity.new_speakers(findings),
        "sources": generalisability.sources(findings),
        "caveats": specificity.caveats(findings),
        "headlines": [(headline, headline.among(values)) for headline in HEADLINES],
    }
