"""The page that compares the models in the paper's way, and again with no effect."""

from operator import attrgetter
from typing import Any

from django.http import HttpRequest

from analysis.models.specification import SVM
from analysis.release.headlines import PAPER, PAPERS_WAY, lead_without_effect, uar_without_effect
from analysis.release.results import Results
from registry.analyses.visible import VisibleRelease
from registry.pages.charts import Spec
from registry.pages.findings import verdicts
from registry.pages.findings.charts import estimates, heatmaps
from registry.pages.findings.names import meaning, model_label, model_labels
from registry.pages.formatting import listed


def ranking(release: VisibleRelease) -> str:
    """Say which model has the best WAIC, and by how much."""
    if len(release.comparison) < 2:
        return "There is only one model, so none is compared."
    best, second = release.comparison[:2]
    return (
        f"On further recordings of the same speakers, the {model_label(release, best.model)} model "
        f"has the best WAIC, {second.waic_difference:,.0f} ahead of the next (standard error "
        f"{second.waic_difference_se:,.0f})."
    )


def _without_effect(results: Results, model: str) -> dict[str, Any]:
    """Return what the model gains in the pool that is its control."""
    if (lead := lead_without_effect(model, "waic", results)) is None:
        return {}
    pool = "speakers shuffled" if results.control("dealt", model) else "labels simulated"
    return {"pool": pool, "gain": -lead, "uar": uar_without_effect(model, results)}


def caveats(release: VisibleRelease) -> list[str]:
    """Return the warnings about models and levels that this pool cannot tell apart."""
    found = [
        f"The {listed(label.split(' = '))} models are identical in this pool, so they are fitted "
        "once."
        for label in model_labels(release).values()
        if " = " in label
    ]
    if levels := release.pool.confounded:
        found.append(
            f"Corpus coincides with {listed(levels)}, so a difference between those groups may "
            "as well come from how each corpus was recorded."
        )
    cultures = release.pool.by_culture
    lone = sum(culture.corpora == 1 for culture in cultures)
    if lone and len(cultures) > 1 and "culture" not in levels:
        found.append(
            f"For {lone} of the {len(cultures)} cultures there is only one corpus, so what looks "
            "like an effect of culture may come from how that corpus was recorded."
        )
    return found


def _comparison(release: VisibleRelease, criterion: str) -> Spec:
    rows = [
        {
            "label": model_label(release, row.model),
            "mean": gap,
            "low": gap - se,
            "high": gap + se,
        }
        for row in release.comparison
        for gap, se in [attrgetter(f"{criterion}_difference", f"{criterion}_difference_se")(row)]
    ]
    name = criterion.upper()
    return estimates.intervals(
        rows,
        f"The models by {name}",
        f"{name} above the best, ± SE",
        layout=",d",
        is_posterior=False,
        of="model",
        note="Lines reach one standard error, over recordings, to each side. Lower is better.",
    )


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    labels = model_labels(release)
    summaries = release.results.summaries
    held_out = release.results.held_out

    def with_matrix(name: str, result: dict[str, Any], test: str, headline: str) -> dict[str, Any]:
        label = model_label(release, name)
        counts = result.get("confusion")
        chart = counts and heatmaps.confusion(
            counts, release.emotions, f"{label}, {test} confusions, in percent"
        )
        papers = filter(
            None, (PAPER.get(f"{headline}_{twin}") for twin in (name, *label.split(" = ")))
        )
        return result | {"label": label, "chart": chart, "paper": next(papers, "")}

    return {
        "ranking": ranking(release),
        "finding": verdicts.answer(release, "cultures_differ"),
        "candidates": verdicts.candidates(release),
        "guessing": next(h for h in PAPERS_WAY if h.name == "held_out_uar_base").without_effect(
            release.results
        ),
        "caveats": caveats(release),
        "formulas": [(name, meaning(f), f) for name, f in release.specification.formulas.items()],
        "charts": [_comparison(release, criterion) for criterion in ("waic", "loo")],
        "models": [
            with_matrix(row.model, dict(summaries[row.model]) | dict(row), "in-sample", "uar")
            | {"control": _without_effect(release.results, row.model)}
            for row in release.comparison
        ],
        "held_out": [
            with_matrix(name, dict(held_out[name]), "held-out", "held_out_uar")
            for name in (*labels, SVM)
            if name in held_out
        ],
    }
