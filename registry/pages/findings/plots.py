"""The kinds of chart on a release's pages.

They are written as Vega-Lite, since Altair takes 40 ms for each and a page has up to fifteen.
"""

from collections.abc import Sequence
from typing import Any

from analysis.emotions import in_order
from registry.pages.charts import data, emotion_scale, finish
from registry.pages.palette import ACCENT, DIVERGING, INK, MUTED, SEQUENTIAL
from registry.releases.findings import Records

Spec = dict[str, Any]

DASHED = {"strokeDash": [4, 3]}
LEVEL_MARKS = {
    "sex": (MUTED, "square"),
    "culture": (ACCENT, "circle"),
    "speaker": (DIVERGING[0], "diamond"),
}


def _number(field: str, **options: Any) -> Spec:
    return {"field": field, "type": "quantitative", **options}


def _name(field: str, order: Sequence[str] = (), **options: Any) -> Spec:
    scale = {"scale": {"domain": list(order)}} if order else {}
    return {"field": field, "type": "nominal", "title": None, **scale, **options}


def _tooltip(names: str, numbers: str, layout: str) -> list[Spec]:
    words = [{"field": name, "type": "nominal"} for name in names.split()]
    return words + [_number(name, format=layout) for name in numbers.split()]


def _mark(kind: str, encoding: Spec, **style: Any) -> Spec:
    return {"mark": {"type": kind, **style}, "encoding": encoding}


def _rule(channel: str, value: float, **style: Any) -> Spec:
    line = _mark("rule", {channel: _number("at")}, color=MUTED, **style)
    return line | {"data": {"values": [{"at": value}]}}


def _ticks(layout: str, count: int = 5) -> Spec:
    return {"tickCount": count, "labelSeparation": 6, "format": ".0%" if "%" in layout else ",~f"}


def _coloured(rows: Records, *columns: str) -> tuple[Spec, Spec]:
    """The data, and their colour: that of their `emotion`, if they have one."""
    if "emotion" not in rows[0]:
        return data(rows, *columns), {"value": ACCENT}
    scale = emotion_scale(in_order(row["emotion"] for row in rows))
    return data(rows, "emotion", *columns), _name("emotion", scale=scale, legend=None)


def _each(rows: Records, column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def reach(rows: Records) -> tuple[float, float]:
    """An axis that holds zero and all these intervals, so that panels can share it."""
    return min(0, *(row["low"] for row in rows)), max(0, *(row["high"] for row in rows))


def intervals(
    rows: Records,
    description: str,
    axis: str,
    *,
    domain: Sequence[float] = (),
    layout: str = ".2f",
    band: dict[str, float] | None = None,
) -> Spec:
    """A `mean` with its `low` and `high` for each `label`, before any `band` of the same."""
    values, colour = _coloured(rows, "label", "mean", "low", "high")
    shared = {
        "y": _name("label", _each(rows, "label")),
        "color": colour,
        "tooltip": _tooltip("label", "mean low high", layout),
    }
    scale = {"domain": list(domain), "nice": True} if domain else {}
    ends = {
        "x": _number("low", scale=scale, title=axis, axis=_ticks(layout)),
        "x2": {"field": "high"},
    }
    layers = [
        _rule("x", 0),
        _mark("rule", shared | ends, strokeWidth=2),
        _mark("circle", shared | {"x": _number("mean")}, size=80, opacity=1),
    ]
    if band:
        shade = _mark("rect", ends, color=INK, opacity=0.08) | {"data": data([band], "low", "high")}
        layers[:0] = [shade, _rule("x", band["mean"], **DASHED)]
    return finish({"data": values, "layer": layers}, 24 * len(rows), description)


def heatmap(
    cells: Sequence[tuple[str, str, float]],
    description: str,
    domain: tuple[float, float],
    *,
    layout: str = ".2f",
    columns: Sequence[str] = (),
    rows: Sequence[str] = (),
    texts: Sequence[str] = (),
    row_height: int = 28,
    short: bool = False,
) -> Spec:
    """Cells are (row, column, value). A domain below zero takes two colours."""
    texts = texts or [
        format(value, layout if "d" in layout else f"z{layout}") for *_, value in cells
    ]
    values = [
        {"row": row, "column": column, "value": value, "text": text.replace("-", "−")}
        for (row, column, value), text in zip(cells, texts, strict=True)
    ]
    rows, columns = rows or _each(values, "row"), columns or _each(values, "column")
    heads = {"orient": "top", "labelAngle": 0, "labelOverlap": False}
    heads |= {"labelExpr": "substring(datum.label, 0, 3)"} if short else {}
    low, high = domain
    stops, colours = ([low, 0, high], DIVERGING) if low < 0 else ([low, high], SEQUENTIAL)
    scale = {"domain": stops, "range": colours, "interpolate": "lab", "clamp": True}
    on_dark = {"test": f"abs(datum.value) > {0.38 * stops[-2] + 0.62 * high}", "value": "white"}
    ink = {"condition": on_dark, "value": INK}
    chart = {
        "data": {"values": values},
        "encoding": {
            "x": _name("column", columns, axis=heads),
            "y": _name("row", rows, axis={"labelLimit": 340}),
            "tooltip": _tooltip("row column", "value", layout),
        },
        "layer": [
            _mark("rect", {"color": _number("value", scale=scale, legend=None)}, stroke="white"),
            _mark("text", {"text": _name("text"), "color": ink}, fontSize=12.5),
        ],
    }
    return finish(chart, row_height * len(rows), description)


def confusion(counts: list[list[int]], emotions: list[str], description: str) -> Spec:
    cells = [
        (intended, predicted, count / sum(row))
        for intended, row in zip(emotions, counts, strict=True)
        for predicted, count in zip(emotions, row, strict=True)
    ]
    texts = [f"{100 * share:.0f}" for *_, share in cells]
    return heatmap(cells, description, (0, 1), layout=".1%", texts=texts, short=True)


def scree(eigenvalues: list[float], kept: int) -> Spec:
    rows = [{"component": n, "eigenvalue": value} for n, value in enumerate(eigenvalues, 1)]
    place = {
        "x": _number(
            "component", scale={"domain": [1, len(rows)], "nice": False}, axis={"grid": False}
        ),
        "y": _number("eigenvalue", title="eigenvalue", axis={"tickCount": 5}),
        "tooltip": _tooltip("component", "eigenvalue", ".2f"),
    }
    fill = {"condition": {"test": f"datum.component <= {kept}", "value": ACCENT}, "value": "white"}
    layers = [
        _rule("y", 1, **DASHED),
        _mark("line", place, color=ACCENT),
        _mark("point", place | {"fill": fill}, stroke=ACCENT, opacity=1, size=45),
    ]
    return finish({"data": {"values": rows}, "layer": layers}, 200, "Scree plot")


def shares(rows: Records, description: str, most: float) -> Spec:
    """For each `level` a bar of its `intercept` and `slopes`, and the interval of their sum."""
    values, colour = _coloured(rows, "level", "intercept", "slopes", "mean", "low", "high")
    x = _number("mean", scale={"domain": [0, most]}, title="share", axis=_ticks("%", 4))
    chart = {
        "data": values,
        "encoding": {
            "y": _name("level", _each(rows, "level")),
            "tooltip": _tooltip("level", "intercept slopes mean low high", ".1%"),
        },
        "layer": [
            _mark("bar", {"x": x, "color": colour}, height=16, opacity=0.45),
            _mark("bar", {"x": _number("intercept"), "color": colour}, height=16),
            _mark("rule", {"x": _number("low"), "x2": {"field": "high"}}, color=INK),
        ],
    }
    return finish(chart, 24 * len(rows), description)


def by_level(rows: Records, description: str, axis: str) -> Spec:
    """A `value` for each `label` and `level`."""
    levels, labels = _each(rows, "level"), _each(rows, "label")
    colours, shapes = zip(*(LEVEL_MARKS[level] for level in levels), strict=True)
    encoding = {
        "x": _number("value", title=axis, axis={"tickCount": 5}),
        "y": _name("label", labels),
        "yOffset": _name("level", scale={"domain": levels, "paddingOuter": 1}),
        "color": _name("level", scale={"domain": levels, "range": list(colours)}),
        "shape": _name("level", scale={"domain": levels, "range": list(shapes)}),
        "tooltip": _tooltip("label level", "value", ".2f"),
    }
    chart = _mark("point", encoding, filled=True, size=80, opacity=0.9)
    return finish(
        chart | {"data": data(rows, "label", "level", "value")}, 32 * len(labels), description
    )


def history(rows: Records, description: str, layout: str) -> Spec:
    """A `value` by `release`. Only the points of one `run` are joined."""
    values, colour = _coloured(rows, "release", "value", "run")
    encoding = {
        "x": {
            "field": "release",
            "type": "ordinal",
            "axis": {"labelAngle": 0, "labelOverlap": True},
        },
        "y": _number("value", title=None, axis=_ticks(layout, 4)),
        "detail": _name("run"),
        "color": colour,
        "tooltip": _tooltip("release", "value", layout),
    }
    return finish(_mark("line", encoding, point=True) | {"data": values}, 130, description)


def dendrogram(tree: dict[str, Any], names: dict[str, str], description: str, axis: str) -> Spec:
    leaves: Records = []
    lines: Records = []

    def place(node: dict[str, Any]) -> tuple[float, float]:
        if "name" in node:
            leaves.append({"name": names[node["name"]], "distance": 0, "y": len(leaves)})
            return 0, len(leaves) - 1
        ends, at = [place(branch) for branch in node["branches"]], node["distance"]
        lines.extend({"distance": at, "x2": x, "y": y, "y2": y} for x, y in ends)
        lines.append({"distance": at, "x2": at, "y": ends[0][1], "y2": ends[1][1]})
        return at, (ends[0][1] + ends[1][1]) / 2

    place(tree)
    rows = {"domain": [len(leaves) - 0.5, -0.5], "nice": False, "zero": False}
    ends = {
        "x2": {"field": "x2"},
        "y2": {"field": "y2"},
        "tooltip": _tooltip("", "distance", ".2f"),
    }
    branches = _mark("rule", ends, color=ACCENT, strokeWidth=1.5, strokeCap="square")
    labels = _mark("text", {"text": _name("name")}, align="left", dx=6, fontSize=13, color=INK)
    chart = {
        "encoding": {
            "x": _number(
                "distance",
                scale={"reverse": True},
                title=axis,
                axis={"tickCount": 4, "grid": False},
            ),
            "y": _number("y", scale=rows, axis=None),
        },
        "layer": [branches | {"data": {"values": lines}}, labels | {"data": {"values": leaves}}],
    }
    return finish(chart, 26 * len(leaves), description)
