"""Filter one corpus's recordings, on its page and in the API."""

from django.db.models import Q, QuerySet
from django.http import QueryDict

from registry.catalog.models import Holding, Recording

LOOKUPS = {
    "speaker": "speaker__code",
    "sex": "speaker__sex",
    "emotion": "emotion",
    "language": "language",
    "intensity": "intensity",
}


def filtered(holding: Holding, given: QueryDict) -> QuerySet[Recording]:
    rows = holding.recordings.select_related("speaker")
    values = {name: given.get(name, "").replace("\0", "") for name in (*LOOKUPS, "q")}
    if words := values.pop("q").strip()[:200]:
        rows = rows.filter(Q(file__icontains=words) | Q(transcript__icontains=words))
    return rows.filter(**{LOOKUPS[name]: value for name, value in values.items() if value})
