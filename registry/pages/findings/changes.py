"""What changed since the last release, and the history of the figures."""

from itertools import accumulate
from typing import Any

from django.http import HttpRequest

from analysis.congruence import COMPARABLE
from registry.pages.findings import plots
from registry.pages.findings.names import factor_labels
from registry.releases import changes
from registry.releases.findings import Findings, Records
from registry.releases.headlines import HEADLINES, Headline


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    release, labels = findings.release, factor_labels(findings)
    if not (changed := changes.shown(findings)):
        return {}
    history, slopes = changes.history(findings), findings.global_mapping()
    before = next(row["headlines"] for row in history if row["number"] == changed["previous"])
    context = {
        "limit": COMPARABLE,
        "factors": [pair | {"label": labels[pair["factor"]]} for pair in changed["factors"]],
        "changed_factors": [
            pair["factor"] for pair in changed["factors"] if not pair["comparable"]
        ],
        "headlines": [_compared(h, before[h.name], findings) for h in HEADLINES],
        "shifts": _shifts(changed, slopes, labels),
    }
    if release.number:  # a sensitivity check is no step in the history
        now = [row | {"release": release.number} for row in slopes]
        context["histories"] = {h.label: c for h in HEADLINES if (c := _history(h, history))}
        context["slope_histories"] = {
            label: _slope_history(
                [row for row in changed["earlier_mappings"] + now if row["term"] == key], label
            )
            for key, label in labels.items()
            if any(row["term"] == key for row in changed["earlier_mappings"])
        }
    return context


def _compared(headline: Headline, before: float | None, findings: Findings) -> dict[str, str]:
    now = findings.release.headlines[headline.name]
    row = {"label": headline.label, "now": headline.text(now), "before": headline.text(before)}
    if headline.rests_on_factors and not findings.release.changes["same_factors"]:
        return row | {"before": "", "change": "not comparable"}
    if now is None or before is None:
        return row
    change = format(now - before, f"+z{headline.layout}").replace("%", " points")
    return row | {"change": change.replace("-", "−") if now != before else "none"}


def _shifts(changed: dict[str, Any], slopes: Records, labels: dict[str, str]) -> dict[str, Any]:
    """The comparable global slopes that now lie outside their last interval."""
    earlier = {
        (row["emotion"], row["term"]): row
        for row in changed["earlier_mappings"]
        if row["release"] == changed["previous"]
    }
    pairs: Records = [
        row | {"before": before, "factor": labels[row["term"]]}
        for row in slopes
        if (before := earlier.get((row["emotion"], row["term"])))
    ]
    moved = [
        row for row in pairs if not row["before"]["low"] <= row["mean"] <= row["before"]["high"]
    ]
    return {"compared": len(pairs), "moved": moved}


def _history(headline: Headline, history: Records) -> plots.Spec | None:
    runs = accumulate(headline.rests_on_factors and not row["same_factors"] for row in history)
    rows = [
        {"release": row["number"], "value": value, "run": int(run)}
        for row, run in zip(history, runs, strict=True)
        if (value := row["headlines"].get(headline.name)) is not None
    ]
    return plots.history(rows, f"{headline.label}, by release", headline.layout) if rows else None


def _slope_history(rows: Records, label: str) -> plots.Spec:
    points = [row | {"value": row["mean"], "run": 0} for row in rows]
    return plots.history(points, f"The global slopes of {label}, by release", ".2f")
