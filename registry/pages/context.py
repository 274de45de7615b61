from typing import Any

from django.conf import settings
from django.http import HttpRequest

from registry.catalog.models import Corpus


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "has_simulated": lambda: settings.DEMO or Corpus.objects.filter(simulated=True).exists(),
        "fewest_speakers": settings.MIN_PUBLIC_SPEAKERS,
        "section": request.path.split("/")[1],
    }
