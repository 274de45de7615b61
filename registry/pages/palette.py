"""The colours of `static/atlas.css`. Those of the emotions are Okabe and Ito's."""

INK, MUTED, RULE, ACCENT = "#1f2429", "#5b646d", "#e4e1da", "#1d5c63"
EMOTION_COLOURS = {
    "neutral": "#8a8f98",
    "anger": "#d55e00",
    "disgust": "#009e73",
    "fear": "#cc79a7",
    "happiness": "#e69f00",
    "sadness": "#0072b2",
    "surprise": "#56b4e9",
}
UNMODELLED = "#c9c4b8"
SEX_COLOURS = {"female": ACCENT, "male": "#84b2b3", "other": MUTED, "unknown": UNMODELLED}
SEQUENTIAL = ["#f4f5f2", ACCENT]
DIVERGING = ["#8c510a", "#f4f5f2", ACCENT]  # brown and teal, which all kinds of colour vision part
