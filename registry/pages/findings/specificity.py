"""The models compared: on the recordings that they saw, and on speakers that they did not."""

from dataclasses import replace
from operator import attrgetter
from typing import Any

from django.http import HttpRequest

from analysis.mapping.headlines import PAPER
from analysis.mapping.results import HeldOut
from analysis.mapping.specification import SVM
from registry.analyses.apps import HOLD_OUT
from registry.analyses.findings import Findings
from registry.analyses.models import Release
from registry.jobs.models import Job
from registry.pages.findings import charts
from registry.pages.findings.names import meaning, model_label, model_labels
from registry.pages.formatting import listed

CLEAR = 2  # standard errors by which two models must differ to be ranked in words


def _gap(gap: float, error: float) -> str:
    return f"{abs(gap):,.0f} in WAIC (standard error {error:,.0f})"


def ranking(findings: Findings) -> str:
    release = findings.release
    if len(release.comparison) < 2:
        return "There is only one model, so none is compared."
    best, second = release.comparison[:2]
    gap, error = second.waic_difference, second.waic_difference_se
    label, formula = model_label(release, best.model), release.specification.formulas[best.model]
    if gap <= CLEAR * error:
        return (
            f"The {label} and {model_label(release, second.model)} models predict about equally "
            f"well: they differ by {_gap(gap, error)}."
        )
    return (
        f"The {label} model, in which {meaning(formula)}, predicts best: it is ahead of the next "
        f"by {_gap(gap, error)}."
    )


def culture_effect(findings: Findings) -> str:
    """From a model that differs from the baseline in nothing but a mapping for each culture."""
    release, formulas = findings.release, findings.specification.formulas
    if len(release.pool.cultures) < 2:
        return "The pool has one culture, so it says nothing of differences between cultures."
    baseline = formulas.get(findings.specification.baseline or "")
    wanted = baseline and replace(baseline, varying_slopes=("culture",))
    names = {release.original(name) for name in formulas if formulas[name] == wanted}
    row = next((row for row in release.comparison if row.model in names), None)
    if not row or row.waic_gain is None or row.waic_gain_se is None:
        return ""
    gain, error = row.waic_gain, row.waic_gain_se
    if gain > CLEAR * error:
        return (
            f"A mapping for each culture predicts better than one for all, by {_gap(gain, error)}."
        )
    return (
        "A mapping for each culture does not predict clearly better than one for all: it is "
        f"{'ahead' if gain > 0 else 'behind'} by {_gap(gain, error)}."
    )


def new_speakers(findings: Findings) -> str:
    name, svm = findings.specification.baseline, findings.shown.held_out_uar(SVM)
    if (baseline := findings.shown.held_out.get(name or "", HeldOut())).uar is None:
        return f"The UAR on new speakers was not measured. {baseline.obstacle or ''}".strip()
    beside = "" if svm is None else f" and a linear SVM {svm:.1%}"
    return (
        f"For new speakers, the {name} model has a mean recall (UAR) of {baseline.uar:.1%}"
        f"{beside}; chance is {1 / len(findings.emotions):.1%}."
    )


def caveats(findings: Findings) -> list[str]:
    found = [
        f"The {listed(label.split(' = '))} models are identical in this pool, so they are fitted "
        "once."
        for label in model_labels(findings.release).values()
        if " = " in label
    ]
    if levels := findings.release.pool.confounded:
        found.append(
            f"Corpus coincides with {listed(levels)}, so a difference between those groups may "
            "as well come from how each corpus was recorded."
        )
    cultures = findings.release.pool.by_culture
    lone = sum(culture.corpora == 1 for culture in cultures)
    if lone and len(cultures) > 1 and "culture" not in levels:
        found.append(
            f"For {lone} of the {len(cultures)} cultures there is only one corpus, so what passes "
            "for culture may be how that corpus was recorded."
        )
    return found


def comparison_chart(release: Release, criterion: str = "waic") -> charts.Spec:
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
    return charts.intervals(
        rows, f"The models by {name}", f"{name} above the best, ± SE", layout=",d"
    )


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    release, labels = findings.release, model_labels(findings.release)
    summaries, held_out = findings.shown.summaries, findings.shown.held_out

    def with_matrix(name: str, result: dict[str, Any], test: str, headline: str) -> dict[str, Any]:
        label, counts = model_label(release, name), result.get("confusion")
        chart = counts and charts.confusion(
            counts, findings.emotions, f"{label}, {test} confusions"
        )
        papers = filter(
            None, (PAPER.get(f"{headline}_{twin}") for twin in (name, *label.split(" = ")))
        )
        return result | {"label": label, "chart": chart, "paper": next(papers, "")}

    return {
        "ranking": ranking(findings),
        "culture_effect": culture_effect(findings),
        "new_speakers": new_speakers(findings),
        "caveats": caveats(findings),
        "formulas": [(name, meaning(f), f) for name, f in release.specification.formulas.items()],
        "charts": [comparison_chart(release, criterion) for criterion in ("waic", "loo")],
        "models": [
            with_matrix(row.model, dict(summaries[row.model]) | dict(row), "in-sample", "uar")
            for row in release.comparison
        ],
        "held_out": [
            with_matrix(name, dict(held_out[name]), "held-out", "held_out_uar")
            for name in (*labels, SVM)
            if name in held_out
        ],
        "unmeasured": {name: label for name, label in labels.items() if name not in held_out},
        "measuring": Job.objects.filter(kind=HOLD_OUT, arguments__release_id=release.pk).open(),
    }
