"""How much of the mapping is shared, and how much belongs to sexes, cultures and speakers."""

from typing import Any

import pandas as pd
from django.http import HttpRequest

from analysis.mapping.levels import GLOBAL, GROUPINGS
from analysis.mapping.results import Variability
from registry.analyses.findings import Findings
from registry.pages.charts import Records
from registry.pages.findings import charts
from registry.pages.formatting import listed


def sources(findings: Findings) -> str:
    if not (model := findings.specification.generalisability):
        return "What each level contributes was not computed."
    if not (shares := findings.whole.level_shares):
        pivot = findings.specification.pivot
        return f"The {model} model predicts every recording as {pivot}, so nothing is apportioned."
    shared = shares.pop(GLOBAL)
    others = [f"{level} {shares[level]:.0%}" for level in sorted(shares, key=lambda k: -shares[k])]
    return (
        f"The global mapping makes up {shared:.0%} of the {model} model’s predictions. The rest "
        f"comes from {listed(others)}."
    )


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    specification, found = findings.specification, findings.shown.quantities
    if not specification.generalisability:
        return {"sources": sources(findings)}
    formula = specification.formulas[specification.generalisability]
    levels = (GLOBAL, *formula.levels)
    rows = sorted(map(dict, found.contribution or ()), key=lambda row: levels.index(row["level"]))
    varying = {row.level for row in found.variability or ()}
    return {
        "sources": sources(findings),
        "formula": formula,
        "single": [_plural(level) for level in formula.varying_slopes if level not in varying],
        "contributions": [
            bars[0]
            | {"chart": charts.shares(bars, f"Contributions to {emotion}", charts.reach(rows)[1])}
            for emotion in findings.emotions
            if (bars := [row for row in rows if row["emotion"] == emotion])
        ],
        "variability": found.variability and _variability(found.variability),
        "correlations": [
            _correlation(findings, level, pairs)
            for level in levels
            if (pairs := [dict(row) for row in found.correlation or () if row.level == level])
        ],
    }


def _plural(level: str) -> str:
    return GROUPINGS[level].plural


def _variability(spreads: list[Variability]) -> dict[str, Any]:
    table = pd.DataFrame(map(dict, spreads))
    table["factor"] = table.term
    means = table.groupby("level")["mean"].mean().sort_values(ascending=False)

    def averaged(by: str) -> charts.Spec:
        rows = table.groupby([by, "level"], sort=False)["mean"].mean()
        rows = rows.rename_axis(["label", "level"]).reset_index(name="value")
        return charts.by_level(rows.to_dict("records"), f"Variability by {by}", "SD of the slopes")

    return {
        "ranked": listed([f"{_plural(level)} ({mean:.2f})" for level, mean in means.items()]),
        "averages": {by: averaged(by) for by in ("factor", "emotion")},
        "cells": {
            _plural(level): charts.heatmap(
                list(zip(cells.term, cells.emotion, cells["mean"], strict=True)),
                f"Variability between {_plural(level)}",
                (0, table["mean"].max()),
                layout=".1f",
                short=True,
            )
            for level, cells in table.groupby("level", sort=False)
        },
    }


def _correlation(findings: Findings, level: str, rows: Records) -> dict[str, Any]:
    table, emotions = pd.DataFrame(rows), findings.mapped_emotions
    same, apart = (table[(table.emotion == table.other) == is_same] for is_same in (True, False))
    cells = list(zip(table.emotion, table.other, table.correlation, strict=True))
    title = "The global mapping" if level == GLOBAL else f"Between {_plural(level)}"
    return {
        "level": level,
        "title": title,
        "same": same.correlation.mean() if len(same) else None,
        "apart": apart.correlation.mean() if len(apart) else None,
        "closest": apart.loc[apart.correlation.idxmax()].to_dict() if len(apart) else None,
        "chart": charts.heatmap(
            cells, f"{title}: correlations", (-1, 1), rows=emotions, columns=emotions, short=True
        ),
    }
