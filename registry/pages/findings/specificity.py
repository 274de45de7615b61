"""The models compared: on the recordings that they saw, and on speakers that they did not."""

from typing import Any

from django.http import HttpRequest

from analysis.mapping.models import MODELS
from registry.jobs.models import Job
from registry.pages.findings import plots
from registry.pages.findings.names import model_label, model_labels
from registry.pages.formatting import listed
from registry.releases.apps import HOLD_OUT
from registry.releases.findings import SVM, Findings
from registry.releases.headlines import PAPER
from registry.releases.models import Release

CLEAR = 2  # standard errors by which two models must differ to be ranked in words


def _gap(gap: float, error: float) -> str:
    return f"{abs(gap):,.0f} in WAIC (standard error {error:,.0f})"


def ranking(findings: Findings) -> str:
    release = findings.release
    best, second = release.comparison[:2]
    gap, error = second["waic_difference"], second["waic_difference_se"]
    label, model = model_label(release, best["model"]), MODELS[best["model"]]
    if gap <= CLEAR * error:
        return (
            f"The {label} and {model_label(release, second['model'])} models predict about equally "
            f"well: they differ by {_gap(gap, error)}."
        )
    meaning = "the mapping does not vary" if model.has_slopes else "acoustics play no part"
    if model.varying_slopes:
        meaning = f"the mapping varies by {listed(model.varying_slopes)}"
    return (
        f"The {label} model, in which {meaning}, predicts best: it is ahead of the next by "
        f"{_gap(gap, error)}."
    )


def culture_effect(findings: Findings) -> str:
    release = findings.release
    if len(release.pool["cultures"]) < 2:
        return "The pool has one culture, so it says nothing of differences between cultures."
    row = next(row for row in release.comparison if row["model"] == release.original("culture"))
    gain, error = row["waic_gain"], row["waic_gain_se"]
    if gain > CLEAR * error:
        return (
            f"A mapping for each culture predicts better than one for all, by {_gap(gain, error)}."
        )
    return (
        "A mapping for each culture does not predict clearly better than one for all: it is "
        f"{'ahead' if gain > 0 else 'behind'} by {_gap(gain, error)}."
    )


def new_speakers(findings: Findings) -> str:
    base, svm = findings.held_out_uar("base"), findings.held_out_uar(SVM)
    if base is None:
        return f"The UAR on new speakers was not measured. {findings.held_out['base']['obstacle']}"
    beside = "" if svm is None else f" and a linear SVM {svm:.1%}"
    return (
        f"For new speakers, the base model has a mean recall (UAR) of {base:.1%}"
        f"{beside}; chance is {1 / len(findings.emotions):.1%}."
    )


def caveats(findings: Findings) -> list[str]:
    found = [
        f"The {listed(label.split(' = '))} models are identical in this pool, so they are fitted "
        "once."
        for label in model_labels(findings.release).values()
        if " = " in label
    ]
    if levels := findings.release.pool["confounded"]:
        found.append(
            f"Corpus coincides with {listed(levels)}, so a difference between those groups may "
            "as well come from how each corpus was recorded."
        )
    cultures = findings.release.pool["by_culture"]
    lone = sum(culture["corpora"] == 1 for culture in cultures)
    if lone and len(cultures) > 1 and "culture" not in levels:
        found.append(
            f"For {lone} of the {len(cultures)} cultures there is only one corpus, so what passes "
            "for culture may be how that corpus was recorded."
        )
    return found


def comparison_chart(release: Release, criterion: str = "waic") -> plots.Spec:
    rows = [
        {
            "label": model_label(release, row["model"]),
            "mean": gap,
            "low": gap - se,
            "high": gap + se,
        }
        for row in release.comparison
        for gap, se in [(row[f"{criterion}_difference"], row[f"{criterion}_difference_se"])]
    ]
    name = criterion.upper()
    return plots.intervals(
        rows, f"The models by {name}", f"{name} above the best, ± SE", layout=",d"
    )


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    release, labels = findings.release, model_labels(findings.release)

    def with_matrix(name: str, result: dict[str, Any], test: str, headline: str) -> dict[str, Any]:
        label, counts = model_label(release, name), result.get("confusion")
        chart = counts and plots.confusion(counts, findings.emotions, f"{label}, {test} confusions")
        papers = filter(
            None, (PAPER.get(f"{headline}_{own}") for own in (name, *label.split(" = ")))
        )
        return result | {"label": label, "chart": chart, "paper": next(papers, "")}

    return {
        "ranking": ranking(findings),
        "culture_effect": culture_effect(findings),
        "new_speakers": new_speakers(findings),
        "caveats": caveats(findings),
        "charts": [comparison_chart(release, criterion) for criterion in ("waic", "loo")],
        "models": [
            with_matrix(row["model"], findings.summaries[row["model"]] | row, "in-sample", "uar")
            for row in release.comparison
        ],
        "held_out": [
            with_matrix(name, findings.held_out[name], "held-out", "held_out_uar")
            for name in (*labels, SVM)
            if name in findings.held_out
        ],
        "unmeasured": {name: own for name, own in labels.items() if name not in findings.held_out},
        "measuring": Job.objects.filter(kind=HOLD_OUT, arguments__release_id=release.pk).open(),
    }
