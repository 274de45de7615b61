"""What has changed since earlier releases. Only factors that mean the same are compared."""

from typing import Any

import pandas as pd
from django.db.models import F

from analysis import congruence
from registry.releases import headlines
from registry.releases.findings import Findings, Records
from registry.releases.models import Release
from registry.releases.withholding import Withheld

MOST_EARLIER = 20


def describe(release: Release) -> dict[str, Any]:
    """Empty for the first release."""
    earlier = list(Release.objects.published()[:MOST_EARLIER])
    if not earlier:
        return {}
    previous, names = earlier[0], Findings(earlier[0]).factor_names
    now, before = ({c["slug"]: c for c in own.pool["corpora"]} for own in (release, previous))
    factors = [pair | {"match_name": names[pair["match"]]} for pair in _pairs(release, previous)]
    return {
        "previous": previous.number,
        "added": [now[slug]["name"] for slug in now if slug not in before],
        "removed": [before[slug]["name"] for slug in before if slug not in now],
        "updated": [
            now[slug]["name"]
            for slug in now
            if slug in before and now[slug]["version"] != before[slug]["version"]
        ],
        "factors": factors,
        "same_factors": all(pair["comparable"] for pair in factors),
        "earlier_mappings": [row for own in earlier for row in _in_new_terms(release, own)],
    }


def shown(findings: Findings) -> dict[str, Any]:
    """What `describe` gave, without the slopes that an earlier release withholds."""
    if not (changes := findings.release.changes):
        return {}
    rows = changes["earlier_mappings"]
    earlier = Release.objects.filter(number__in={row["release"] for row in rows})
    hidden = {
        release.number: Withheld(release, findings.visitor).emotions | findings.withheld.emotions
        for release in earlier.only("number", "pool", "scores")
    }
    return changes | {
        "earlier_mappings": [r for r in rows if r["emotion"] not in hidden[r["release"]]]
    }


def history(findings: Findings) -> Records:
    """The headline figures of each release up to this one, oldest first."""
    releases = Release.objects.published().filter(published_at__lte=findings.release.published_at)
    releases = releases.reverse().defer("factors", "changes", "comparison")
    return [
        {
            "number": release.number,
            "published_at": release.published_at,
            "headlines": headlines.shown(release, findings.visitor),
            "same_factors": bool(release.same_factors),
        }
        for release in releases.annotate(same_factors=F("changes__same_factors"))
    ]


def _pairs(release: Release, earlier: Release) -> Records:
    return congruence.match(*(pd.DataFrame(**r.factors["loadings"]) for r in (release, earlier)))


def _in_new_terms(release: Release, earlier: Release) -> Records:
    """The earlier global slopes, in the order and direction of this release's factors."""
    pairs = {pair["match"]: pair for pair in _pairs(release, earlier) if pair["comparable"]}
    rows = []
    for row in Findings(earlier).global_mapping():
        if pair := pairs.get(row["term"]):
            mean, *ends = (pair["sign"] * row[name] for name in ("mean", "low", "high"))
            place = {"release": earlier.number, "emotion": row["emotion"], "term": pair["factor"]}
            rows.append(place | {"mean": mean, "low": min(ends), "high": max(ends)})
    return rows
