"""Fits as plain values, for pages and files."""

from typing import Any

import numpy as np
import pandas as pd

from analysis.emotions import PIVOT
from analysis.mapping import convergence, generalisability, reliability
from analysis.mapping.estimates import estimates
from analysis.mapping.fit import Fit
from analysis.mapping.models import MODELS
from analysis.mapping.posterior import Posterior
from analysis.mapping.predictive import UNRELIABLE_K, Predictions, sum_and_error


def parameters(posterior: Posterior) -> dict[str, dict[str, Any]]:
    """Global coefficients and group scales under names such as `sd_sex[anger,RC2]`."""
    families = {"b": posterior.coefficients}
    families |= {f"sd_{level}": posterior.scales(level) for level in posterior.roots}
    named = {}
    for family, draws in families.items():
        diagnostics = zip(
            convergence.ess(draws).T.flat, convergence.r_hat(draws).T.flat, strict=True
        )
        records = estimates(draws, posterior.design.emotions)
        for record, (ess, r_hat) in zip(records, diagnostics, strict=True):
            name = f"{family}[{record.pop('emotion')},{record.pop('term')}]"
            named[name] = record | {"ess_bulk": float(ess), "r_hat": float(r_hat)}
    return named


def summarise(fit: Fit, predictions: Predictions) -> dict[str, Any]:
    """Aggregates only: nothing here is about one speaker or one recording."""
    posterior, emotions = fit.posterior, fit.posterior.design.emotions
    waic, loo = sum_and_error(predictions.waic), sum_and_error(predictions.loo)
    return {
        "model": posterior.design.model.name,
        "emotions": [PIVOT, *emotions],
        "parameters": parameters(posterior),
        "waic": waic[0],
        "waic_se": waic[1],
        "p_waic": float(predictions.p_waic.sum()),
        "loo": loo[0],
        "loo_se": loo[1],
        "unreliable_loo": int((predictions.pareto_k > UNRELIABLE_K).sum()),
        "uar": predictions.uar,
        "confusion": predictions.confusion.tolist(),
        "converged": fit.converged,
        "checks": [vars(check) | {"limits": vars(check.limits)} for check in fit.checks],
        "divergences": fit.divergences,
        "draws": posterior.draws,
        "chains": convergence.CHAINS,
        "target_acceptance": fit.target_acceptance,
        "gradient_evaluations": fit.gradient_evaluations,
        "cpu_seconds": fit.cpu_seconds,
        "seconds": fit.seconds,
    }


def findings(posterior: Posterior, predictions: Predictions) -> dict[str, Any]:
    """The quantities that the paper takes from this model alone."""
    if posterior.design.model.name == "corpus":
        return reliability.describe(posterior)
    if posterior.design.model.name == "big":
        return generalisability.describe(posterior, predictions.predicted)
    return {}


def compare(pointwise: dict[str, pd.DataFrame]) -> list[dict[str, Any]]:
    """Best WAIC first, with paired differences from the best, and the gain over the base model."""
    ranked = sorted((m for m in MODELS if m in pointwise), key=lambda m: pointwise[m].waic.sum())
    rows = []
    for model in ranked:
        row: dict[str, Any] = {"model": model}
        for criterion in ("waic", "loo"):
            own = pointwise[model][criterion].to_numpy()
            best = min((table[criterion].to_numpy() for table in pointwise.values()), key=np.sum)
            row[criterion], row[f"{criterion}_se"] = sum_and_error(own)
            row[f"{criterion}_difference"], row[f"{criterion}_difference_se"] = sum_and_error(
                own - best
            )
        gain = (pointwise["base"].waic - pointwise[model].waic).to_numpy()
        row["waic_gain"], row["waic_gain_se"] = sum_and_error(gain)
        rows.append(row)
    return rows
