"""Decide whether draws may be published."""

from dataclasses import dataclass

import arviz as az
import numpy as np
import xarray as xr

from analysis.mapping.levels import is_person
from analysis.mapping.posterior import Posterior
from analysis.mapping.results import Check, Limits

CHAINS = 4
MOST_DIVERGENT = 0.01
STUCK = 1000  # in place of the R-hat of chains that never moved, which JSON cannot hold


@dataclass(frozen=True)
class Rule:
    coefficients: Limits
    scales: Limits
    sums: Limits


TIGHT, LOOSE = Limits(r_hat=1.01, ess_bulk=400), Limits(r_hat=1.05, ess_bulk=100, ess_tail=100)
CONVERGED = Rule(coefficients=TIGHT, scales=LOOSE, sums=LOOSE)
PRECISE = Rule(
    coefficients=TIGHT, scales=Limits(r_hat=1.01, ess_bulk=400, ess_tail=100), sums=LOOSE
)


def r_hat(draws: np.ndarray) -> np.ndarray:
    """For each parameter of (chain, draw, ...)."""
    found = az.rhat(_dataset(draws)).x.to_numpy().reshape(draws.shape[2:])
    return np.nan_to_num(found, nan=STUCK, posinf=STUCK)


def ess(draws: np.ndarray, method: str = "bulk") -> np.ndarray:
    return az.ess(_dataset(draws), method=method).x.to_numpy().reshape(draws.shape[2:])


def _dataset(draws: np.ndarray) -> xr.Dataset:
    flat = draws.reshape(*draws.shape[:2], -1).astype(float)
    return xr.Dataset({"x": (("chain", "draw", "parameter"), flat)})


def check(posterior: Posterior, rule: Rule) -> list[Check]:
    """The checks up to the first that fails; the many sums come last."""
    families = [
        ("global coefficients", posterior.coefficients, rule.coefficients),
        *((f"{level} scales", posterior.scales(level), rule.scales) for level in posterior.roots),
        *(
            (f"global + {level} sums", posterior.mappings(level), rule.sums)
            for level in posterior.roots
            if not is_person(level)
        ),
    ]
    checks = []
    for family, draws, limits in families:
        worst = {"ess_bulk": ess(draws).min(), "ess_tail": ess(draws, "tail").min()}
        checks.append(Check(family=family, r_hat=r_hat(draws).max(), limits=limits, **worst))
        if not checks[-1].passed:
            break
    return checks
