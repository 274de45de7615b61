"""Decide whether draws may be published."""

from dataclasses import dataclass

import arviz as az
import numpy as np
import xarray as xr

from analysis.mapping.posterior import Posterior

CHAINS = 4
MOST_DIVERGENT = 0.01


@dataclass(frozen=True)
class Limits:
    r_hat: float
    ess_bulk: float
    ess_tail: float = 0


@dataclass(frozen=True)
class Rule:
    coefficients: Limits
    scales: Limits
    sums: Limits


TIGHT, LOOSE = Limits(1.01, 400), Limits(1.05, 100, 100)
CONVERGED = Rule(coefficients=TIGHT, scales=LOOSE, sums=LOOSE)
PRECISE = Rule(coefficients=TIGHT, scales=Limits(1.01, 400, 100), sums=LOOSE)


@dataclass(frozen=True)
class Check:
    """The worst values in one family of parameters."""

    family: str
    r_hat: float
    ess_bulk: float
    ess_tail: float
    limits: Limits

    @property
    def passed(self) -> bool:
        limits = self.limits
        return (
            self.r_hat <= limits.r_hat
            and self.ess_bulk >= limits.ess_bulk
            and self.ess_tail >= limits.ess_tail
        )

    def __str__(self) -> str:
        return (
            f"the {self.family} reached R-hat {self.r_hat:.3f}, "
            f"bulk ESS {self.ess_bulk:.0f} and tail ESS {self.ess_tail:.0f}"
        )


def r_hat(draws: np.ndarray) -> np.ndarray:
    """For each parameter of (chain, draw, ...)."""
    return az.rhat(_dataset(draws)).x.to_numpy().reshape(draws.shape[2:])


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
            if level != "speaker"
        ),
    ]
    checks = []
    for family, draws, limits in families:
        worst = r_hat(draws).max(), ess(draws).min(), ess(draws, "tail").min()
        checks.append(Check(family, worst[0].item(), worst[1].item(), worst[2].item(), limits))
        if not checks[-1].passed:
            break
    return checks
