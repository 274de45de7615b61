"""The page on how much of the mapping is shared, and how much varies between groups."""

from typing import Any

import pandas as pd
from django.http import HttpRequest

from analysis.base.wording import figure, listed
from analysis.corpus.emotions import in_order
from analysis.findings.verdicts.results import Question
from analysis.models.levels import GLOBAL, GROUPINGS
from analysis.models.quantities import figures
from analysis.models.results import Variability
from registry.analyses.visible import VisibleRelease
from registry.pages.charts import Records, Spec
from registry.pages.findings import verdicts
from registry.pages.findings.charts import estimates, heatmaps

DIFFERENCES: dict[Question, str] = {
    "speakers_differ": "speakers",
    "sexes_differ": "sexes",
    "corpora_differ": "corpora",
    "cultures_differ": "cultures",
}
SPREAD = "SD of the slopes, in log odds per SD"
LIKENESS = (
    "Lines are confidence intervals from an analysis of variance, and 0 is no effect. Each "
    "correlation compares different things, so their sizes do not say which grouping matters "
    "most."
)
QUANTITIES = {
    "contribution": ("Contribution", ".0%"),
    "variability": ("Variability of the slopes", ".2f"),
    "correlation": ("Correlation of two groups’ mappings", ".2f"),
}


def _likeness(release: VisibleRelease) -> dict[str, Any]:
    """Return the verdicts on speakers, sexes, corpora and cultures, with their chart."""
    answers = {name: verdicts.answer(release, question) for question, name in DIFFERENCES.items()}
    rows = [dict(a.effect) | {"label": name} for name, a in answers.items() if a and a.effect]
    axis = "correlation, with 95% interval"
    return {
        "sex_gap": verdicts.sex_gap(release),
        "answers": list(filter(None, answers.values())),
        "likeness": rows
        and estimates.intervals(
            rows,
            "How alike a group’s members depart",
            axis,
            is_posterior=False,
            of="level",
            note=LIKENESS,
        ),
    }


def _beside(
    release: VisibleRelease, model: str, levels: tuple[str, ...]
) -> list[tuple[str, str, str]]:
    """Set each of the paper's quantities beside its value under one mapping for everyone."""
    own = release.overall.figures
    control = fit.figures if (fit := release.results.control("one_mapping", model)) else {}

    def text(value: float | None, layout: str) -> str:
        return "not computed" if value is None else figure(value, layout)

    return [
        (f"{label}: {level}", text(own[name], layout), text(control.get(name), layout))
        for quantity, (label, layout) in QUANTITIES.items()
        for level in levels
        if (name := f"{quantity}_{level}") in own
    ]


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    specification = release.specification
    found = release.results.quantities
    if not specification.generalisability:
        return _likeness(release)
    formula = specification.formulas[specification.generalisability]
    levels = (GLOBAL, *formula.levels)
    rows = sorted(map(dict, found.contribution or ()), key=lambda row: levels.index(row["level"]))
    varying = release.overall.varying_levels
    return _likeness(release) | {
        "beside": _beside(release, specification.generalisability, levels),
        "formula": formula,
        "single": [_plural(level) for level in formula.varying_slopes if level not in varying],
        "contributions": [
            bars[0]
            | {
                "chart": estimates.shares(
                    bars, f"Contributions to {emotion}{_in(release)}", estimates.reach(rows)[1]
                )
            }
            for emotion in release.emotions
            if (bars := [row for row in rows if row["emotion"] == emotion])
        ],
        "variability": found.variability and _variability(found.variability, _in(release)),
        "correlations": [
            _correlation(release, level, pairs)
            for level in levels
            if (pairs := [dict(row) for row in found.correlation or () if row.level == level])
        ],
    }


def _in(release: VisibleRelease) -> str:
    """Return the end of a chart's title, which names the model."""
    return f", in the {release.specification.generalisability} model"


def _plural(level: str) -> str:
    return GROUPINGS[level].plural


def _variability(spreads: list[Variability], source: str) -> dict[str, Any]:
    table = pd.DataFrame(map(dict, spreads))
    table["factor"] = table.term
    common = {row.emotion for row in figures.on_common_emotions(spreads)}
    comparable = {"factor": table[table.emotion.isin(common)], "emotion": table}
    notes = {
        "factor": f"Points are means over {listed(in_order(common))}." if common else "",
        "emotion": "Points are means over the factors.",
    }

    def averaged(by: str) -> Spec:
        rows = comparable[by].groupby([by, "level"], sort=False)["mean"].mean()
        rows = rows.rename_axis(["label", "level"]).reset_index(name="value")
        return estimates.by_level(
            rows.to_dict("records"), f"Variability by {by}{source}", SPREAD, notes[by], of=by
        )

    return {
        "common": in_order(common),
        "averages": {by: averaged(by) for by, rows in comparable.items() if len(rows)},
        "cells": {
            _plural(level): heatmaps.heatmap(
                list(zip(cells.term, cells.emotion, cells["mean"], strict=True)),
                f"Variability between {_plural(level)}{source}",
                (0, table["mean"].max()),
                ("factor", "emotion", SPREAD),
                layout=".1f",
                short=True,
            )
            for level, cells in table.groupby("level", sort=False)
        },
    }


def _correlation(release: VisibleRelease, level: str, rows: Records) -> dict[str, Any]:
    table = pd.DataFrame(rows)
    emotions = release.mapped_emotions
    same, apart = (table[(table.emotion == table.other) == is_same] for is_same in (True, False))
    cells = list(zip(table.emotion, table.other, table.correlation, strict=True))
    title = "The global mapping" if level == GLOBAL else f"Between {_plural(level)}"
    return {
        "level": level,
        "title": title,
        "same": same.correlation.mean() if len(same) else None,
        "apart": apart.correlation.mean() if len(apart) else None,
        "closest": apart.loc[apart.correlation.idxmax()].to_dict() if len(apart) else None,
        "chart": heatmaps.heatmap(
            cells,
            f"{title}: correlations{_in(release)}",
            (-1, 1),
            ("emotion", "emotion", "correlation"),
            rows=emotions,
            columns=emotions,
            short=True,
            note="" if level == GLOBAL else "Cells are means over all pairs of different groups.",
        ),
    }
