"""The emotions of the mapping models."""

from collections.abc import Iterable

PIVOT = "neutral"
BASIC_EMOTIONS = ("anger", "disgust", "fear", "happiness", "sadness", "surprise")
MODELLED_EMOTIONS = (PIVOT, *BASIC_EMOTIONS)


def in_order(emotions: Iterable[str]) -> list[str]:
    """Each once: the modelled ones first, then the others by name."""
    present = set(emotions)
    return [e for e in MODELLED_EMOTIONS if e in present] + sorted(present - set(MODELLED_EMOTIONS))
