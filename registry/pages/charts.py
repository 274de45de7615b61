"""What all Vega-Lite charts share. Each gets only the columns that it draws."""

from typing import Any

import altair as alt

from registry.pages.palette import EMOTION_COLOURS, INK, MUTED, RULE, UNMODELLED

TEXT = {
    "labelColor": INK,
    "titleColor": MUTED,
    "labelFontSize": 13,
    "titleFontSize": 13,
    "titleFontWeight": 400,
}
LINES = {"domain": False, "ticks": False, "labelPadding": 8, "gridColor": RULE, "labelLimit": 270}
CONFIG = {
    "font": "'Source Sans 3', system-ui, sans-serif",
    "background": "transparent",
    "view": {"stroke": None},
    "axis": TEXT | LINES,
    "legend": TEXT | {"orient": "bottom"},
}


def data(rows: list[dict[str, Any]], *columns: str) -> Any:
    return {"values": [{name: row[name] for name in columns} for row in rows]}


def finish(chart: Any, height: int, description: str) -> dict[str, Any]:
    """From an Altair chart, or from Vega-Lite as it is."""
    spec = chart if isinstance(chart, dict) else chart.to_dict(validate=False)
    frame = {"width": "container", "height": height, "description": description}
    return spec | frame | {"config": CONFIG}


def emotion_scale(emotions: list[str]) -> dict[str, Any]:
    return {"domain": emotions, "range": [EMOTION_COLOURS.get(e, UNMODELLED) for e in emotions]}


def emotion_colour(emotions: list[str], **options: Any) -> alt.Color:
    return alt.Color("emotion:N", scale=emotion_scale(emotions), **options)
