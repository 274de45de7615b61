"""A holding's recordings and features as data frames."""

import pandas as pd
from django.db.models import F

from registry.catalog import storage
from registry.catalog.models import Holding

ANNOTATIONS = [
    "file",
    "speaker",
    "sex",
    "emotion",
    "sentence",
    "repetition",
    "intensity",
    "language",
    "country",
    "duration",
]


def recordings(holding: Holding) -> pd.DataFrame:
    """`ANNOTATIONS` and more, indexed by position. Unknown text is empty."""
    own = [name for name in ANNOTATIONS if name not in {"speaker", "sex"}]
    rows = holding.recordings.values(
        *own,
        "id",
        "speaker_id",
        "checksum",
        "flags",
        code=F("speaker__code"),
        sex=F("speaker__sex"),
    )
    table = pd.DataFrame(list(rows)).rename(columns={"code": "speaker"})
    table = table.fillna({"speaker": "", "sex": "unknown"})
    return table.astype({"duration": float, "speaker_id": "Int64"})


def features(holding: Holding) -> pd.DataFrame:
    return storage.read_table(holding.feature_tables.get().file.name)
