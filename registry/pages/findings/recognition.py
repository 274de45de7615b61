"""The page on new speakers and a new corpus, for the models and a linear SVM alike."""

from typing import Any

from django.http import HttpRequest

from analysis.findings.verdicts.results import CorpusRecall
from analysis.models.recognition import Recognition
from analysis.models.specification import SVM
from analysis.stats.intervals import estimated
from registry.analyses.apps import HOLD_OUT
from registry.analyses.visible import VisibleRelease
from registry.jobs.models import Job
from registry.pages.findings import verdicts
from registry.pages.findings.charts import estimates
from registry.pages.findings.names import (
    corpus_labels,
    meaning,
    model_label,
    paper_shaped_labels,
)

TITLES = {"speaker": "New speakers", "corpus": "A new corpus"}


def context(release: VisibleRelease, request: HttpRequest) -> dict[str, Any]:
    results = release.results
    tests = results.recognition
    own = results.own_baseline
    measured = {test.classifier for test in tests} if results.evidence else set(results.held_out)
    formulas = release.specification.formulas
    return {
        "finding": verdicts.answer(release, "mapping_transfers"),
        "own_transfer": own and own.finding("mapping_transfers"),
        "recalls": _recalls(release),
        "example": _largest_difference(release),
        "meanings": {
            model_label(release, test.classifier): meaning(formulas[test.classifier])
            for test in tests
            if test.classifier != SVM
        },
        "sections": [
            _section(release, title, own_tests)
            for unseen, title in TITLES.items()
            if (own_tests := [test for test in tests if test.unseen == unseen])
        ],
        "unmeasured": {
            n: label for n, label in paper_shaped_labels(release).items() if n not in measured
        },
        "measuring": Job.objects.filter(kind=HOLD_OUT, arguments__release_id=release.id).open(),
    }


def _recalls(release: VisibleRelease) -> list[tuple[str, CorpusRecall, float | None]]:
    """Return each corpus's name and recall behind the verdict, and that with own baselines."""
    results = release.results
    plain, own = (
        (evidence and evidence.recall_by_corpus) or []
        for evidence in (results.evidence, results.own_baseline)
    )
    centred = {row.corpus: row.recall for row in own}
    names = corpus_labels(release)
    return [(names[row.corpus], row, centred.get(row.corpus)) for row in plain]


def _largest_difference(release: VisibleRelease) -> str:
    """Name the corpus whose recall differs most between the verdict and the baseline model."""
    model = release.specification.baseline
    with_volume = {
        corpus: recall
        for test in release.results.recognition
        if (test.classifier, test.unseen) == (model, "corpus")
        for corpus, recall in test.by_corpus.items()
    }
    rows = [(name, row) for name, row, _ in _recalls(release) if row.corpus in with_volume]
    if not model or not rows:
        return ""
    name, row = max(rows, key=lambda one: abs(one[1].recall - with_volume[one[1].corpus]))
    return (
        f"The difference is largest for {name}, which has {row.recall:.0%} above and "
        f"{with_volume[row.corpus]:.0%} with the {model_label(release, model)} model below."
    )


def _section(release: VisibleRelease, title: str, tests: list[Recognition]) -> dict[str, Any]:
    labelled = {model_label(release, test.classifier): test for test in tests}
    section: dict[str, Any] = {"title": title, "tests": labelled.items()}
    if not (scored := [test for test in tests if test.uar]):
        return section
    rows = [dict(test.uar) | {"label": label} for label, test in labelled.items() if test.uar]
    names = corpus_labels(release)
    chance = scored[0].chance or 0
    return section | {
        "chance": chance,
        "comparisons": [_beside_svm(label, t) for label, t in labelled.items() if t.over_svm],
        "chart": estimates.intervals(
            rows,
            f"{title}: mean recall",
            "mean recall, with 95% interval",
            layout=".1%",
            line=chance,
            is_posterior=False,
            of="classifier",
            note="Intervals are over speakers, so they speak only of these corpora.",
        ),
        "by_corpus": [
            (names[slug], [test.by_corpus.get(slug) for test in tests])
            for slug in scored[0].by_corpus
        ],
    }


def _beside_svm(label: str, test: Recognition) -> str:
    """Say whether a model is ahead of the SVM or behind it."""
    assert test.over_svm
    lead = estimated(test.over_svm, "+.1%").replace("%", "")
    if not test.over_svm.excludes_zero:
        return f"The {label} model and the SVM do not clearly differ: {lead} points."
    side = "ahead of" if test.over_svm.mean > 0 else "behind"
    return f"The {label} model is {side} the SVM: {lead} points."
