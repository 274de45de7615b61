"""Results as they are published: by `analyse`, `fit_scores` and the API."""

from typing import Any, Literal, Self

from pydantic import Field

from analysis.mapping.results import (
    Comparison,
    Diagnosed,
    Factors,
    Figures,
    FitFigures,
    FitSummary,
    GlobalCoefficient,
    HeldOut,
    PoolDescription,
    Quantities,
    Results,
)
from analysis.mapping.specification import Specification


class ModelReport(FitFigures):
    parameters: dict[str, Diagnosed] = Field(
        description="Named like b[anger,RC2] and sd_speaker[anger,RC2]."
    )
    same_as: str | None = Field(None, description="The identical model that was fitted for it.")

    @classmethod
    def of(cls, summary: FitSummary, name: str) -> Self:
        named = {parameter.name: parameter for parameter in summary.parameters}
        same_as = None if name == summary.model else summary.model
        return cls(**dict(summary) | {"model": name, "parameters": named, "same_as": same_as})


class Report(Quantities):
    format: Literal[1]
    specification: Specification
    seed: int
    libraries: dict[str, str]
    pool: PoolDescription
    factors: Factors | None
    models: dict[str, ModelReport]
    comparison: list[Comparison] = Field(description="Best WAIC first.")
    global_mapping: list[GlobalCoefficient]
    held_out_uar: dict[str, HeldOut]
    headlines: Figures

    @classmethod
    def of(cls, results: Results, **more: Any) -> Self:
        shared = {name: value for name, value in results if name in Report.model_fields}
        derived = {
            "seed": results.specification.seed,
            "models": {name: ModelReport.of(fit, name) for name, fit in results.summaries.items()},
            "global_mapping": results.global_mapping(),
            "held_out_uar": results.held_out,
        }
        return cls(**shared | dict(results.quantities) | derived | more)
