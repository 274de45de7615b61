"""The global mapping, each corpus's, and how far they agree."""

from typing import Any

from django.http import HttpRequest

from analysis.mapping.formulas import FACTORS
from analysis.mapping.quantities.reliability import FEWEST_CORPORA
from registry.analyses.findings import Findings
from registry.analyses.models import Release
from registry.catalog.access import Visitor
from registry.catalog.models import Corpus
from registry.pages.charts import Records
from registry.pages.findings import charts
from registry.pages.findings.names import corpus_labels, factor_labels, model_labels

AXIS = "log odds per SD"
# Higgins and Thompson call 25% low, 50% moderate and 75% high.
VERDICTS = {
    0.75: "The corpora disagree strongly on the mapping",
    0.5: "The corpora disagree on the mapping",
    0.25: "The corpora disagree somewhat on the mapping",
    0: "The corpora largely agree on the mapping",
}


def agreement(findings: Findings) -> str:
    if not findings.specification.reliability:
        return "How far the corpora agree was not computed."
    if (median := findings.release.headlines.get("median_heterogeneity")) is None:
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
    results, labels = findings.shown, factor_labels(findings)
    fitted = model_labels(findings.release).items()
    models = {name: label for name, label in fitted if results.global_mapping(name)}
    if not (default := results.mapping_model):
        return {"agreement": agreement(findings)}
    model = (
        asked if (asked := request.GET.get("model", "")) in models else results.original(default)
    )
    factor = asked if (asked := request.GET.get("factor", "")) in labels else FACTORS[0]
    mapping = results.global_mapping(model)
    slopes = [dict(row) | {"label": row.emotion} for row in mapping]
    cells = [(labels[term], emotion, value) for (emotion, term), value in results.i_squared.items()]
    grid: dict[str, Any] = {"rows": list(labels.values()), "columns": findings.mapped_emotions}
    return {
        "agreement": agreement(findings),
        "models": models,
        "model": model,
        "model_label": models[model],
        "factor": factor,
        "factor_label": labels[factor],
        "slopes": slopes,
        "clear": sum(row.excludes_zero for row in mapping),
        "global_charts": {
            label: charts.intervals(
                [row for row in slopes if row["term"] == key],
                f"The global mapping of {label}",
                AXIS,
                domain=charts.reach(slopes),
            )
            for key, label in labels.items()
        },
        "corpus_charts": _by_corpus(findings, factor),
        "heterogeneity": cells and charts.heatmap(cells, "I²", (0, 1), layout=".0%", **grid),
    }


def _by_corpus(findings: Findings, factor: str) -> list[dict[str, Any]]:
    names, label = corpus_labels(findings.release), factor_labels(findings)[factor]
    bands = [dict(row) for row in findings.shown.global_mapping() if row.term == factor]
    rows = [
        dict(row) | {"label": names[row.corpus]}
        for row in findings.shown.quantities.corpus_mappings or ()
        if row.term == factor
    ]
    i_squared = findings.shown.i_squared
    return [
        {
            "emotion": band["emotion"],
            "i_squared": i_squared.get((band["emotion"], factor)),
            "chart": charts.intervals(
                [row for row in rows if row["emotion"] == band["emotion"]],
                f"{label} for {band['emotion']}, by corpus",
                AXIS,
                domain=charts.reach(rows + bands),
                band=band,
            ),
        }
        for band in bands
        if any(row["emotion"] == band["emotion"] for row in rows)
    ]


def corpus_deviations(corpus: Corpus, visitor: Visitor) -> dict[str, Any]:
    """For a corpus's own page: where it departs from the current release's global mapping."""
    release = Release.objects.published().defer("changes").first()
    if not release or not release.versions.filter(holding=corpus.version.holding).exists():
        return {}
    findings = Findings(release, visitor)
    labels = factor_labels(findings)
    deviations = findings.shown.quantities.corpus_deviations or ()
    rows = [row for row in deviations if row.corpus == corpus.slug]
    if not rows or len(release.pool.corpora) < 2:
        return {}
    clear: Records = [dict(row) | {"factor": labels[row.term]} for row in rows if row.excludes_zero]
    most = max(1, *(abs(row.mean) for row in rows))
    chart = charts.heatmap(
        [(labels[row.term], row.emotion, row.mean) for row in rows],
        "Departures from the global mapping",
        (-most, most),
        texts=[f"{row.mean:+.1f}" * row.excludes_zero for row in rows],
    )
    clear.sort(key=lambda row: -abs(row["mean"]))
    return {"release": release, "count": len(rows), "clear": clear, "chart": chart}
