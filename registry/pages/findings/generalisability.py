"""How much of the mapping is shared, and how much belongs to sexes, cultures and speakers."""

from typing import Any

import pandas as pd
from django.http import HttpRequest

from registry.pages.findings import plots
from registry.pages.formatting import listed
from registry.releases.findings import Findings, Records

LEVELS = ("global", "sex", "culture", "speaker", "corpus")
PLURALS = {"sex": "sexes", "culture": "cultures", "speaker": "speakers"}


def sources(findings: Findings) -> str:
    if not (shares := findings.level_shares):
        return (
            "The big model predicts every recording as neutral, so there is nothing to apportion."
        )
    own = shares.pop("global")
    others = [f"{level} {shares[level]:.0%}" for level in sorted(shares, key=lambda k: -shares[k])]
    return (
        f"The global mapping makes up {own:.0%} of the big model’s predictions. The rest comes "
        f"from {listed(others)}."
    )


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    found = findings.generalisability
    rows = sorted(found["contribution"], key=lambda row: LEVELS.index(row["level"]))
    return {
        "sources": sources(findings),
        "single": [p for level, p in PLURALS.items() if not _of(found["variability"], level)],
        "contributions": [
            own[0]
            | {"chart": plots.shares(own, f"Contributions to {emotion}", plots.reach(rows)[1])}
            for emotion in findings.emotions
            if (own := [row for row in rows if row["emotion"] == emotion])
        ],
        "variability": found["variability"] and _variability(findings),
        "correlations": [
            _correlation(findings, level, own)
            for level in LEVELS
            if (own := _of(found["correlation"], level))
        ],
    }


def _of(rows: Records, level: str) -> Records:
    return [row for row in rows if row["level"] == level]


def _variability(findings: Findings) -> dict[str, Any]:
    table = pd.DataFrame(findings.generalisability["variability"])
    table["factor"] = table.term
    means = table.groupby("level")["mean"].mean().sort_values(ascending=False)

    def averaged(by: str) -> plots.Spec:
        rows = table.groupby([by, "level"], sort=False)["mean"].mean()
        rows = rows.rename_axis(["label", "level"]).reset_index(name="value")
        return plots.by_level(rows.to_dict("records"), f"Variability by {by}", "SD of the slopes")

    return {
        "ranked": listed([f"{PLURALS[level]} ({mean:.2f})" for level, mean in means.items()]),
        "averages": {by: averaged(by) for by in ("factor", "emotion")},
        "cells": {
            PLURALS[level]: plots.heatmap(
                list(zip(own.term, own.emotion, own["mean"], strict=True)),
                f"Variability between {PLURALS[level]}",
                (0, table["mean"].max()),
                layout=".1f",
                short=True,
            )
            for level, own in table.groupby("level", sort=False)
        },
    }


def _correlation(findings: Findings, level: str, rows: Records) -> dict[str, Any]:
    table, emotions = pd.DataFrame(rows), findings.mapped_emotions
    same, apart = (table[(table.emotion == table.other) == is_same] for is_same in (True, False))
    cells = list(zip(table.emotion, table.other, table.correlation, strict=True))
    title = f"Between {PLURALS[level]}" if level in PLURALS else "The global mapping"
    return {
        "level": level,
        "title": title,
        "same": same.correlation.mean() if len(same) else None,
        "apart": apart.correlation.mean() if len(apart) else None,
        "closest": apart.loc[apart.correlation.idxmax()].to_dict() if len(apart) else None,
        "chart": plots.heatmap(
            cells, f"{title}: correlations", (-1, 1), rows=emotions, columns=emotions, short=True
        ),
    }
