"""The colours of `static/atlas.css`."""

INK, MUTED, RULE, ACCENT = "#1f2429", "#5b646d", "#e4e1da", "#1d5c63"
UNMODELLED = "#c9c4b8"
SEX_COLOURS = {"female": ACCENT, "male": "#84b2b3", "other": MUTED, "unknown": UNMODELLED}
SEQUENTIAL = ["#f4f5f2", ACCENT]
DIVERGING = ["#8c510a", "#f4f5f2", ACCENT]  # brown and teal, which all kinds of colour vision part
