"""Refuse reading options that could never work, before any file is read."""

from collections.abc import Iterable

from analysis.errors import InputError
from registry.catalog.vocabulary import VOCABULARIES
from registry.intake.reading import columns
from registry.intake.reading.layouts import choose_layout
from registry.intake.reading.options import CONSTANTS, Reading
from registry.intake.reading.patterns import Pattern
from registry.intake.reading.ratings import read_ranges


def validate(reading: Reading) -> Reading:
    choose_layout(reading.layout, [])
    if reading.pattern:
        Pattern(reading.pattern)
    require_among(filter(None, reading.columns.values()), columns.FIELDS, "A column cannot be")
    require_among(reading.maps, (*VOCABULARIES, "speaker"), "There are no values to map of")
    require_among(reading.constants, CONSTANTS, "You cannot set")
    read_ranges(reading.constants)
    return reading


def require_among(given: Iterable[str], allowed: tuple[str, ...], refusal: str) -> None:
    if strange := sorted(set(given) - set(allowed)):
        raise InputError(f'{refusal} "{strange[0]}". Use {", ".join(allowed)}.')
