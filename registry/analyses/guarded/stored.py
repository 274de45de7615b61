"""Read what a `VisibleRelease` must not keep. Callers hand on only what they have withheld."""

import hashlib
from functools import lru_cache
from typing import Literal

from django.db.models import Model, TextField
from django.db.models.functions import Cast

from registry.analyses.models import FinishedPart, HeldOutFold, ModelFit, Release

LARGE = ("factors", "changes")  # the fields that a query leaves out until they are needed
# The tables that hold a release's results, each with its column that names the release.
RESULT_ROWS: dict[type[Model], str] = {
    Release: "pk",
    ModelFit: "release",
    HeldOutFold: "release",
    FinishedPart: "release",
}


def whole(release_id: int) -> Release:
    return Release.objects.defer(*LARGE).get(pk=release_id)


@lru_cache(4)
def shared(release_id: int, _: str) -> Release:
    """Return a release that keeps the parts it has read, for as long as its `checksum` holds."""
    return whole(release_id)


def checksum(release_id: int) -> str:
    """Return a checksum of all that the results are made of, which is quicker than reading them."""
    digest = hashlib.sha256()
    for model, key in RESULT_ROWS.items():
        as_text = [Cast(field.attname, TextField()) for field in model._meta.concrete_fields]
        rows = model._default_manager.filter(**{key: release_id}).order_by("pk")
        for row in rows.values_list(*as_text):
            digest.update("\0".join(text or "" for text in row).encode())
    return digest.hexdigest()


def file_name(release_id: int, field: Literal["scores", "table"]) -> str:
    """Return the name of a release's score table, or of the table that a user's analysis keeps."""
    return Release.objects.values_list(field, flat=True).get(pk=release_id)
