"""A release's public quantities under their published names, for pages, downloads and the API."""

from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analysis.emotions import in_order
from analysis.mapping.models import FACTORS, FOLDS, MODELS
from analysis.recall import uar
from registry.releases.models import Release

SVM = "svm"

Records = list[dict[str, Any]]


class Findings:
    """Aggregates only: nothing here is about one speaker or one recording."""

    def __init__(self, release: Release) -> None:
        self.release = release
        self.emotions = in_order(release.pool["emotions"])  # the pivot comes first
        self.factor_names = {f["key"]: f["name"] for f in release.factors["factors"]}

    @cached_property
    def summaries(self) -> dict[str, dict[str, Any]]:
        """Of all seven models."""
        fitted = dict(self.release.fits.values_list("model", "summary"))
        return {name: fitted[self.release.original(name)] for name in MODELS}

    @cached_property
    def reliability(self) -> dict[str, Records]:
        return self.release.fits.values_list("findings", flat=True).get(model="corpus")

    @cached_property
    def generalisability(self) -> dict[str, Records]:
        return self.release.fits.values_list("findings", flat=True).get(model="big")

    def global_mapping(self, model: str = "corpus") -> Records:
        """The paper takes it from the corpus model."""
        parameters = self.summaries[model]["parameters"]
        return [
            {"emotion": emotion, "term": term} | parameters[f"b[{emotion},{term}]"]
            for emotion in self.emotions[1:]
            for term in FACTORS
        ]

    @cached_property
    def held_out(self) -> dict[str, dict[str, Any]]:
        """By model or `SVM`, once all its folds have ended. `uar` is None with an `obstacle`."""
        folds = list(self.release.folds.all())
        results = {
            name: [fold.result for fold in folds if fold.classifier == self.release.original(name)]
            for name in (*MODELS, SVM)
        }
        return {name: _pooled(own) for name, own in results.items() if len(own) == FOLDS}

    def held_out_uar(self, classifier: str) -> float | None:
        return self.held_out.get(classifier, {}).get("uar")

    @property
    def level_shares(self) -> dict[str, float]:
        """Each level's contribution over all recordings that are predicted as not neutral."""
        shares: dict[str, float] = {}
        for row in self.generalisability["contribution"]:
            shares[row["level"]] = shares.get(row["level"], 0) + row["mean"] * row["recordings"]
        return {level: share / sum(shares.values()) for level, share in shares.items()}

    @property
    def i_squared(self) -> pd.Series:
        """By emotion and factor, where there are corpora enough."""
        table = pd.DataFrame(self.reliability["heterogeneity"]).set_index(["emotion", "term"])
        return table.i_squared.dropna().astype(float)


def _pooled(folds: Records) -> dict[str, Any]:
    if obstacles := [fold["obstacle"] for fold in folds if "obstacle" in fold]:
        return {"uar": None, "obstacle": obstacles[0]}
    confusions = np.array([fold["confusion"] for fold in folds])
    return {
        "uar": float(uar(confusions.sum(axis=0))),
        "confusion": confusions.sum(axis=0).tolist(),
        "folds": [fold | {"uar": float(uar(np.array(fold["confusion"])))} for fold in folds],
    }
