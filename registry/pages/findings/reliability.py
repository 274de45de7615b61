"""The global mapping, each corpus's, and how far they agree."""

from typing import Any

from django.http import HttpRequest

from analysis.mapping.estimates import excludes_zero
from analysis.mapping.models import FACTORS
from analysis.mapping.reliability import FEWEST_CORPORA
from registry.catalog.access import Visitor
from registry.catalog.models import Corpus
from registry.pages.findings import plots
from registry.pages.findings.names import corpus_labels, factor_labels, model_labels
from registry.releases.findings import Findings, Records
from registry.releases.models import Release

AXIS = "log odds per SD"
# Higgins and Thompson call 25% low, 50% moderate and 75% high.
VERDICTS = {
    0.75: "The corpora disagree strongly on the mapping",
    0.5: "The corpora disagree on the mapping",
    0.25: "The corpora disagree somewhat on the mapping",
    0: "The corpora largely agree on the mapping",
}


def agreement(findings: Findings) -> str:
    if (median := findings.release.headlines["median_heterogeneity"]) is None:
        return (
            f"How far corpora agree cannot be said yet: I² needs an emotion that {FEWEST_CORPORA} "
            "corpora share."
        )
    verdict = next(words for least, words in VERDICTS.items() if median >= least)
    return (
        f"{verdict}: for the median slope, {median:.0%} of the variation between them is beyond "
        "what sampling error explains (I²)."
    )


def context(findings: Findings, request: HttpRequest) -> dict[str, Any]:
    models, labels = model_labels(findings.release), factor_labels(findings)
    del models["null"]
    model = asked if (asked := request.GET.get("model", "")) in models else "corpus"
    factor = asked if (asked := request.GET.get("factor", "")) in labels else FACTORS[0]
    slopes = [row | {"label": row["emotion"]} for row in findings.global_mapping(model)]
    cells = [
        (labels[term], emotion, value) for (emotion, term), value in findings.i_squared.items()
    ]
    grid: dict[str, Any] = {"rows": list(labels.values()), "columns": findings.mapped_emotions}
    return {
        "agreement": agreement(findings),
        "models": models,
        "model": model,
        "model_label": models[model],
        "factor": factor,
        "factor_label": labels[factor],
        "slopes": slopes,
        "clear": sum(map(excludes_zero, slopes)),
        "global_charts": {
            label: plots.intervals(
                [row for row in slopes if row["term"] == key],
                f"The global mapping of {label}",
                AXIS,
                domain=plots.reach(slopes),
            )
            for key, label in labels.items()
        },
        "corpus_charts": _by_corpus(findings, factor),
        "heterogeneity": cells and plots.heatmap(cells, "I²", (0, 1), layout=".0%", **grid),
    }


def _by_corpus(findings: Findings, factor: str) -> list[dict[str, Any]]:
    names, label = corpus_labels(findings.release), factor_labels(findings)[factor]
    bands = [row for row in findings.global_mapping() if row["term"] == factor]
    rows = [
        row | {"label": names[row["corpus"]]}
        for row in findings.reliability["corpus_mappings"]
        if row["term"] == factor
    ]
    i_squared = findings.i_squared
    return [
        {
            "emotion": band["emotion"],
            "i_squared": i_squared.get((band["emotion"], factor)),
            "chart": plots.intervals(
                [row for row in rows if row["emotion"] == band["emotion"]],
                f"{label} for {band['emotion']}, by corpus",
                AXIS,
                domain=plots.reach(rows + bands),
                band=band,
            ),
        }
        for band in bands
        if any(row["emotion"] == band["emotion"] for row in rows)
    ]


def departures(corpus: Corpus, visitor: Visitor) -> dict[str, Any]:
    """For a corpus's own page: where it departs from the current release's global mapping."""
    release = Release.objects.published().defer("changes").first()
    if not release or not release.versions.filter(holding=corpus.version.holding).exists():
        return {}
    findings = Findings(release, visitor)
    labels = factor_labels(findings)
    rows: Records = [
        row | {"factor": labels[row["term"]]}
        for row in findings.reliability["corpus_deviations"]
        if row["corpus"] == corpus.slug
    ]
    if not rows or len(release.pool["corpora"]) < 2:
        return {}
    clear = sorted(filter(excludes_zero, rows), key=lambda row: -abs(row["mean"]))
    most = max(1, *(abs(row["mean"]) for row in rows))
    chart = plots.heatmap(
        [(row["factor"], row["emotion"], row["mean"]) for row in rows],
        "Departures from the global mapping",
        (-most, most),
        texts=[f"{row['mean']:+.1f}" * excludes_zero(row) for row in rows],
    )
    return {"release": release, "count": len(rows), "clear": clear, "chart": chart}
