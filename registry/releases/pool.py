"""Gather the recordings that all seven models see, and count those that they do not."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from typing import Any

import pandas as pd
from pyarrow import ArrowException

from analysis.errors import UnfittableError
from registry.catalog import eligibility, tables
from registry.catalog.models import Corpus, Version
from registry.catalog.screening import screen

GROUPS = ["corpus", "speaker", "sex", "language", "country", "emotion"]


@dataclass(frozen=True)
class Pool:
    versions: list[Version]
    rows: pd.DataFrame  # `GROUPS`, with opaque speakers, and `position` in the corpus
    features: pd.DataFrame
    description: dict[str, Any]


def gather(without: Collection[str] = (), *, centred: bool = False) -> Pool:
    """A sensitivity check does `without` some corpora, or has features `centred` within each."""
    held = [corpus.version for corpus in Corpus.objects.held()]
    for version in held:
        _screen(version)
    # Of a recording that two corpora share, the one that we have held longer keeps it.
    eligible = sorted((v for v in held if v.in_pool), key=lambda version: version.data.pk)
    obstacles = {version: version.obstacles for version in held if not version.in_pool}
    versions = [version for version in eligible if version.corpus.slug not in without]
    if not versions:
        causes = (f"{v.name}: {v.data.obstacle}" for v in held if v.data.obstacle)
        raise UnfittableError(
            " ".join(["No corpus with audio or features is eligible for the models yet.", *causes])
        )
    rows = pd.concat(
        tables.recordings(v.data).assign(corpus=v.corpus.slug) for v in versions
    ).reset_index(names="position")
    features = pd.concat((tables.features(v.data) for v in versions), ignore_index=True)
    reasons = eligibility.reasons_left_out(rows)
    usable = reasons == ""
    repeated = rows.checksum[usable].duplicated() | features[usable].duplicated()
    reasons[repeated.index[repeated]] = "also in another corpus"
    for version in versions:
        if obstacle := eligibility.nothing_left(reasons[rows.corpus == version.corpus.slug]):
            obstacles[version] = [obstacle]
    versions = [version for version in versions if version not in obstacles]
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
        "by_culture": [
            {"culture": culture, "corpora": own.corpus.nunique(), **_totals(own)}
            for culture, own in used.groupby(used.country + "-" + used.language)
        ],
        "without": [_identity(version) for version in eligible if version.corpus.slug in without],
        "centred": centred,
        "ineligible": [_identity(v) | {"obstacles": own} for v, own in obstacles.items()],
    }
    kept = used[[*GROUPS, "position"]].reset_index(drop=True)
    features = features.loc[used.index].reset_index(drop=True)
    return Pool(versions, kept, _centre(features, kept) if centred else features, description)


def _screen(version: Version) -> None:
    try:
        screen(version.data)
    except (FileNotFoundError, ArrowException) as error:
        if version.in_pool:
            raise UnfittableError(
                f"The stored features of {version.name} are missing or damaged. Restore them from "
                "a backup, or withdraw the corpus."
            ) from error


def features_of(rows: pd.DataFrame, versions: Iterable[Version], *, centred: bool) -> pd.DataFrame:
    """The features of a pool's rows again. A version's never change."""
    every = pd.concat({v.corpus.slug: tables.features(v.data) for v in versions})
    features = every.loc[pd.MultiIndex.from_frame(rows[["corpus", "position"]])].set_axis(
        rows.index
    )
    return _centre(features, rows) if centred else features


def _centre(features: pd.DataFrame, rows: pd.DataFrame) -> pd.DataFrame:
    return features - features.groupby(rows.corpus).transform("mean")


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
