"""A posterior as a NetCDF file that ArviZ opens."""

from pathlib import Path

import numpy as np
import xarray as xr

from analysis.mapping.formulas import TERMS
from analysis.mapping.levels import GLOBAL
from analysis.mapping.posterior import Posterior

MOST_DRAWS = 1000


def write(path: Path, posterior: Posterior) -> None:
    """`b` is the global mapping; `r_`, `sd_` and `cor_` are a level's deviations and spread."""
    kept, design = posterior.thinned(MOST_DRAWS), posterior.design

    def labelled(values: np.ndarray, **labels: tuple[str, ...]) -> xr.DataArray:
        numbers = {"chain": range(values.shape[0]), "draw": range(values.shape[1])}
        return xr.DataArray(values, {name: list(v) for name, v in (numbers | labels).items()})

    variables = {}
    for level in design.levels:
        # An intercept by itself gets an axis of its own, so that it is not padded to eight terms.
        axis = "term" if level.terms == len(TERMS) else "intercept"
        axes = {axis: TERMS[: level.terms], "emotion": design.emotions}
        if level.name == GLOBAL:
            variables["b"] = labelled(kept.coefficients, **axes)
            continue
        variables[f"r_{level.name}"] = labelled(
            kept.effects[level.name], **{level.name: level.groups}, **axes
        )
        variables[f"sd_{level.name}"] = labelled(kept.scales(level.name), **axes)
        if level.terms > 1:
            root = kept.roots[level.name] / np.linalg.norm(
                kept.roots[level.name], axis=-1, keepdims=True
            )
            variables[f"cor_{level.name}"] = labelled(
                root @ root.mT, emotion=design.emotions, term=TERMS, other_term=TERMS
            )
    xr.Dataset(variables).to_netcdf(path, group="posterior", engine="h5netcdf")
