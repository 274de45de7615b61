"""A release arranged for its page. Sentences that state a finding come from the numbers."""

from functools import cached_property
from typing import Any

from analysis.mapping.models import MODELS
from registry.pages import charts
from registry.pages.formatting import listed
from registry.releases.models import Release

SHADES = 10
CLEAR = 2  # standard errors by which two models must differ to be ranked in words


class Results:
    def __init__(self, release: Release) -> None:
        self.release = release
        self.twins: dict[str, str] = release.pool["twins"]
        summaries = {fit.model: fit.summary for fit in release.fits.all()}
        self.fits = {name: summaries[name] for name in MODELS if name in summaries}

    def label(self, model: str) -> str:
        """Models that the pool cannot tell apart are one entry, never ranked among themselves."""
        return " = ".join(name for name in MODELS if self.twins.get(name, name) == model)

    @cached_property
    def models(self) -> list[dict[str, Any]]:
        return [
            self.fits[row["model"]] | row | {"label": self.label(row["model"])}
            for row in self.release.comparison
        ]

    @property
    def with_slopes(self) -> dict[str, str]:
        return {name: self.label(name) for name in self.fits if MODELS[name].has_slopes}

    @property
    def ranking(self) -> str:
        best, second = self.models[:2]
        gap, error = second["waic_difference"], second["waic_difference_se"]
        varying = MODELS[best["model"]].varying_slopes
        meaning = (
            f"the mapping varies by {listed(varying)}" if varying else "the mapping does not vary"
        )
        if not MODELS[best["model"]].has_slopes:
            meaning = "acoustics play no part"
        figures = f"{gap:,.0f} in WAIC (standard error {error:,.0f})"
        if gap > CLEAR * error:
            return (
                f"The {best['label']} model, in which {meaning}, predicts best: it is ahead of "
                f"the next by {figures}."
            )
        return (
            f"The {best['label']} and {second['label']} models predict about equally well: they "
            f"differ by {figures}."
        )

    @property
    def caveats(self) -> list[str]:
        found = [
            f"The {listed(self.label(model).split(' = '))} models are identical in this pool, so "
            "they are fitted once."
            for model in dict.fromkeys(self.twins.values())
        ]
        if levels := self.release.pool["confounded"]:
            found.append(
                f"Corpus coincides with {listed(levels)}, so a difference between those groups may "
                "as well come from how each corpus was recorded."
            )
        return found

    def comparison_chart(self) -> dict[str, Any]:
        return charts.comparison(self.models)

    def mapping(self, model: str) -> dict[str, Any]:
        fit = self.fits[model]
        rows = {
            f"{factor['key']} {factor['name']}": [
                fit["parameters"][f"b[{emotion},{factor['key']}]"] | {"emotion": emotion}
                for emotion in fit["emotions"][1:]
            ]
            for factor in self.release.factors["factors"]
        }
        every = [row for own in rows.values() for row in own]
        reach = max(max(-row["low"], row["high"]) for row in every)
        return {
            "clear": sum(row["low"] > 0 or row["high"] < 0 for row in every),
            "count": len(every),
            "panels": [
                {"factor": factor, "rows": own, "chart": charts.mapping(own, factor, reach)}
                for factor, own in rows.items()
            ],
        }

    @property
    def confusions(self) -> list[dict[str, Any]]:
        def cells(counts: list[int]) -> list[dict[str, Any]]:
            shares = [count / sum(counts) for count in counts]
            return [{"percent": round(100 * s), "shade": round(SHADES * s)} for s in shares]

        return [
            fit | {"rows": list(zip(fit["emotions"], map(cells, fit["confusion"]), strict=True))}
            for fit in self.models
        ]
