"""The charts of the baselines. They draw aggregates only."""

from typing import Any

import altair as alt

from analysis.emotions import in_order
from analysis.ratings import LEVELS
from registry.benchmarks.methods import SYSTEMS
from registry.pages.charts import data, emotion_colour, finish
from registry.pages.palette import ACCENT, INK, MUTED, UNMODELLED

HONEST, LEAKY = "speaker folds", "leaky protocol"
PERCENT: Any = {"format": ".0%", "tickCount": 5}


def systems(results: list[dict[str, Any]]) -> dict[str, Any]:
    rows = [
        result
        | {
            "system": f"{result['title'].split(',')[0]}: {SYSTEMS[result['system']]}",
            "protocol": LEAKY if result["leaky"] else HONEST,
        }
        for result in results
    ]
    names, kinds = list(dict.fromkeys(row["system"] for row in rows)), [HONEST, LEAKY]
    base = alt.Chart(data(rows, "system", "protocol", "uar", "uar_low", "uar_high")).encode(
        y=alt.Y(
            "system:N",
            sort=names,
            title=None,
            axis={"labelLimit": 300, "minExtent": 250, "maxExtent": 300},
        ),
        tooltip=["system:N", "protocol:N", alt.Tooltip("uar:Q", format=".1%", title="UAR")],
    )
    x = alt.X("uar_low:Q", scale={"domain": [0, 1]}, title="UAR", axis=PERCENT)
    intervals = base.transform_filter(alt.datum.protocol == HONEST).mark_rule(
        color=ACCENT, strokeWidth=2
    )
    points = base.mark_point(size=70, filled=True, opacity=1).encode(
        x="uar:Q",
        color=alt.Color(
            "protocol:N", scale={"domain": kinds, "range": [ACCENT, MUTED]}, title=None
        ),
        shape=alt.Shape(
            "protocol:N", scale={"domain": kinds, "range": ["circle", "cross"]}, title=None
        ),
    )
    chance = alt.Chart(data(rows[:1], "chance")).mark_rule(color=MUTED, strokeDash=[4, 4])
    layers = alt.layer(intervals.encode(x=x, x2="uar_high:Q"), chance.encode(x="chance:Q"), points)
    return finish(layers, 26 * len(names), "Unweighted average recall of each system")


def levels(cells: list[dict[str, Any]]) -> dict[str, Any]:
    base = alt.Chart(data(cells, "valence", "arousal", "count")).encode(
        x=alt.X("valence:N", scale={"domain": LEVELS}, axis={"labelAngle": 0}),
        y=alt.Y("arousal:N", scale={"domain": LEVELS[::-1]}),
    )
    circles = base.mark_circle(color=ACCENT, opacity=0.3).encode(
        size=alt.Size("count:Q", scale={"range": [0, 5000]}, legend=None)
    )
    numbers = base.mark_text(color=INK, fontSize=14).encode(text=alt.Text("count:Q", format=","))
    return finish(alt.layer(circles, numbers), 260, "Recordings by valence and arousal")


def centres(rows: list[dict[str, Any]], ranges: dict[str, list[float]]) -> dict[str, Any]:
    base = alt.Chart(data(rows, "emotion", "valence", "arousal", "count")).encode(
        x=alt.X("valence:Q", scale={"domain": ranges["valence"]}, axis={"tickCount": 5}),
        y=alt.Y("arousal:Q", scale={"domain": ranges["arousal"]}, axis={"tickCount": 5}),
        tooltip=["emotion:N", "valence:Q", "arousal:Q", "count:Q"],
    )
    colour = emotion_colour(in_order(row["emotion"] for row in rows), legend=None)
    circles = base.mark_circle(size=140, opacity=1).encode(color=colour)
    names = base.mark_text(color=INK, fontSize=13, dy=-14).encode(text="emotion:N")
    return finish(alt.layer(circles, names), 260, "Mean valence and arousal of each emotion")


def domains(rows: list[dict[str, Any]]) -> dict[str, Any]:
    kinds = {"selected": "of those selected", "offered": "of the whole set"}
    shares = [
        {"domain": row["domain"], "among": title, "share": row[key]}
        for row in rows
        for key, title in kinds.items()
    ]
    scale: Any = {"domain": list(kinds.values()), "range": [ACCENT, UNMODELLED]}
    chart = (
        alt.Chart(data(shares, "domain", "among", "share"))
        .mark_bar()
        .encode(
            x=alt.X("share:Q", title="share of features", axis=PERCENT),
            y=alt.Y("domain:N", sort=None, title=None),
            yOffset=alt.YOffset("among:N", sort=None),
            color=alt.Color("among:N", scale=scale, title=None),
            tooltip=["domain:N", "among:N", alt.Tooltip("share:Q", format=".1%")],
        )
    )
    return finish(chart, 36 * len(rows), "Selected features by domain")


def importance(rows: list[dict[str, Any]]) -> dict[str, Any]:
    chart = (
        alt.Chart(data(rows, "feature", "importance"))
        .mark_bar(color=ACCENT, height=12)
        .encode(
            x=alt.X("importance:Q", title="importance", axis={"format": ".1%", "tickCount": 3}),
            y=alt.Y("feature:N", sort=None, title=None),
            tooltip=["feature:N", alt.Tooltip("importance:Q", format=".2%")],
        )
    )
    return finish(chart, 20 * len(rows), "The most important features")
