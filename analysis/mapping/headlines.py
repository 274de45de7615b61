"""The figures that are followed from release to release, each beside the paper's."""

from collections.abc import Callable
from dataclasses import dataclass
from statistics import median

from analysis.mapping.levels import GLOBAL
from analysis.mapping.results import Figures, Results
from analysis.mapping.specification import SVM


@dataclass(frozen=True)
class Headline:
    name: str
    label: str
    layout: str  # for both Python's `format` and Vega's
    paper: str  # as van Rijn and Larrouy-Maestri (2023) state it, or empty
    measure: Callable[[Results], float | None]
    rests_on_factors: bool = False  # and so is not compared across a change in their meaning

    def among(self, figures: Figures) -> str:
        """Empty if it could not be measured. An analysis from before this headline lacks it."""
        if self.name not in figures:
            return "not computed"
        return "" if (value := figures[self.name]) is None else format(value, self.layout)


def _in_sample(model: str, paper: str) -> Headline:
    label = f"In-sample UAR, {model} model"

    def uar(results: Results) -> float | None:
        return fit.uar if (fit := results.summaries.get(model)) else None

    return Headline(f"uar_{model}", label, ".1%", paper, uar)


def _held_out(classifier: str, label: str, paper: str) -> Headline:
    name, label = f"held_out_uar_{classifier}", f"Held-out UAR, {label}"
    return Headline(name, label, ".1%", paper, lambda r: r.held_out_uar(classifier))


HEADLINES = (
    Headline("corpora", "Corpora", ",.0f", "24", lambda r: len(r.pool.corpora)),
    Headline("speakers", "Speakers", ",.0f", "432", lambda r: r.pool.speakers),
    Headline("recordings", "Recordings", ",.0f", "52,709", lambda r: r.pool.recordings),
    Headline("minutes", "Minutes", ",.0f", "3,252", lambda r: r.pool.minutes),
    Headline(
        "variance_explained",
        "Variance that the factors explain",
        ".1%",
        "57%",
        lambda r: sum(row.variance_explained for row in r.factors.factors) if r.factors else None,
    ),
    Headline(
        "median_heterogeneity",
        "Median I² across corpora",
        ".0%",
        "",
        lambda r: median(r.i_squared.values()) if r.i_squared else None,
        rests_on_factors=True,
    ),
    _in_sample("base", "40.8%"),
    _in_sample("culture", "48.6%"),
    _in_sample("big", "69.8%"),
    _held_out("base", "base model", "22.7%"),
    _held_out(SVM, "linear SVM", "25.5%"),
    Headline(
        "global_contribution",
        "Contribution of the global mapping",
        ".0%",
        "20–25%",
        lambda r: r.level_shares.get(GLOBAL),
        rests_on_factors=True,
    ),
)
SIZES = ("corpora", "speakers", "recordings", "minutes")
PAPER = {headline.name: headline.paper for headline in HEADLINES}


def measure(results: Results) -> Figures:
    return {headline.name: headline.measure(results) for headline in HEADLINES}
