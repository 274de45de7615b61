"""The results that anyone may see, as plain values, for the pages, the API and the commands."""

from typing import Any

from django.db.models import Prefetch, QuerySet

from analysis.baselines.protocol import SEED
from registry.benchmarks.models import Grid, Run, Transfer, current_holdings
from registry.catalog.models import Corpus


def benchmarked() -> QuerySet[Corpus]:
    runs = Prefetch("current__holding__runs", Run.objects.select_related("job"))
    return Corpus.objects.held().defer("current__holding__profile").prefetch_related(runs)


def of_corpus(corpus: Corpus, methods: list[str] | None = None) -> dict[str, Any]:
    runs = [run for run in corpus.version.data.runs.all() if not methods or run.method in methods]
    return {
        "corpus": corpus.slug,
        "version": corpus.version.number,
        "simulated": corpus.simulated,
        "seed": SEED,
        "results": [result for run in runs for result in run.named_results],
        "methods": [
            {"method": run.method, "state": run.state, "reason": run.reason or None}
            | {"details": run.details}
            for run in runs
        ],
    }


def transfers() -> list[dict[str, Any]]:
    slugs = dict(Corpus.objects.held().values_list("current__holding", "slug"))
    cells = [
        {"trained_on": slugs[cell.source_id], "tested_on": slugs[cell.target_id]}
        | {"result": cell.result, "reason": cell.reason or None}
        for cell in Transfer.objects.filter(source__in=slugs, target__in=slugs)
    ]
    return sorted(cells, key=lambda cell: (cell["trained_on"], cell["tested_on"]))


def grid() -> dict[str, Any] | None:
    found = Grid.objects.within(current_holdings()).exclude(ended_at=None).last()
    if not found or not found.ended_at:
        return None
    tasks = found.tasks.values("languages", "sex", "results", "details", "reason")
    return found.design | {
        "ended_at": found.ended_at.isoformat(),
        "tasks": [task | {"reason": task["reason"] or None} for task in tasks],
        "tests": found.tests,
    }
