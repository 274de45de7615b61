"""Vega-Lite charts. Each gets only the columns that it draws."""

from typing import Any

import altair as alt

from registry.pages.palette import ACCENT, EMOTION_COLOURS, INK, MUTED, RULE, UNMODELLED

FONT = "'Source Sans 3', system-ui, sans-serif"


def data(rows: list[dict[str, Any]], *columns: str) -> alt.Data:
    return alt.Data(values=[{name: row[name] for name in columns} for row in rows])


def finish(chart: Any, height: int, description: str) -> dict[str, Any]:
    text = {
        "labelColor": INK,
        "titleColor": MUTED,
        "labelFontSize": 13,
        "titleFontSize": 13,
        "titleFontWeight": 400,
    }
    styled = chart.properties(width="container", height=height, description=description).configure(
        font=FONT,
        background="transparent",
        view={"stroke": None},
        axis=text
        | {
            "domain": False,
            "ticks": False,
            "labelPadding": 8,
            "gridColor": RULE,
            "labelLimit": 240,
        },
        legend=text | {"orient": "bottom"},
    )
    return styled.to_dict(validate=False)


def _zero() -> alt.Chart:
    return alt.Chart(alt.Data(values=[{"zero": 0}])).mark_rule(color=MUTED).encode(x="zero:Q")


def emotion_colour(emotions: list[str], **options: Any) -> alt.Color:
    colours = [EMOTION_COLOURS.get(emotion, UNMODELLED) for emotion in emotions]
    return alt.Color("emotion:N", scale=alt.Scale(domain=emotions, range=colours), **options)


def mapping(rows: list[dict[str, Any]], factor: str, reach: float) -> dict[str, Any]:
    """One factor's coefficients by emotion. `reach` gives all factors the same axis."""
    scale = alt.Scale(domain=[-reach, reach], nice=True)
    numbers = [alt.Tooltip(f"{name}:Q", format=".2f") for name in ("mean", "low", "high")]
    base = alt.Chart(data(rows, "emotion", "mean", "low", "high")).encode(
        y=alt.Y("emotion:N", sort=None, title=None),
        color=emotion_colour([row["emotion"] for row in rows], legend=None),
        tooltip=["emotion:N", *numbers],
    )
    x = alt.X("low:Q", scale=scale, title="log odds per SD", axis={"tickCount": 5})
    intervals = base.mark_rule(strokeWidth=2).encode(x=x, x2="high:Q")
    means = base.mark_circle(size=80, opacity=1).encode(x="mean:Q")
    layers = alt.layer(_zero(), intervals, means)
    return finish(layers, 22 * len(rows), f"The global mapping of {factor}")


def comparison(rows: list[dict[str, Any]]) -> dict[str, Any]:
    spans = [
        {
            "model": row["label"],
            "difference": row["waic_difference"],
            "low": row["waic_difference"] - row["waic_difference_se"],
            "high": row["waic_difference"] + row["waic_difference_se"],
        }
        for row in rows
    ]
    base = alt.Chart(data(spans, "model", "difference", "low", "high")).encode(
        y=alt.Y("model:N", sort=None, title=None),
        tooltip=["model:N", alt.Tooltip("difference:Q", format=",.0f")],
    )
    x = alt.X("low:Q", title="WAIC above the best, ± SE", axis={"tickCount": 6})
    errors = base.mark_rule(color=ACCENT, strokeWidth=2).encode(x=x, x2="high:Q")
    points = base.mark_circle(color=ACCENT, size=80, opacity=1).encode(x="difference:Q")
    return finish(alt.layer(errors, points), 28 * len(rows), "The models by WAIC")
