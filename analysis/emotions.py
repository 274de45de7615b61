"""The emotions of the mapping models."""

PIVOT = "neutral"
BASIC_EMOTIONS = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")
MODELLED_EMOTIONS = (PIVOT, *BASIC_EMOTIONS)
