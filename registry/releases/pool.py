"""Gather the recordings that all seven models see, and count those that they do not."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from analysis.errors import UnfittableError
from registry.catalog import eligibility, tables
from registry.catalog.models import Corpus, Version

GROUPS = ["corpus", "speaker", "sex", "language", "country", "emotion"]


@dataclass(frozen=True)
class Pool:
    versions: list[Version]
    rows: pd.DataFrame  # `GROUPS`, with opaque speakers, and `recording` and `duration`
    features: pd.DataFrame
    description: dict[str, Any]


def gather() -> Pool:
    held = [corpus.version for corpus in Corpus.objects.held()]
    # Of a recording that two corpora share, the one that we have held longer keeps it.
    versions = sorted((v for v in held if v.in_pool), key=lambda version: version.data.pk)
    if not versions:
        raise UnfittableError("No corpus with audio or features is eligible for the models yet.")
    rows = pd.concat(
        (tables.recordings(v.data).assign(corpus=v.corpus.slug) for v in versions),
        ignore_index=True,
    )
    features = pd.concat((tables.features(v.data) for v in versions), ignore_index=True)
    reasons = eligibility.reasons_left_out(rows)
    usable = reasons == ""
    repeated = rows.checksum[usable].duplicated() | features[usable].duplicated()
    reasons[repeated.index[repeated]] = "also in another corpus"
    used = rows[reasons == ""].assign(speaker=lambda rows: "s" + rows.speaker_id.astype("str"))
    description = {
        **_totals(used),
        "corpora": [
            {
                **_identity(version),
                **_totals(used[used.corpus == version.corpus.slug]),
                "left_out": reasons[(rows.corpus == version.corpus.slug) & (reasons != "")]
                .value_counts()
                .to_dict(),
                "override_reason": version.override_reason,
            }
            for version in versions
        ],
        "ineligible": [_identity(v) | {"obstacles": v.obstacles} for v in held if not v.in_pool],
    }
    return Pool(
        versions,
        used[[*GROUPS, "duration"]].assign(recording=used.id).reset_index(drop=True),
        features.loc[used.index].reset_index(drop=True),
        description,
    )


def _identity(version: Version) -> dict[str, Any]:
    corpus = version.corpus
    return {
        "slug": corpus.slug,
        "name": version.name,
        "version": version.number,
        "simulated": corpus.simulated,
    }


def _totals(rows: pd.DataFrame) -> dict[str, Any]:
    return {
        "recordings": len(rows),
        "speakers": rows.speaker.nunique(),
        "cultures": sorted(set(rows.country + "-" + rows.language)),
        "emotions": rows.emotion.value_counts().to_dict(),
        "minutes": float(rows.duration.sum() / 60) if rows.duration.notna().all() else None,
    }
