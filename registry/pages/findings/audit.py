"""What the recordings show of each corpus's gain, noise and editing."""

from typing import Any

from django.http import HttpRequest

from analysis.atlas.measures import MEASURES
from analysis.atlas.results import AuditedCorpus
from analysis.wording import listed
from registry.analyses.findings import Findings


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    if not (atlas := findings.withheld.atlas):
        return {}
    return {
        "corpora": [(corpus, notes(corpus)) for corpus in atlas.corpora],
        "heard": [corpus for corpus in atlas.corpora if corpus.signal],
        "affected": sum(any(map(corpus.reason_against, MEASURES)) for corpus in atlas.corpora),
    }


def notes(corpus: AuditedCorpus) -> list[str]:
    """Each with what follows from it."""
    found = []
    for note in corpus.audit:
        titles = [MEASURES[name].title.lower() for name in note.discredits + note.doubts]
        found.append(
            f"{note.message} Its profile goes without {listed(titles)}." if titles else note.message
        )
    return found
