"""From a specification and a pool to results. `analyse` does it all; workers call its parts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial, reduce
from importlib.metadata import version
from operator import or_

import pandas as pd

from analysis import congruence, factors
from analysis.errors import UnfittableError
from analysis.mapping import headlines
from analysis.mapping.design import arrange, present_emotions
from analysis.mapping.formulas import FACTORS
from analysis.mapping.pool import Holdings, Pool, gather
from analysis.mapping.posterior import Posterior
from analysis.mapping.quantities import generalisability, held_out, reliability, summary
from analysis.mapping.quantities.predictive import predict
from analysis.mapping.results import FitSummary, FoldOutcome, Quantities, Results, SolvedFactors
from analysis.mapping.sampling.fit import Budget, Fit, Progress, fit
from analysis.mapping.specification import FOLDS, SVM, Specification

LIBRARIES = ("pymc", "nutpie", "numba", "arviz", "numpy", "pandas", "opensmile", "scikit-learn")


@dataclass(frozen=True)
class FittedModel:
    summary: FitSummary
    quantities: Quantities
    pointwise: pd.DataFrame  # each recording's `waic`, `loo` and `predicted` emotion
    posterior: Posterior


def analyse(
    specification: Specification, holdings: Holdings, progress: Progress = lambda *_: None
) -> Results:
    pool = gather(specification, holdings)
    scores, solved = score(specification, pool)
    efforts = plan(specification, pool)
    stages = _stages(progress, [*efforts.values(), *[1] * FOLDS])
    summaries, quantities, pointwise = [], [], {}
    for name in efforts:
        fitted = fit_model(specification, scores, name, next(stages))
        summaries.append(fitted.summary)
        quantities.append(fitted.quantities)
        pointwise[name] = fitted.pointwise
        del fitted  # two posteriors at once can fill the memory
    classifiers = held_out_classifiers(specification, pool)
    folds = [
        hold_out(specification, pool.rows, pool.features, number, classifiers, next(stages))
        for number in range(FOLDS)
    ]
    results = Results(
        specification=pinned(specification, pool),
        libraries=libraries(),
        pool=pool.description,
        factors=solved,
        fits=summaries,
        quantities=reduce(or_, quantities),
        folds={name: [fold[name] for fold in folds] for name in classifiers},
    )
    return conclude(results, pointwise)


def _stages(progress: Progress, efforts: list[int]) -> Iterator[Progress]:
    for place, effort in enumerate(efforts):
        yield _part(progress, sum(efforts[:place]) / sum(efforts), effort / sum(efforts))


def _part(progress: Progress, first: float, width: float, prefix: str = "") -> Progress:
    return lambda share, activity: progress(first + width * share, prefix + activity)


def pinned(specification: Specification, pool: Pool) -> Specification:
    """With the corpora that it turned out to have, and their versions."""
    keys = tuple(f"{c.slug}.{c.version}" if c.version else c.slug for c in pool.description.corpora)
    selection = specification.selection.model_copy(update={"corpora": keys})
    return specification.model_copy(update={"selection": selection})


def libraries() -> dict[str, str]:
    return {library: version(library) for library in LIBRARIES}


def score(specification: Specification, pool: Pool) -> tuple[pd.DataFrame, SolvedFactors | None]:
    """The table that the models see, and the factors behind it unless its scores were given."""
    present_emotions(pool.rows.emotion, specification.outcomes)
    if tuple(pool.features.columns) == FACTORS:
        return pool.rows.join(pool.features), None
    solution = factors.solve(pool.features)
    groups = pool.rows[["language", "country"]]
    robustness = congruence.robustness(solution.loadings, pool.features, groups)
    solved = factors.describe(solution, pool.features, pool.rows.corpus, robustness)
    return pool.rows.join(solution.scores(pool.features)), solved


def plan(specification: Specification, pool: Pool) -> dict[str, int]:
    """The models to fit, the longest first, each with about how many folds' time it takes."""
    efforts = {
        name: 1 + 4 * len(formula.varying_slopes)
        for name, formula in specification.formulas.items()
        if name not in pool.description.twins
    }
    return dict(sorted(efforts.items(), key=lambda item: -item[1]))


def held_out_classifiers(specification: Specification, pool: Pool) -> list[str]:
    twins = pool.description.twins
    return list(dict.fromkeys(twins.get(name, name) for name in specification.held_out))


def fit_model(
    specification: Specification, scores: pd.DataFrame, name: str, progress: Progress
) -> FittedModel:
    fitted = _fit(specification, scores, name, _part(progress, 0, 0.9, f"{name} model: "))
    progress(0.9, f"{name} model: WAIC, LOO and summaries")
    posterior, quantities = fitted.posterior, Quantities()
    predictions = predict(posterior)
    if name == specification.reliability:
        quantities |= reliability.describe(posterior)
    if name == specification.generalisability:
        quantities |= generalisability.describe(posterior, predictions.predicted)
    pointwise = pd.DataFrame(
        {"waic": predictions.waic, "loo": predictions.loo, "predicted": predictions.predicted}
    )
    return FittedModel(
        summary.summarise(name, fitted, predictions), quantities, pointwise, posterior
    )


def _fit(specification: Specification, scores: pd.DataFrame, name: str, progress: Progress) -> Fit:
    design = arrange(scores, specification.formulas[name], specification.outcomes)
    fitted = fit(design, specification.seed, progress, budget=Budget.of(specification.draws))
    if not (fitted.converged or specification.draws):
        raise UnfittableError(f"The {name} model did not converge: {'; '.join(fitted.faults)}.")
    return fitted


def hold_out(
    specification: Specification,
    rows: pd.DataFrame,
    features: pd.DataFrame,
    number: int,
    classifiers: Iterable[str],
    progress: Progress,
) -> dict[str, FoldOutcome]:
    """What cannot be measured has an obstacle: the other findings stand without it."""

    def report(share: float, _: str) -> None:
        progress(share, f"Holding out fold {number + 1} of {FOLDS}")

    def test(classifier: str, fold: held_out.Fold) -> FoldOutcome:
        if classifier == SVM:
            return held_out.support_vectors(fold)
        posterior = _fit(specification, fold.training, classifier, report).posterior
        predicted = held_out.classify(posterior, fold.test, specification.seed)
        return FoldOutcome(confusion=fold.confusion(predicted))

    make = cache(partial(held_out.make_fold, specification, rows, features, number))
    outcomes = {}
    for classifier in classifiers:
        try:
            outcomes[classifier] = test(classifier, make())
        except UnfittableError as error:
            outcomes[classifier] = FoldOutcome(obstacle=str(error))
    return outcomes


def conclude(results: Results, pointwise: dict[str, pd.DataFrame]) -> Results:
    """With what needs all fits: the comparison of the models, and the headline figures."""
    ordered = {
        name: pointwise[name] for name in results.specification.formulas if name in pointwise
    }
    baseline = results.specification.baseline
    comparison = summary.compare(ordered, baseline and results.original(baseline))
    return results.model_copy(
        update={"comparison": comparison, "headlines": headlines.measure(results)}
    )
