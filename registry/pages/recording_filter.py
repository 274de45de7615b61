"""Filter one corpus's recordings, on its page and in the API."""

from django.db.models import Q, QuerySet
from django.http import QueryDict

from registry.catalog.models import Holding, Recording
from registry.catalog.tables import having

FIELDS = ("speaker", "sex", "emotion", "language", "intensity")


def filtered(holding: Holding, given: QueryDict) -> QuerySet[Recording]:
    rows = holding.recordings.select_related("speaker")
    values = {name: given.get(name, "").replace("\0", "") for name in (*FIELDS, "q")}
    if words := values.pop("q").strip()[:200]:
        rows = rows.filter(Q(file__icontains=words) | Q(transcript__icontains=words))
    return rows.filter(*(having(name, [value]) for name, value in values.items() if value))
