from dataclasses import fields

from django.conf import settings

from analysis.reading.limits import Limits


def reading_limits() -> Limits:
    return Limits(**{field.name: getattr(settings, field.name.upper()) for field in fields(Limits)})
