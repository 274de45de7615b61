"""The page on what the recordings show of each corpus's gain, noise and editing."""

from typing import Any

from django.http import HttpRequest

from analysis.features.measures import MEASURES
from registry.analyses.visible import VisibleRelease


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    if not (atlas := release.atlas.shown):
        return {}
    return {
        "corpora": atlas.corpora,
        "heard": [corpus for corpus in atlas.corpora if corpus.signal],
        "affected": sum(any(map(corpus.reason_against, MEASURES)) for corpus in atlas.corpora),
    }
