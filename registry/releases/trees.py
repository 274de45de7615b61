"""Trees of a release's languages and countries from the admins' tables, and of its cultures."""

from typing import Any

import pandas as pd

from analysis import trees
from registry.releases.findings import Findings
from registry.releases.models import Distances, Release


def grow(findings: Findings) -> dict[str, dict[str, Any]]:
    """For each level: its `tree`, where two groups have a distance, and the groups `missing`."""
    release = findings.release
    cultures: list[str] = release.pool["cultures"]
    fitted = trees.square(
        [
            (pair["culture"], pair["other"], pair["distance"])
            for pair in findings.generalisability["culture_distances"]
        ]
    )
    grown = {}
    for level in Distances.Level.values:
        table = _in_force(release, level)
        distances = trees.square(table.pairs if table else [])
        names = {culture: _name(culture, level, distances.index) for culture in cultures}
        grown[level] = _tree(distances, set(names.values())) | {
            "source": table and table.source,
            "agreement": _agreement(fitted, distances, names),
        }
    return grown | {"culture": _tree(fitted, set(cultures))}


def _in_force(release: Release, level: str) -> Distances | None:
    """The last one loaded while this was the current release."""
    tables = Distances.objects.filter(level=level).order_by("pk")
    later = Release.objects.published().filter(published_at__gt=release.published_at)
    if replaced := later.values_list("published_at", flat=True).last():
        tables = tables.filter(loaded_at__lt=replaced)
    return tables.last()


def _name(culture: str, level: str, known: pd.Index) -> str:
    """A table may tell a language's varieties apart, as pt-BR and pt-PT."""
    country, language = culture.split("-")
    if level == Distances.Level.COUNTRY:
        return country
    return variety if (variety := f"{language}-{country}") in known else language


def _tree(distances: pd.DataFrame, wanted: set[str]) -> dict[str, Any]:
    names = sorted(wanted & set(distances.index))
    usable = trees.complete(distances.loc[names, names])
    return {
        "tree": trees.upgma(usable) if len(usable) > 1 else None,
        "missing": sorted(wanted - set(usable.index)),
    }


def _agreement(
    fitted: pd.DataFrame, distances: pd.DataFrame, names: dict[str, str]
) -> dict[str, Any] | None:
    """Whether cultures that lie apart in the table also have mappings that lie apart."""
    order = [names[culture] for culture in fitted.index]
    return trees.rank_correlation(fitted, distances.reindex(index=order, columns=order))
