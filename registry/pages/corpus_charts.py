"""The charts of a corpus's page, from its public aggregates."""

from typing import Any

import altair as alt

from analysis.emotions import in_order
from registry.pages.charts import data, emotion_colour, finish
from registry.pages.palette import ACCENT, SEX_COLOURS

SEX_SHAPES = {"female": "circle", "male": "square", "other": "diamond", "unknown": "cross"}


def _by_sex(rows: list[dict[str, Any]], styles: dict[str, str]) -> alt.Scale:
    present = [sex for sex in styles if any(row["sex"] == sex for row in rows)]
    return alt.Scale(domain=present, range=[styles[sex] for sex in present])


def _count(title: str) -> alt.X:
    return alt.X("sum(count):Q", title=title, axis={"tickCount": 5, "tickMinStep": 1})


def speakers(rows: list[dict[str, Any]]) -> dict[str, Any]:
    chart = (
        alt.Chart(data(rows, "ages", "sex", "count"))
        .mark_bar(height=18)
        .encode(
            x=_count("speakers"),
            y=alt.Y("ages:N", title=None),
            color=alt.Color("sex:N", scale=_by_sex(rows, SEX_COLOURS), title=None),
            tooltip=["ages:N", "sex:N", "count:Q"],
        )
    )
    return finish(chart, 28 * len({row["ages"] for row in rows}), "Speakers by age and sex")


def emotions(rows: list[dict[str, Any]]) -> dict[str, Any]:
    names = in_order(row["emotion"] for row in rows)
    chart = (
        alt.Chart(data(rows, "emotion", "count"))
        .mark_bar(height=16)
        .encode(
            x=_count("recordings"),
            y=alt.Y("emotion:N", sort=names, title=None),
            color=emotion_colour(names, legend=None),
            tooltip=["emotion:N", alt.Tooltip("sum(count):Q", title="recordings")],
        )
    )
    return finish(chart, 22 * len(names), "Recordings by emotion")


def durations(rows: list[dict[str, Any]]) -> dict[str, Any]:
    chart = (
        alt.Chart(data(rows, "start", "end", "count"))
        .mark_bar(color=ACCENT)
        .encode(
            x=alt.X("start:Q", bin="binned", title="seconds", axis={"tickCount": 6}),
            x2="end:Q",
            y=alt.Y("count:Q", title="recordings", axis={"tickCount": 4}),
            tooltip=["start:Q", "end:Q", "count:Q"],
        )
    )
    return finish(chart, 150, "Recordings by duration")


def acoustics(rows: list[dict[str, Any]], measure: str) -> dict[str, Any]:
    names = in_order(row["emotion"] for row in rows)
    base = alt.Chart(data(rows, "emotion", "sex", "low", "median", "high")).encode(
        y=alt.Y("emotion:N", sort=names, title=None),
        yOffset=alt.YOffset("sex:N", scale={"paddingOuter": 0.6}),
        color=emotion_colour(names, legend=None),
        tooltip=["emotion:N", "sex:N", "low:Q", "median:Q", "high:Q"],
    )
    x = alt.X("low:Q", scale={"zero": False}, title=None, axis={"tickCount": 5})
    medians = base.mark_point(filled=True, size=55, opacity=1).encode(
        x="median:Q", shape=alt.Shape("sex:N", scale=_by_sex(rows, SEX_SHAPES), title=None)
    )
    layers = alt.layer(base.mark_rule(strokeWidth=1.5).encode(x=x, x2="high:Q"), medians)
    return finish(layers, 28 * len(names), f"{measure} by emotion and sex")


def draw(profile: dict[str, Any]) -> dict[str, Any]:
    measures = dict.fromkeys(row["measure"] for row in profile["acoustics"])
    return {
        "speakers": profile["speakers"] and speakers(profile["speakers"]),
        "emotions": profile["emotions"] and emotions(profile["emotions"]),
        "durations": profile["durations"] and durations(profile["durations"]),
        "acoustics": {
            measure: acoustics(
                [row for row in profile["acoustics"] if row["measure"] == measure], measure
            )
            for measure in measures
        },
    }
