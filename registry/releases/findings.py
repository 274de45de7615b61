"""A release's public quantities under their published names, for pages, downloads and the API."""

from functools import cached_property
from itertools import filterfalse, product
from typing import Any

import numpy as np
import pandas as pd

from analysis.emotions import in_order
from analysis.mapping.models import FACTORS, FOLDS, MODELS
from analysis.recall import uar
from registry.catalog.access import Visitor
from registry.releases.models import Release
from registry.releases.withholding import Withheld

SVM = "svm"

Records = list[dict[str, Any]]


class Findings:
    """As a visitor may see them; without one, whole."""

    def __init__(self, release: Release, visitor: Visitor | None = None) -> None:
        self.release, self.visitor, self.withheld = release, visitor, Withheld(release, visitor)
        self.emotions = in_order(release.pool["emotions"])  # the pivot comes first
        self.factor_names = {f["key"]: f["name"] for f in release.factors["factors"]}

    @property
    def mapped_emotions(self) -> list[str]:
        """Those whose slopes are shown."""
        return [name for name in self.emotions[1:] if name not in self.withheld.emotions]

    @cached_property
    def factors(self) -> dict[str, Any]:
        """Without each feature's lowest and highest value, which are those of single recordings."""
        described = {name: own for name, own in self.release.factors.items() if name != "features"}
        hides, rows = self.withheld.hides, described["robustness"]
        return described | {"robustness": [r for r in rows if not hides(r["level"], r["group"])]}

    @cached_property
    def summaries(self) -> dict[str, dict[str, Any]]:
        """Of all seven models."""
        fitted = dict(self.release.fits.values_list("model", "summary"))
        for summary, emotion in product(fitted.values(), self.withheld.emotions):
            named = summary["parameters"].items()
            summary["parameters"] = {n: own for n, own in named if f"[{emotion}," not in n}
        return {name: fitted[self.release.original(name)] for name in MODELS}

    @cached_property
    def reliability(self) -> dict[str, Records]:
        return self._shown("corpus")

    @cached_property
    def generalisability(self) -> dict[str, Records]:
        return self._shown("big")

    def _shown(self, model: str) -> dict[str, Records]:
        stored = self.release.fits.values_list("findings", flat=True).get(model=model)
        return {name: list(filterfalse(self._is_withheld, rows)) for name, rows in stored.items()}

    def _is_withheld(self, row: dict[str, Any]) -> bool:
        withheld = self.withheld
        if "culture" in row:
            return any(withheld.hides("culture", row[end]) for end in ("culture", "other"))
        if "corpus" in row and withheld.hides("corpus", row["corpus"], row["emotion"]):
            return True
        return not withheld.emotions.isdisjoint({row["emotion"], row.get("other")})

    def global_mapping(self, model: str = "corpus") -> Records:
        """The paper takes it from the corpus model."""
        parameters = self.summaries[model]["parameters"]
        return [
            {"emotion": emotion, "term": term} | parameters[f"b[{emotion},{term}]"]
            for emotion in self.mapped_emotions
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
        whole = Findings(self.release) if self.withheld.emotions else self
        for row in whole.generalisability["contribution"]:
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
